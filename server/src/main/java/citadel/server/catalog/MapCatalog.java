package citadel.server.catalog;

import citadel.server.config.Settings;
import citadel.server.limits.RepeatedLine;
import citadel.spatial.Baker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The maps that rooms can be bound to, by name. Immutable and thread-safe. */
public final class MapCatalog implements MapNames, MapSource {
    private static final Logger LOG = LoggerFactory.getLogger(MapCatalog.class);

    private final Map<String, LoadedMap> maps;
    private final List<String> names;
    private final Set<String> announced = ConcurrentHashMap.newKeySet();
    private final RepeatedLine unknownMap = new RepeatedLine(LOG, Level.WARN);
    private final List<SkippedFile> skipped;
    private final List<String> flaws;
    private final Set<String> levelStems;

    private MapCatalog(List<LoadedMap> maps, List<SkippedFile> skipped, List<String> flaws, Set<String> pending) {
        this.levelStems = Stream.concat(
                        pending.stream(), skipped.stream().map(SkippedFile::map).filter(Objects::nonNull))
                .collect(Collectors.toUnmodifiableSet());
        this.maps = maps.stream().collect(Collectors.toUnmodifiableMap(LoadedMap::name, map -> map));
        this.names = this.maps.keySet().stream().sorted().toList();
        this.skipped = List.copyOf(skipped);
        this.flaws = List.copyOf(flaws);
    }

    /** Loads {@code runtime.maps_dir}, which it never creates or changes. It logs what it skips and never fails. */
    public static MapCatalog load(Settings.GameRuntime runtime) {
        return load(runtime.mapsDir(), runtime.cacheDir());
    }

    public static MapCatalog load(Path mapsDirectory, Path cacheDirectory) {
        return load(mapsDirectory, new BakeCache(cacheDirectory, mapsDirectory), Baker::bake);
    }

    static MapCatalog load(Path directory, BakeCache cache, LevelOpener.Bake bake) {
        List<MapEntry> entries = new ArrayList<>();
        MapCatalog catalog = CatalogLoader.load(directory, (folder, stem) -> {
            MapEntry entry = new MapLoader((name, map) -> LevelOpener.open(name, map, cache, bake), file -> {})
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

    /** A catalog of maps that are already in memory. */
    public static MapCatalog of(LoadedMap... maps) {
        return new MapCatalog(List.of(maps), List.of(), List.of(), Set.of());
    }

    /** A catalog is a source that never changes. */
    @Override
    public MapCatalog current() {
        return this;
    }

    Collection<LoadedMap> maps() {
        return maps.values();
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public @Nullable LoadedMap find(String name) {
        LoadedMap map = maps.get(name);
        return map != null ? map : maps.get(FolderEntry.composed(name));
    }

    /** Whether there is a level file of that name, but no version of it has loaded. A room on it would have no walls. */
    public boolean isUnloaded(String name) {
        return find(name) == null && levelStems.contains(FolderEntry.composed(name));
    }

    /** As {@link #find}, and tells the log what a new room got, but not again for every room. */
    public @Nullable LoadedMap forRoom(String name) {
        LoadedMap map = find(name);
        if (map != null) {
            map.describe(announced.add(map.name()) ? LOG.atInfo() : LOG.atDebug())
                    .log("room map resolved to loaded geometry");
        } else if (maps.isEmpty()) {
            LOG.atDebug().addKeyValue("map", name).log("room has no geometry, as no maps are loaded");
        } else {
            unknownMap
                    .next()
                    .addKeyValue("map", name)
                    .addKeyValue("available", String.join(", ", names))
                    .log("room map name has no matching .map in maps_dir, so moves there go unchecked against walls");
        }
        return map;
    }

    public List<SkippedFile> skipped() {
        return skipped;
    }

    /** The links and agents that do not work, in maps that were loaded all the same. Each line names its file. */
    public List<String> flaws() {
        return flaws;
    }
}
