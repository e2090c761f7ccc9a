package citadel.engine.logic;

import citadel.api.ArgumentException;
import citadel.api.Database;
import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.Http;
import citadel.api.LevelMap;
import citadel.api.Room;
import citadel.api.Scope;
import citadel.api.Store;
import citadel.api.runtime.ScriptGame;
import citadel.api.runtime.ScriptHost;
import citadel.engine.db.Databases;
import citadel.engine.db.MemoryDatabase;
import citadel.engine.limits.RepeatedLine;
import citadel.engine.logic.GameFault.Site;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.engine.outbound.OutboundHttp;
import citadel.engine.outbound.Secrets;
import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.LimitSettings;
import citadel.engine.sim.WorldLimits;
import citadel.engine.wire.MessageKind;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;

/** One server's running game, with what all its rooms share: the maps, the store, the meters and the faults. Thread-safe. */
public final class GameHost implements ScriptHost, AutoCloseable {
    private static final int FAULTS_KEPT = 32;

    /**
     * What would differ between two runs of a game, if a test did not supply it.
     *
     * @param random gives the calling thread a generator
     */
    public record Sources(LongSupplier nanoClock, InstantSource wallClock, Supplier<RandomGenerator> random) {
        /** The machine's date and time, and random numbers that differ in each run. */
        public static Sources real(LongSupplier nanoClock) {
            return new Sources(nanoClock, InstantSource.system(), ThreadLocalRandom::current);
        }
    }

    public final Game game;
    final MapSource maps;
    final WorldLimits worldLimits;
    final EngineSettings settings;
    final FaultLog faultLog;
    final Secrets secrets;
    final Databases databases;
    final OutboundHttp outbound;

    /**
     * Whether hooks are timed and their exceptions count as faults of the game. A script runtime does both itself, and
     * the relay is the server's own code, so an exception from either of those is an internal error.
     */
    final boolean supervisesHooks;

    private final Sources sources;
    private final @Nullable Metrics metrics;
    private final Store store;
    private final Database database;
    private final Http http;
    private final FaultLog.Recent recentFaults = new FaultLog.Recent(FAULTS_KEPT);
    private final LongAdder errors = new LongAdder();
    private final boolean isSandbox;

    private GameHost(
            Game game,
            EngineSettings settings,
            MapSource maps,
            Sources sources,
            @Nullable Metrics metrics,
            Backends backends,
            boolean isSandbox) {
        this.game = game;
        this.maps = maps;
        this.settings = settings;
        this.sources = sources;
        this.metrics = metrics;
        this.isSandbox = isSandbox;
        worldLimits = new WorldLimits(settings.limits(), metrics, sources.random());
        faultLog = new FaultLog(sources.nanoClock());
        supervisesHooks = !(game instanceof ScriptGame || game instanceof Relay);
        StoreBackend backend = Objects.requireNonNullElseGet(
                backends.sharedStore(),
                () -> new LocalStore(settings.limits().storeBytes(), refusalCounter(LocalStore.LIMIT)));
        store = new CheckedStore(backend);
        databases = new Databases(
                Objects.requireNonNullElseGet(backends.database(), MemoryDatabase::new), sources.nanoClock(), metrics);
        database = databases.withoutScope();
        secrets = new Secrets(settings.outbound().secrets().keySet(), backends.secrets());
        outbound = new OutboundHttp(settings.outbound(), backends.http(), secrets, sources.nanoClock(), metrics);
        http = outbound.newClient(false);
        if (metrics != null) {
            // The series is there whichever game runs, so that a dashboard need not know.
            metrics.refusals(Relay.LIMIT);
            OutgoingCalls.REFUSALS.forEach(metrics::refusals);
            FunctionCounter.builder("citadel.script.errors", errors, LongAdder::sum)
                    .description("Errors in game logic, whether logged or not")
                    .register(metrics.registry());
            Gauge.builder("citadel.store.bytes", backend::bytes)
                    .description("Memory that citadel.store holds")
                    .register(metrics.registry());
        }
    }

    /** Starts a game for a server. Close the result after the last room has ended. */
    public static GameHost start(
            Game game,
            EngineSettings settings,
            MapSource maps,
            LongSupplier nanoClock,
            Metrics metrics,
            Backends backends)
            throws GameException {
        return start(game, settings, maps, Sources.real(nanoClock), metrics, backends);
    }

    /** As the other {@code start}, with the date and the random numbers given too. */
    public static GameHost start(
            Game game, EngineSettings settings, MapSource maps, Sources sources, Metrics metrics, Backends backends)
            throws GameException {
        GameHost host = new GameHost(game, settings, maps, sources, metrics, backends, false);
        try {
            game.start(host);
        } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
            throw new GameException(host.hideSecrets("the game failed to start: " + e), e);
        }
        return host;
    }

    /** A host for offline rooms only. It has no meters, so a short command does not pay for loading them. */
    public static ScriptHost offline(EngineSettings settings, MapSource maps) {
        return new GameHost(
                new Relay(false), settings, maps, Sources.real(System::nanoTime), null, Backends.NONE, false);
    }

    /** The latest faults of the lobby and of all rooms, ended ones included, newest first. */
    public List<GameFault> recentFaults() {
        return recentFaults.newestFirst();
    }

    /** Closes the game, and logs the faults that have so far only been counted. Call it after the last room has ended. */
    @Override
    public void close() {
        try {
            game.close();
        } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
            record(Site.LOBBY, 0, FaultLog.describe("close", e));
        }
        faultLog.logAllRepeats();
    }

    @Override
    public Store store() {
        return store;
    }

    @Override
    public Database db() {
        return database;
    }

    @Override
    public Http http() {
        return http;
    }

    @Override
    public String secret(String name) {
        return secrets.get(name);
    }

    @Override
    public String hideSecrets(String text) {
        return secrets.hide(text);
    }

    @Override
    public MeterRegistry meters() {
        return metrics == null ? new CompositeMeterRegistry() : metrics.registry();
    }

    @Override
    public Runnable refusalCounter(String reason) {
        return metrics == null ? () -> {} : metrics.refusals(reason)::increment;
    }

    @Override
    public long nanoTime() {
        return sources.nanoClock().getAsLong();
    }

    @Override
    public Instant now() {
        return sources.wallClock().instant();
    }

    @Override
    public RandomGenerator random() {
        return sources.random().get();
    }

    @Override
    public Limits limits() {
        LimitSettings limits = settings.limits();
        return new Limits(
                settings.tickHz(),
                settings.deadline(),
                settings.tickDeadline(),
                limits.scriptMemoryBytes(),
                limits.totalScriptMemoryBytes(),
                limits.scriptLogBytesPerSecond());
    }

    @Override
    public boolean isReservedKind(int kind) {
        return MessageKind.isReserved(kind);
    }

    @Override
    public void report(Scope scope, Fault fault) {
        ((LogicRunner) scope).report(fault);
    }

    @Override
    public void reportFailedStart(Room room, Fault fault) {
        record(Site.ROOM_START, room.id(), fault);
    }

    @Override
    public void reportRefusedEdit(String error) {
        recentFaults.add(Site.RELOAD, 0, Fault.error("reload", error));
    }

    @Override
    public void reportOverrun(Scope scope) {
        ((LogicRunner) scope).services.reportOverrun();
    }

    @Override
    public Supplier<LoggingEventBuilder> repeatedWarning(Logger log) {
        return new RepeatedLine(log, Level.WARN)::next;
    }

    @Override
    public long queuedMessageBytes(Scope scope) {
        OutgoingCalls calls = ((LogicRunner) scope).outgoing;
        return calls == null ? 0 : calls.unhandledBytes();
    }

    @Override
    public Runnable setTimersAside(Scope scope) {
        return ((LogicRunner) scope).timers.setAside();
    }

    @Override
    public ScriptHost sandbox() {
        return new GameHost(new Relay(false), settings, maps, sources, null, Backends.offline(secrets.given()), true);
    }

    @Override
    public List<String> mapNames() {
        return maps.current().names();
    }

    @Override
    public @Nullable LevelMap map(String name) {
        LoadedMap map = maps.current().find(name);
        return map == null ? null : worldLimits.queried(map);
    }

    @Override
    public void checkMap(String name) throws GameException {
        mapForRoom(name);
    }

    @Override
    public void checkRoomName(String name) {
        int maxBytes = settings.limits().nameBytes();
        if (name.isEmpty() || name.getBytes(StandardCharsets.UTF_8).length > maxBytes) {
            throw new ArgumentException("name", "must have from 1 to " + maxBytes + " bytes");
        }
    }

    /** Whether the map has a file that has not loaded, so that a room on it is refused. */
    public boolean isUnloaded(String map) {
        return maps.current().isUnloaded(map);
    }

    /** Null if the server has no level of that name, as when only its clients do. */
    @Nullable
    LoadedMap mapForRoom(String name) throws GameException {
        MapCatalog catalog = maps.current();
        if (catalog.isUnloaded(name)) {
            throw new GameException("the server has not loaded the room's map");
        }
        return catalog.forRoom(name);
    }

    @Override
    public OfflineRoom openOfflineRoom(@Nullable String map) {
        return new OfflineRoomDriver(this, map);
    }

    /** @param roomId 0 outside any room */
    void record(Site site, long roomId, Fault given) {
        if (!isSandbox) {
            Fault fault = secrets.hide(given);
            faultLog.report(roomId, fault);
            recentFaults.add(site, roomId, fault);
            errors.add(fault.isWarning() ? 0 : 1);
        }
    }
}
