package citadel.server.catalog;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Formats;
import citadel.engine.maps.SkippedFile;
import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.server.catalog.MapEntry.Version;
import citadel.server.config.ConfigException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** Loads one map from the files that share its stem. A file that fails is skipped, and nothing else is affected. */
final class MapLoader {
    private static final Logger LOG = LoggerFactory.getLogger(MapLoader.class);
    private static final String MALFORMED = "skipping malformed map file";
    private static final String DUPLICATE = "skipping duplicate map stem";

    private final BiFunction<String, GameMap, OpenedLevel> opener;
    private final Consumer<Path> beforeReading;
    private final List<SkippedFile> skipped = new ArrayList<>();
    private @Nullable Version previous;

    /** @param beforeReading called with each level file, and with each file that a level refers to */
    MapLoader(BiFunction<String, GameMap, OpenedLevel> opener, Consumer<Path> beforeReading) {
        this.opener = opener;
        this.beforeReading = beforeReading;
    }

    /** For files that have just changed. The last good version stays if they are broken. */
    MapEntry reload(MapFolder folder, String stem, @Nullable Version lastGood) {
        previous = lastGood;
        return load(folder, stem);
    }

    /** Of the files with one stem, the first that loads wins. */
    MapEntry load(MapFolder folder, String stem) {
        FolderEntry winner = null;
        Version version = null;
        boolean broken = false;
        List<FolderEntry> levels = folder.levelsOf(stem, previous == null ? null : previous.file());
        if (levels.isEmpty()) {
            UnusedFiles.report(folder, stem);
        }
        for (FolderEntry file : levels) {
            if (winner != null) {
                skipDuplicate(file, winner);
            } else if (file.isUnsupported()) {
                skip(
                        file,
                        "skipping unsupported map format",
                        "this server cannot read ." + file.extension() + " levels; export it as one of "
                                + Formats.describe());
            } else {
                version = tryLoad(folder, file);
                if (version != null) {
                    winner = file;
                    version.map().describe(LOG.atInfo()).log("loaded map");
                    continue;
                }
                broken = true;
                // A cooked map that is half copied must not be replaced by its source.
                if (previous != null && previous.file().equals(file.path())) {
                    break;
                }
            }
        }
        if (version == null && broken && previous != null) {
            LOG.atInfo().addKeyValue("map", stem).log("the last good version of the map stays");
            version = previous;
        }
        return new MapEntry(version, List.copyOf(skipped));
    }

    private @Nullable Version tryLoad(MapFolder folder, FolderEntry file) {
        try {
            MapSettings settings = folder.settingsFor(file.stem());
            beforeReading.accept(file.path());
            Cooked cooked = Cooker.cook(file.path(), settings.cookOptions(), beforeReading);
            OpenedLevel.log(file.stem(), cooked.notes());
            OpenedLevel opened = opener.apply(file.stem(), settings.applyTo(cooked.map()));
            requireNavmeshIfThereWasOne(opened);
            OpenedLevel.log(file.stem(), opened.notes());
            return new Version(
                    opened.named(file.stem(), cooked, settings),
                    file.path(),
                    opened.warn(file.stem()).stream()
                            .map(flaw -> file.shownPath() + ": " + flaw)
                            .toList(),
                    opened.navmeshes().stream()
                            .map(BakedNavigation::fingerprint)
                            .toList());
        } catch (CancellationException e) {
            throw e;
        } catch (MapException e) {
            skip(file, MALFORMED, String.valueOf(e.getMessage()));
        } catch (ConfigException e) {
            skip(file, MALFORMED, String.join(" | ", e.problems()));
        } catch (OutOfMemoryError e) {
            skip(
                    file,
                    "skipping a map that is too large",
                    "the map is too large for the free part of Java's heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MiB; give Java more, as in JAVA_OPTS=-Xmx4g, or simplify the level");
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            LOG.debug("internal error", e);
            skip(file, MALFORMED, "internal error: " + e + "; please report it, with this file");
        }
        return null;
    }

    private void requireNavmeshIfThereWasOne(OpenedLevel opened) throws MapException {
        String failure = opened.failures().get(Agent.DEFAULT_NAME);
        if (failure != null && previous != null && previous.map().level().navigator() != null) {
            throw new MapException("the edit leaves the map with no navmesh: " + failure);
        }
    }

    private void skip(FolderEntry file, String message, String cause) {
        String reason = file.isSource() ? "its source " + file.path().normalize() + ": " + cause : cause;
        about(file, LOG.atWarn()).addKeyValue("error", reason).log(message);
        skipped.add(new SkippedFile(file.shownPath(), file.stem(), reason));
    }

    /** A source beside its cooked map or its export is normal. Any other pair is reported, since one level hides the other. */
    private void skipDuplicate(FolderEntry file, FolderEntry winner) {
        if (file.isUnsupported()) {
            about(file, LOG.atInfo()).log(DUPLICATE);
        } else if (!winner.isCooked() || file.isCooked()) {
            skip(file, DUPLICATE, winner.shownPath() + " has the same name and was loaded instead; rename one of them");
        } else if (isNewer(file, winner)) {
            about(file, LOG.atWarn())
                    .addKeyValue("reason", "the source is newer than " + winner.shownPath() + "; cook it again")
                    .log(DUPLICATE);
        } else if (file.isSource()) {
            // Without reading the level there is no telling whether the rest of its project has changed.
            about(file, LOG.atWarn())
                    .addKeyValue(
                            "reason",
                            winner.shownPath() + " is used, so edits to the source's project have no effect;"
                                    + " delete it, or remove the source line")
                    .log(DUPLICATE);
        } else {
            about(file, LOG.atInfo()).log(DUPLICATE);
        }
    }

    private static boolean isNewer(FolderEntry file, FolderEntry other) {
        try {
            return Files.getLastModifiedTime(file.path()).compareTo(Files.getLastModifiedTime(other.path())) > 0;
        } catch (IOException e) {
            return false;
        }
    }

    private static LoggingEventBuilder about(FolderEntry file, LoggingEventBuilder line) {
        return line.addKeyValue("map", file.stem()).addKeyValue("path", file.shownPath());
    }
}
