package citadel.testkit;

import citadel.api.Game;
import citadel.api.GameException;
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
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes a {@link TestEngine}. Maps are loaded once, so keep the builder to start an engine for each test. */
public final class TestEngineBuilder {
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
    private Instant startTime = TestEngine.START_TIME;
    private long seed;
    private @Nullable Game rooms;
    private @Nullable Game game;
    private Game.@Nullable LobbyFactory lobby;
    private boolean allowsErrors;

    TestEngineBuilder() {}

    /** A builder with the same maps and settings, for a test that changes a builder which other tests share. */
    public TestEngineBuilder copy() {
        TestEngineBuilder copy = new TestEngineBuilder();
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
    public TestEngineBuilder maps(Path folder) {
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
    public TestEngineBuilder settingsAndMaps(Settings server) {
        addAll(CatalogLoader.load(server.runtime()));
        loaded = server;
        return this;
    }

    /** Bakes a map that the test has made or cooked, and adds it under its own name. */
    public TestEngineBuilder map(GameMap map) throws MapException {
        return map(map.name(), Level.bake(map));
    }

    /** Adds a level that is already baked. */
    public TestEngineBuilder map(String name, Level level) {
        maps.put(name, new LoadedMap(name, level));
        return this;
    }

    /** Reads the settings from a {@code citadel.toml}. Its folders, addresses and deadlines are not used. */
    public TestEngineBuilder config(Path citadelToml) {
        file = citadelToml;
        return this;
    }

    /** Sets one key of {@code citadel.toml}, as in {@code set("runtime.tick_hz", 30)}. */
    public TestEngineBuilder set(String key, Object value) {
        settings.put(key, value);
        return this;
    }

    /** Gives what answers the HTTP requests that {@code runtime.http_allow} allows. Without it, they all fail. */
    public TestEngineBuilder backend(FakeBackend fake) {
        backend = fake;
        return this;
    }

    /** Gives the game a database that the test has filled, or that an earlier engine has written. */
    public TestEngineBuilder db(TestDatabase kept) {
        database = kept;
        return this;
    }

    /** Sets a secret. One that only the settings list is {@code "test-"} and its name: no real secret is read. */
    public TestEngineBuilder secret(String name, String value) {
        secrets.put(name, value);
        return this;
    }

    /** Sets the seed of all the game's random numbers, which is 0 by default. */
    public TestEngineBuilder seed(long value) {
        seed = value;
        return this;
    }

    /** Sets the date and time at which the game begins. */
    public TestEngineBuilder startTime(Instant time) {
        startTime = time;
        return this;
    }

    /**
     * Makes every call fail once the engine is that old in real time, so that a test which would never end does.
     * It is also the deadline of each hook.
     */
    public TestEngineBuilder timeLimit(Duration limit) {
        timeLimit = limit;
        return this;
    }

    /** Gives the logic of each room, as in {@code rooms(Arena::new)}. Without it, rooms only relay positions. */
    public TestEngineBuilder rooms(Game logic) {
        rooms = logic;
        return this;
    }

    /** Gives the logic of the lobby. Without it, anyone may create any room. */
    public TestEngineBuilder lobby(Game.LobbyFactory factory) {
        lobby = factory;
        return this;
    }

    /**
     * Runs a whole game with its own lobby, in place of {@link #rooms} and {@link #lobby}. A {@code LuaGame} starts
     * only once, so give each engine its own.
     */
    public TestEngineBuilder game(Game whole) {
        game = whole;
        return this;
    }

    /** Lets the game go on after an error in a hook, as a server does. Read them from {@link TestEngine#errors}. */
    public TestEngineBuilder allowErrors() {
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
                            lobby == null ? whole : whole.withLobby(lobby), rules, catalog, startTime, seed, backends),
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
        EngineSettings given =
                (loaded != null ? loaded : SettingsLoader.load(file, settings).settings()).engine();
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
