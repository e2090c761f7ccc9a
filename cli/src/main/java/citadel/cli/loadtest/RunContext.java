package citadel.cli.loadtest;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What all the simulated players of one run share. For the clients' thread. */
record RunContext(
        LoadProfile load,
        TargetServer target,
        MapCatalog maps,
        WebSocketClients sockets,
        ClientStats stats,
        RandomGenerator random) {
    /** Null if players cannot walk that map. */
    @Nullable
    RandomWalk walkOn(String name) {
        LoadedMap map = maps.find(name);
        return map == null || map.level().navigator() == null ? null : new RandomWalk(map.level(), random);
    }
}
