package citadel.engine.query;

import citadel.api.LevelMap;
import citadel.engine.maps.LoadedMap;
import citadel.map.GameMap;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** A loaded map as the API shows it. */
public final class QueriedMap extends CheckedQueries implements LevelMap {
    private final LoadedMap map;

    public QueriedMap(LoadedMap map, QueryCounts counts, Supplier<RandomGenerator> random) {
        super(map, null, counts, random);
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
