package citadel.server.catalog;

import citadel.map.MapException;
import citadel.server.config.ConfigException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs files in the maps folder that look like levels or settings, but belong to no map. */
final class UnusedFiles {
    private static final Logger LOG = LoggerFactory.getLogger(UnusedFiles.class);

    /** A whole project may lie in a subfolder. */
    private static final int MAX_DEPTH = 8;

    private static final int MAX_ENTRIES = 20_000;
    private static final int MAX_NAMED = 5;

    private UnusedFiles() {}

    /** For a stem that has no level. */
    static void report(MapFolder folder, String stem) {
        for (FolderEntry settings : folder.settingsFiles(stem)) {
            LOG.atWarn()
                    .addKeyValue("path", settings.shownPath())
                    .log("this settings file has no level; give it a level's name, or a line source = \"PATH\"");
        }
        FolderEntry other = folder.other(stem).orElse(null);
        if (other != null && other.hasStrayTxt()) {
            LOG.atWarn().addKeyValue("path", other.shownPath()).log("this file is not read; take .txt off its name");
        } else if (other != null) {
            reportLevelsIn(other, sources(folder));
        }
    }

    private static void reportLevelsIn(FolderEntry subfolder, Set<Path> sources) {
        List<String> levels = levelsIn(subfolder.path(), sources);
        // The other scenes and models of a project are most likely parts of its levels.
        boolean isProject = sources.stream()
                .anyMatch(source -> source.startsWith(subfolder.path().normalize()));
        if (!levels.isEmpty()) {
            (isProject ? LOG.atInfo() : LOG.atWarn())
                    .addKeyValue("path", subfolder.shownPath())
                    .addKeyValue("such_as", String.join(", ", levels))
                    .log("levels in a subfolder are not loaded; for each that you want, put a Name.toml with"
                            + " source = \"PATH\" in maps_dir");
        }
    }

    /** The first few levels that no settings file names as its source, as paths from the maps folder. */
    private static List<String> levelsIn(Path subfolder, Set<Path> sources) {
        Path name = Objects.requireNonNull(subfolder.getFileName());
        // Files.walk follows no symbolic link. The dot makes it start inside a subfolder that is one.
        Path start = subfolder.resolve(".");
        try (Stream<Path> files = Files.walk(start, MAX_DEPTH)) {
            return files.limit(MAX_ENTRIES)
                    .map(FolderEntry::of)
                    .filter(file -> !file.isHidden() && !file.isImage() && file.isLevel())
                    .filter(file -> !sources.contains(file.path().normalize()))
                    .limit(MAX_NAMED)
                    .map(file -> name.resolve(start.relativize(file.path())).toString())
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException unreadable) {
            return List.of();
        }
    }

    private static Set<Path> sources(MapFolder folder) {
        Set<Path> sources = new HashSet<>();
        for (String stem : folder.stems()) {
            try {
                folder.sourceOf(stem)
                        .ifPresent(source -> sources.add(source.path().normalize()));
            } catch (ConfigException | MapException reportedWithItsMap) {
                // Broken settings name no source.
            }
        }
        return sources;
    }
}
