package citadel.engine.query;

import citadel.api.LevelMap;
import citadel.engine.maps.LoadedMap;
import citadel.map.GameMap;

/** A loaded map as the API shows it. */
public final class QueriedMap extends CheckedQueries implements LevelMap {
    private final LoadedMap map;

    public QueriedMap(LoadedMap map, QueryCounts counts) {
        super(map, null, counts);
        this.map = map;
    }

    @Override
    public String name() {
        return map.name();
    }

    @Override
    public GameMap data() {
        return map.level().map();
    }
}
