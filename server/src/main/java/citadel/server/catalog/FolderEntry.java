package citadel.server.catalog;

import citadel.cook.Formats;
import citadel.cook.format.LevelFormat;
import citadel.io.FileNames;
import java.nio.file.Path;
import java.text.Normalizer;

/**
 * A file with its name taken apart.
 *
 * @param shownPath the path for messages; for a {@code source}, that of the settings file
 * @param stem in composed Unicode, as keyboards give it, though macOS stores accents as separate marks
 * @param extension in lower case and without the dot; empty if there is none
 * @param isSource whether it was found through a settings file's {@code source}, and not in the folder
 */
record FolderEntry(Path path, String shownPath, String stem, String extension, boolean isSource) {

    static FolderEntry of(Path path) {
        // Under the C locale toString() loses every accent, while the URI keeps the name's bytes.
        String whole = path.toUri().getPath().replaceFirst("/$", "");
        String name = composed(whole.substring(whole.lastIndexOf('/') + 1));
        Path folder = path.getParent();
        String shownPath = folder == null ? name : folder + path.getFileSystem().getSeparator() + name;
        String stem = Formats.byExtension(path).stream()
                .findFirst()
                .map(format -> format.stem(name))
                .orElse(FileNames.stem(name));
        return new FolderEntry(path, shownPath, stem, FileNames.extension(path), false);
    }

    static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    boolean isCooked() {
        return extension.equals("map");
    }

    boolean isSettings() {
        return extension.equals("toml");
    }

    boolean isUnsupported() {
        return Formats.isUnsupported(extension);
    }

    /** Whether it has a heightmap's extension, as textures do too. */
    boolean isImage() {
        return Formats.byExtension(path).stream().anyMatch(format -> format.kind() == LevelFormat.Kind.IMAGE);
    }

    /** Whether its extension is one that levels have. The file is not opened. */
    boolean mayBeLevel() {
        return isLevelExtension(extension);
    }

    private static boolean isLevelExtension(String extension) {
        return Formats.isUnsupported(extension)
                || !Formats.byExtension(extension).isEmpty();
    }

    /** Whether it is a level by its content too, as a Tiled map named {@code .json} is and its tileset is not. */
    boolean isLevel() {
        return isUnsupported() || Formats.recognize(path).isPresent();
    }

    /** Whether it has a name like {@code Arena.toml.txt}, which Notepad gives a file by default. */
    boolean hasStrayTxt() {
        String meant = FileNames.extension(stem);
        return extension.equals("txt") && (meant.equals("toml") || isLevelExtension(meant));
    }

    /** A dot file, macOS's {@code ._} companion, or an editor's lock or recovery file. */
    boolean isHidden() {
        return stem.isEmpty() || stem.startsWith(".") || stem.startsWith("~$");
    }
}
