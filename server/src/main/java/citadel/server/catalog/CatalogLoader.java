package citadel.server.catalog;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.SkippedFile;
import citadel.io.FileErrors;
import citadel.map.MapException;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads a whole maps folder, or one level file, on the calling thread. It opens no socket and watches nothing. */
public final class CatalogLoader {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogLoader.class);

    private CatalogLoader() {}

    /** @param loader loads the files with one stem */
    static MapCatalog load(Path directory, BiFunction<MapFolder, String, MapEntry> loader) {
        List<MapEntry> entries = new ArrayList<>();
        if (Files.notExists(directory, LinkOption.NOFOLLOW_LINKS)) {
            LOG.atWarn().addKeyValue("maps_dir", directory).log("maps_dir does not exist");
        } else {
            try {
                MapFolder folder = MapFolder.list(directory);
                folder.stems().forEach(stem -> entries.add(loader.apply(folder, stem)));
            } catch (IOException e) {
                LOG.atWarn()
                        .addKeyValue("maps_dir", directory)
                        .addKeyValue("error", FileErrors.reason(e))
                        .log("cannot read maps_dir");
                entries.add(new MapEntry(null, List.of(unreadable(directory, e))));
            }
        }
        MapCatalog catalog = from(entries, Set.of());
        LOG.atInfo()
                .addKeyValue("maps_dir", directory)
                .addKeyValue("loaded", catalog.names().size())
                .log("map catalog loaded");
        return catalog;
    }

    static SkippedFile unreadable(Path directory, IOException cause) {
        return new SkippedFile(directory.toString(), null, "cannot read maps_dir: " + FileErrors.reason(cause));
    }

    /** Loads {@code runtime.maps_dir}, which it never creates or changes. It logs what it skips and never fails. */
    public static MapCatalog load(Settings.GameRuntime runtime) {
        return load(runtime.mapsDir(), runtime.cacheDir());
    }

    /** Loads a maps folder. Baked navmeshes are kept in the cache folder, or not at all if that is null. */
    public static MapCatalog load(Path mapsDirectory, @Nullable Path cacheDirectory) {
        return loadWith(mapsDirectory, new BakeCache(cacheDirectory, mapsDirectory));
    }

    /** Loads one level file, with the settings file beside it, and bakes it without a cache. It does not skip a bad file. */
    public static LoadedMap loadLevel(Path file) throws IOException, MapException, ConfigException {
        MapSettings settings = MapFolder.settingsBeside(file);
        Cooked cooked = Cooker.cook(file, settings.cookOptions());
        String name = FolderEntry.of(file).stem();
        OpenedLevel opened =
                LevelOpener.open(name, settings.applyTo(cooked.map()), BakeCache.none(), BakeProgressLog::new);
        return opened.named(name, cooked, settings);
    }

    static MapCatalog loadWith(Path directory, BakeCache cache) {
        List<MapEntry> entries = new ArrayList<>();
        MapCatalog catalog = load(directory, (folder, stem) -> {
            MapEntry entry = new MapLoader(
                            (name, map) -> LevelOpener.open(name, map, cache, BakeProgressLog::new), file -> {})
                    .load(folder, stem);
            entries.add(entry);
            return entry;
        });
        cache.prune(entries);
        return catalog;
    }

    /** @param pending the stems whose files are still to be read for the first time */
    static MapCatalog from(List<MapEntry> entries, Set<String> pending) {
        List<MapEntry.Version> versions =
                entries.stream().map(MapEntry::version).filter(Objects::nonNull).toList();
        return new MapCatalog(
                versions.stream().map(MapEntry.Version::map).toList(),
                entries.stream().flatMap(entry -> entry.skipped().stream()).toList(),
                versions.stream().flatMap(version -> version.flaws().stream()).toList(),
                pending);
    }
}
