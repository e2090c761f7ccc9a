package citadel.testkit;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.Message;
import citadel.api.PlainValue;
import citadel.api.Room;
import citadel.api.Scope;
import citadel.api.Store;
import citadel.engine.logic.Backends;
import citadel.engine.logic.Relay;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.room.ManualEngine;
import citadel.engine.settings.EngineSettings;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.server.catalog.CatalogLoader;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.SettingsLoader;
import citadel.spatial.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The server's own lobby and rooms, with no sockets and no threads, and with a clock that the test moves. Every call
 * returns only when the rooms have done all that follows from it. Use one engine from one thread.
 *
 * <p>An error in a hook, which a server would only log, fails the call that led to it.
 */
public final class TestEngine implements AutoCloseable {
    /** The date and time at which a test begins, unless its builder is given another. */
    public static final Instant START_TIME = ManualEngine.START;

    /** For the game's messages that all the fake players together have received and the test has not taken. */
    private static final int MAX_UNREAD_BYTES = 128 << 20;

    private static final int MESSAGE_OVERHEAD_BYTES = 64;

    /** The rooms finish their work first, and then the lobby finishes its own. */
    private static final Duration MAX_STOP_TIME = Scope.MAX_FINISH_TIME.multipliedBy(2);

    final ManualEngine engine;
    private final FaultWatch faults;
    private final FakeTransport http;
    private final TestDatabase database;
    private final List<TestConnection> connections = new ArrayList<>();
    private final @Nullable Duration timeLimit;
    private final long startNanos = System.nanoTime();
    private long unreadBytes;
    private boolean closed;

    private TestEngine(
            ManualEngine engine,
            FakeTransport http,
            TestDatabase database,
            boolean allowsErrors,
            @Nullable Duration timeLimit) {
        this.timeLimit = timeLimit;
        this.engine = engine;
        this.http = http;
        this.database = database;
        http.nanoClock = engine::nanoTime;
        faults = new FaultWatch(engine.host(), allowsErrors);
    }

    /** Begins with no maps, and with the server's default settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Logs in a guest, who is then in no room. */
    public FakePlayer connect() {
        return connect(null);
    }

    /** Logs in a player as if its token had this user id, or a guest if that is null. */
    public FakePlayer connect(@Nullable String userId) {
        return connect(userId, Map.of());
    }

    /**
     * As {@link #connect(String)}, with claims. It runs ticks if the game's answer has to wait.
     *
     * @param claims a map or a table, as {@link PlainValue#of} takes it. A user's id is added as {@code sub}.
     * @throws AssertionError if the login is refused
     */
    public FakePlayer connect(@Nullable String userId, Object claims) {
        return startLogin(userId, claims).player();
    }

    /** Begins a login, with no time passing. Use it to test a refusal, or to act while the game has yet to decide. */
    public PendingLogin startLogin(@Nullable String userId, Object claims) {
        return new PendingLogin(this, open(userId, claims));
    }

    /** Logs in a client whose frames the test writes and reads itself. */
    public TestConnection openConnection(@Nullable String userId) {
        return open(userId, Map.of());
    }

    private TestConnection open(@Nullable String userId, Object claims) {
        PlainValue given = PlainValue.of(claims);
        if (given.type() != PlainValue.Type.TABLE || (userId == null && !given.equals(PlainValue.EMPTY_TABLE))) {
            throw new IllegalArgumentException("claims must be a table, which for a guest is empty");
        }
        PlainValue all = userId == null || !given.get("sub").isNil() ? given : given.with("sub", userId);
        TestConnection connection =
                new TestConnection(this, link -> engine.rooms().connect(link, userId, () -> all, null));
        connections.add(connection);
        settle();
        return connection;
    }

    /** Moves the clock to the next tick, and runs that tick in the lobby and in every room. */
    public void tick() {
        http.requireNotAnswering();
        engine.tick();
        settle();
    }

    /** Moves the clock on, and runs every tick on the way. */
    public void advance(Duration time) {
        http.requireNotAnswering();
        long end = engine.nanoTime() + time.toNanos();
        while (engine.nanoTime() < end) {
            // Players answer between two snapshots, as clients with no latency would.
            engine.advance(Duration.ofNanos(Math.min(engine.nextDueNanos(), end) - engine.nanoTime()));
            settle();
        }
    }

    /**
     * Runs ticks until the condition holds.
     *
     * @throws AssertionError if it does not hold within that much of the game's time
     */
    public void advanceUntil(BooleanSupplier condition, Duration limit) {
        if (!tickUntil(condition, limit)) {
            throw new AssertionError("the condition did not hold within " + limit.toMillis() + " ms of game time");
        }
    }

    /** Runs the tasks that the test or another thread has given to a room's executor. No time passes. */
    public void settle() {
        http.requireNotAnswering();
        runUntilIdle();
        http.failIfBackendFailed();
        database.failIfCalledEndlessly();
        faults.failOnNewError();
        if (timeLimit != null && System.nanoTime() - startNanos > timeLimit.toNanos()) {
            throw new AssertionError("the test has run for more than " + timeLimit.toMillis() + " ms of real time");
        }
        if (unreadBytes > MAX_UNREAD_BYTES) {
            throw new AssertionError("the players have more than " + (MAX_UNREAD_BYTES >> 20)
                    + " MiB of messages that the test has not taken");
        }
    }

    /**
     * Waits in real time for another thread to bring about the condition, as through {@link Room#whenDone}. The game's
     * clock stands still meanwhile.
     *
     * @throws AssertionError if it does not hold within that time
     */
    public void await(BooleanSupplier condition, Duration limit) {
        long start = System.nanoTime();
        for (settle(); !condition.getAsBoolean(); settle()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                throw new AssertionError("the condition did not hold within " + limit.toMillis() + " ms of real time");
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** Begins a drain, as a server does before it stops: the game's drain hooks run, and no new room opens. */
    public void drain(Duration timeLeft) {
        var unused = engine.rooms().shutdown().drain(timeLeft);
        settle();
    }

    /** The game's time since the start. */
    public Duration elapsed() {
        return Duration.ofNanos(engine.nanoTime());
    }

    /**
     * Runs a function as a hook of an open room would run, so that it may read and change the room's world. What it
     * throws is thrown here.
     */
    public <T extends @Nullable Object> T inRoom(long roomId, Function<Room, T> function) {
        AtomicReference<T> result = new AtomicReference<>();
        var done = engine.rooms().registry().look(roomId, room -> {
            result.set(function.apply(room));
            return true;
        });
        settle();
        Throwable failure = done.handle((ran, thrown) -> thrown).join();
        if (failure != null) {
            if (failure.getCause() instanceof RuntimeException exception) {
                throw exception;
            }
            throw failure.getCause() instanceof Error error ? error : new AssertionError(failure);
        }
        if (done.join().isEmpty()) {
            throw new AssertionError("there is no open room " + roomId);
        }
        return uncheckedValue(result);
    }

    /** Replaces what answers the game's HTTP requests, as for a backend that goes down. */
    public void setBackend(FakeBackend backend) {
        http.backend = backend;
    }

    /** Acts as the game's backend, which can create and close rooms and call {@code onAdmin}. */
    public AdminClient admin() {
        return new AdminClient(this);
    }

    /** The game's database, which is empty at the start unless the builder was given one. */
    public TestDatabase db() {
        return database;
    }

    /** The store that all rooms share. */
    public Store store() {
        return engine.host().store();
    }

    /** The latest distinct errors of the game, newest first, each as {@code "hook: message"}. */
    public List<String> errors() {
        return faults.describe(false);
    }

    /** As {@link #errors}, for the warnings that a server would log about the game. */
    public List<String> warnings() {
        return faults.describe(true);
    }

    /**
     * One series of the server's {@code /metrics}, such as {@code citadel_refusals_total{reason="rooms"}}.
     *
     * @throws AssertionError if there is no such series
     */
    public double metric(String series) {
        return engine.metrics()
                .scrape()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length() + 1)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("there is no series " + series));
    }

    /**
     * Ends every room and connection, with their hooks, and closes the game. As on a server, time passes while those hooks
     * are saving. That they run out of it is no error here, so that a test may end in an outage.
     */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                CompletableFuture<Void> stopped = engine.shutDown();
                long end = engine.nanoTime() + MAX_STOP_TIME.toNanos();
                for (runUntilIdle(); !stopped.isDone() && engine.nanoTime() < end; runUntilIdle()) {
                    engine.tick();
                }
            } finally {
                engine.close();
            }
            http.failIfBackendFailed();
            faults.failOnNewErrorAtStop();
        }
    }

    /** Returns whether the condition came to hold within that much of the game's time. */
    boolean tickUntil(BooleanSupplier condition, Duration limit) {
        long end = engine.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (engine.nanoTime() >= end) {
                return false;
            }
            tick();
        }
        return true;
    }

    /** @param sign 1 when a player gets the message, and -1 when the test takes it */
    void countUnread(Message message, int sign) {
        unreadBytes += sign * ((long) message.frame().length + MESSAGE_OVERHEAD_BYTES);
    }

    private void runUntilIdle() {
        engine.runUntilIdle();
        boolean busy = true;
        while (busy) {
            busy = answerAll();
            busy |= http.runDueTasks();
            busy |= engine.runUntilIdle();
        }
    }

    private boolean answerAll() {
        boolean answered = false;
        for (TestConnection connection : connections) {
            answered |= connection.answer();
        }
        return answered;
    }

    @SuppressWarnings("NullAway") // It is null only if T allows null.
    private static <T extends @Nullable Object> T uncheckedValue(AtomicReference<T> reference) {
        return reference.get();
    }

    /** Describes a {@link TestEngine}. Maps are loaded once, so keep the builder to start an engine for each test. */
    public static final class Builder {
        /** A cold JVM or a debugger must not fail a test that is not about deadlines. */
        private static final Duration DEADLINE = Duration.ofSeconds(60);

        private final Map<String, LoadedMap> maps = new HashMap<>();
        private final Map<String, Object> settings = new HashMap<>();
        private final Map<String, String> secrets = new HashMap<>();
        private FakeBackend backend = FakeTransport.NO_BACKEND;
        private @Nullable TestDatabase database;
        private @Nullable Path file;
        private @Nullable Settings loaded;
        private @Nullable Duration timeLimit;
        private Instant startTime = START_TIME;
        private long seed;
        private @Nullable Game rooms;
        private @Nullable Game game;
        private Game.@Nullable LobbyFactory lobby;
        private boolean allowsErrors;

        private Builder() {}

        /** A builder with the same maps and settings, for a test that changes a builder which other tests share. */
        public Builder copy() {
            Builder copy = new Builder();
            copy.maps.putAll(maps);
            copy.settings.putAll(settings);
            copy.secrets.putAll(secrets);
            copy.backend = backend;
            copy.database = database;
            copy.file = file;
            copy.loaded = loaded;
            copy.timeLimit = timeLimit;
            copy.startTime = startTime;
            copy.seed = seed;
            copy.rooms = rooms;
            copy.game = game;
            copy.lobby = lobby;
            copy.allowsErrors = allowsErrors;
            return copy;
        }

        /**
         * Loads and bakes the levels in a folder now. It writes no file.
         *
         * @throws IllegalArgumentException if a level cannot be loaded, or there is none
         */
        public Builder maps(Path folder) {
            MapCatalog catalog = CatalogLoader.load(folder, null);
            addAll(catalog);
            if (catalog.names().isEmpty()) {
                throw new IllegalArgumentException("there is no level in " + folder.toAbsolutePath());
            }
            return this;
        }

        /**
         * Takes the settings that a server would run by, in place of {@link #config} and {@link #set}, and loads the
         * maps that they name, through their cache of navmeshes. Their addresses and deadlines are not used.
         *
         * @throws IllegalArgumentException if a level cannot be loaded
         */
        public Builder settingsAndMaps(Settings server) {
            addAll(CatalogLoader.load(server.runtime()));
            loaded = server;
            return this;
        }

        /** Bakes a map that the test has made or cooked, and adds it under its own name. */
        public Builder map(GameMap map) throws MapException {
            return map(map.name(), Level.bake(map));
        }

        /** Adds a level that is already baked. */
        public Builder map(String name, Level level) {
            maps.put(name, new LoadedMap(name, level));
            return this;
        }

        /** Reads the settings from a {@code citadel.toml}. Its folders, addresses and deadlines are not used. */
        public Builder config(Path citadelToml) {
            file = citadelToml;
            return this;
        }

        /** Sets one key of {@code citadel.toml}, as in {@code set("runtime.tick_hz", 30)}. */
        public Builder set(String key, Object value) {
            settings.put(key, value);
            return this;
        }

        /** Gives what answers the HTTP requests that {@code runtime.http_allow} allows. Without it, they all fail. */
        public Builder backend(FakeBackend fake) {
            backend = fake;
            return this;
        }

        /** Gives the game a database that the test has filled, or that an earlier engine has written. */
        public Builder db(TestDatabase kept) {
            database = kept;
            return this;
        }

        /** Sets a secret. One that only the settings list is {@code "test-"} and its name: no real secret is read. */
        public Builder secret(String name, String value) {
            secrets.put(name, value);
            return this;
        }

        /** Sets the seed of all the game's random numbers, which is 0 by default. */
        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /** Sets the date and time at which the game begins. */
        public Builder startTime(Instant time) {
            startTime = time;
            return this;
        }

        /**
         * Makes every call fail once the engine is that old in real time, so that a test which would never end does.
         * It is also the deadline of each hook.
         */
        public Builder timeLimit(Duration limit) {
            timeLimit = limit;
            return this;
        }

        /** Gives the logic of each room, as in {@code rooms(Arena::new)}. Without it, rooms only relay positions. */
        public Builder rooms(Game logic) {
            rooms = logic;
            return this;
        }

        /** Gives the logic of the lobby. Without it, anyone may create any room. */
        public Builder lobby(Game.LobbyFactory factory) {
            lobby = factory;
            return this;
        }

        /**
         * Runs a whole game with its own lobby, in place of {@link #rooms} and {@link #lobby}. A {@code LuaGame} starts
         * only once, so give each engine its own.
         */
        public Builder game(Game whole) {
            game = whole;
            return this;
        }

        /** Lets the game go on after an error in a hook, as a server does. Read them from {@link TestEngine#errors}. */
        public Builder allowErrors() {
            allowsErrors = true;
            return this;
        }

        /**
         * Starts the game and opens its lobby.
         *
         * @throws AssertionError if a setting is wrong, or the game fails to start
         */
        public TestEngine start() {
            if (game == null && rooms == null && lobby == null) {
                throw new IllegalStateException("call rooms(...), lobby(...) or game(...) before start()");
            }
            if (game != null && (rooms != null || lobby != null)) {
                throw new IllegalStateException("game(...) cannot be combined with rooms(...) or lobby(...)");
            }
            try {
                EngineSettings rules = engineSettings();
                Game whole = game != null ? game : rooms != null ? rooms : new Relay(rules.requireScript());
                MapCatalog catalog = MapCatalog.of(maps.values().toArray(LoadedMap[]::new));
                FakeTransport http = new FakeTransport(backend);
                TestDatabase db = Objects.requireNonNullElseGet(database, TestDatabase::new);
                Backends backends = new Backends(null, db.backend, http, secrets);
                return new TestEngine(
                        new ManualEngine(
                                lobby == null ? whole : whole.withLobby(lobby),
                                rules,
                                catalog,
                                startTime,
                                seed,
                                backends),
                        http,
                        db,
                        allowsErrors,
                        timeLimit);
            } catch (ConfigException | GameException e) {
                throw new AssertionError(e.getMessage(), e);
            }
        }

        private EngineSettings engineSettings() throws ConfigException {
            if (loaded != null && (file != null || !settings.isEmpty())) {
                throw new IllegalStateException("settingsAndMaps(...) cannot be combined with config(...) or set(...)");
            }
            EngineSettings given = (loaded != null
                            ? loaded
                            : SettingsLoader.load(file, settings).settings())
                    .engine();
            Duration deadline = Objects.requireNonNullElse(timeLimit, DEADLINE);
            return new EngineSettings(
                    given.limits(),
                    given.rooms(),
                    given.sync(),
                    given.outbound(),
                    given.requireScript(),
                    given.tickHz(),
                    settings.containsKey("runtime.deadline_ms") ? given.deadline() : deadline,
                    settings.containsKey("runtime.tick_deadline_ms") ? given.tickDeadline() : deadline);
        }

        private void addAll(MapCatalog catalog) {
            catalog.skipped().stream().findFirst().ifPresent(skipped -> {
                throw new IllegalArgumentException(skipped.path() + ": " + skipped.reason());
            });
            catalog.maps().forEach(map -> maps.put(map.name(), map));
        }
    }
}
