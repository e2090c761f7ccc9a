package citadel.engine.maps;

import citadel.engine.limits.RepeatedLine;
import java.text.Normalizer;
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
public final class MapCatalog implements MapSource {
    private static final Logger LOG = LoggerFactory.getLogger(MapCatalog.class);

    private final Map<String, LoadedMap> maps;
    private final List<String> names;
    private final Set<String> announced = ConcurrentHashMap.newKeySet();
    private final RepeatedLine unknownMap = new RepeatedLine(LOG, Level.WARN);
    private final List<SkippedFile> skipped;
    private final List<String> flaws;
    private final Set<String> levelStems;

    /** @param pending the names whose files are still to be read for the first time */
    public MapCatalog(List<LoadedMap> maps, List<SkippedFile> skipped, List<String> flaws, Set<String> pending) {
        this.levelStems = Stream.concat(
                        pending.stream(), skipped.stream().map(SkippedFile::map).filter(Objects::nonNull))
                .collect(Collectors.toUnmodifiableSet());
        this.maps = maps.stream().collect(Collectors.toUnmodifiableMap(LoadedMap::name, map -> map));
        this.names = this.maps.keySet().stream().sorted().toList();
        this.skipped = List.copyOf(skipped);
        this.flaws = List.copyOf(flaws);
    }

    /** A catalog of maps that are already in memory. */
    public static MapCatalog of(LoadedMap... maps) {
        return new MapCatalog(List.of(maps), List.of(), List.of(), Set.of());
    }

    /** A catalog can serve as a source whose maps never change. */
    @Override
    public MapCatalog current() {
        return this;
    }

    public Collection<LoadedMap> maps() {
        return maps.values();
    }

    /** Sorted. */
    public List<String> names() {
        return names;
    }

    /** Letter case matters, but how an accent is encoded does not. */
    public @Nullable LoadedMap find(String name) {
        LoadedMap map = maps.get(name);
        return map != null ? map : maps.get(Normalizer.normalize(name, Normalizer.Form.NFC));
    }

    /** Whether there is a level file of that name, but no version of it has loaded. A room on it would have no walls. */
    public boolean isUnloaded(String name) {
        return find(name) == null && levelStems.contains(Normalizer.normalize(name, Normalizer.Form.NFC));
    }

    /** Finds the map for a new room and logs the result, without repeating the line for every room. */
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
