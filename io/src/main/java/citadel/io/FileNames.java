package citadel.io;

import java.nio.file.Path;
import java.util.Locale;

/** Splits a file name at its last dot. A dot at the start of the name does not begin an extension. */
public final class FileNames {
    private FileNames() {}

    /** The extension in lower case, with no dot. Empty if the name has none. */
    public static String extension(Path file) {
        return extension(String.valueOf(file.getFileName()));
    }

    /** The extension in lower case, with no dot. Empty if the name has none. */
    public static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot <= 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** The file's name without its extension. */
    public static String stem(Path file) {
        return stem(String.valueOf(file.getFileName()));
    }

    /** The name without its extension. */
    public static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot <= 0 ? name : name.substring(0, dot);
    }
}
