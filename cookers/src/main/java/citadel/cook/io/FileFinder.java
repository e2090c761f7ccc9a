package citadel.cook.io;

import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds files whose names differ from a link in letter case or in the encoding of accents. Windows and macOS open such
 * links, so projects that are made there have them. Each folder is listed once, so use one finder for one cook.
 */
public final class FileFinder {
    private static final int MAX_NAMES_IN_PATH = 256;

    private final Cache<Path, Map<String, List<Path>>> folders = new Cache<>();

    /** As {@link LevelFiles#linked}, but spelled as on the disk. If no file or several fit, it stays as the link has it. */
    public Path linked(Path level, String link) throws MapException {
        Path file = LevelFiles.linked(level, link);
        if (Files.exists(file) || file.getNameCount() > MAX_NAMES_IN_PATH) {
            return file;
        }
        Path at = file.getRoot() == null ? file.getFileSystem().getPath("") : file.getRoot();
        for (Path name : file) {
            List<Path> matches = Files.exists(at.resolve(name)) ? List.of(at.resolve(name)) : spellings(at, name);
            if (matches.size() != 1) {
                return file;
            }
            at = matches.get(0);
        }
        return LevelFiles.watch(at);
    }

    private List<Path> spellings(Path folder, Path name) throws MapException {
        Map<String, List<Path>> entries = folders.get(
                folder,
                () -> LevelFiles.list(LevelFiles.watch(folder)).stream()
                        .collect(Collectors.groupingBy(FileFinder::folded)));
        return entries.getOrDefault(folded(name), List.of());
    }

    private static String folded(Path file) {
        return Normalizer.normalize(String.valueOf(file.getFileName()), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT);
    }
}
