package citadel.engine.sim;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.LevelMap;
import citadel.api.runtime.ScriptHost;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.RoomServices;
import citadel.engine.logic.RoomWorld;
import citadel.engine.logic.StoreBackend;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.engine.query.QueriedMap;
import citadel.engine.settings.EngineSettings;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Starts a game with real worlds. The result goes to {@code Lobby.open}, which gives it players. */
public final class Engine implements RoomWorld.Factory {
    private final EngineSettings settings;
    private final MapSource maps;
    private final LongSupplier nanoClock;
    private final WorldLimits limits;

    private Engine(EngineSettings settings, MapSource maps, LongSupplier nanoClock) {
        this.settings = settings;
        this.maps = maps;
        this.nanoClock = nanoClock;
        limits = new WorldLimits(settings.limits());
    }

    /**
     * Starts a game for a server. Close the result after the last room has ended.
     *
     * @param sharedStore the cluster's store, or null on a single node
     */
    public static GameHost start(
            Game game,
            EngineSettings settings,
            MapSource maps,
            LongSupplier nanoClock,
            Metrics metrics,
            @Nullable StoreBackend sharedStore)
            throws GameException {
        Engine engine = new Engine(settings, maps, nanoClock);
        engine.limits.bindTo(metrics);
        return GameHost.start(game, engine, settings, nanoClock, metrics, sharedStore);
    }

    /** For running a script with no server, in {@linkplain ScriptHost#openOfflineRoom offline rooms}. */
    public static ScriptHost offline(EngineSettings settings, MapSource maps) {
        return GameHost.offline(new Engine(settings, maps, System::nanoTime), settings);
    }

    @Override
    public RoomWorld open(RoomServices room, @Nullable String map) throws GameException {
        Simulation world = newWorld(room, map == null ? null : mapForRoom(map), nanoClock);
        world.limitEventRounds(settings.deadline().toNanos());
        return world;
    }

    @Override
    public RoomWorld openOffline(RoomServices room, @Nullable String map, LongSupplier clock) {
        return newWorld(room, map == null ? null : maps.current().find(map), clock);
    }

    @Override
    public void checkMap(String name) throws GameException {
        mapForRoom(name);
    }

    @Override
    public @Nullable LevelMap map(String name) {
        LoadedMap map = maps.current().find(name);
        return map == null ? null : new QueriedMap(map, limits.queries);
    }

    @Override
    public List<String> mapNames() {
        return maps.current().names();
    }

    @Override
    public RoomWorld.Factory sandbox() {
        return new Engine(settings, maps, nanoClock);
    }

    private Simulation newWorld(RoomServices room, @Nullable LoadedMap map, LongSupplier clock) {
        return new Simulation(room, map, maps, settings.sync(), limits, clock);
    }

    /** Null if the server has no level of that name, as when only its clients do. */
    private @Nullable LoadedMap mapForRoom(String name) throws GameException {
        MapCatalog catalog = maps.current();
        if (catalog.isUnloaded(name)) {
            throw new GameException("the server has not loaded the room's map");
        }
        return catalog.forRoom(name);
    }
}
