package citadel.server.catalog;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;

/**
 * A file with its name taken apart.
 *
 * @param shownPath the path for messages
 * @param stem in composed Unicode, as keyboards give it, though macOS stores accents as separate marks
 * @param extension in lower case and without the dot; empty if there is none
 */
record FolderEntry(Path path, String shownPath, String stem, String extension) {
    static FolderEntry of(Path path) {
        // Under the C locale toString() loses every accent, while the URI keeps the name's bytes.
        String whole = path.toUri().getPath().replaceFirst("/$", "");
        String name = composed(whole.substring(whole.lastIndexOf('/') + 1));
        Path folder = path.getParent();
        String shownPath = folder == null ? name : folder + path.getFileSystem().getSeparator() + name;
        int dot = name.lastIndexOf('.');
        String extension = dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
        String stem = dot < 0 ? name : name.substring(0, dot);
        // Floptle's x.map.ron is a part of the level x.
        return new FolderEntry(
                path,
                shownPath,
                extension.equals("ron") ? stem.replaceFirst("(?i)(?<=.)\\.(map|prefab)$", "") : stem,
                extension);
    }

    static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    boolean isCooked() {
        return extension.equals("map");
    }

    /** A dot file, macOS's {@code ._} companion, or an editor's lock or recovery file. */
    boolean isHidden() {
        return stem.isEmpty() || stem.startsWith(".") || stem.startsWith("~$");
    }
}
