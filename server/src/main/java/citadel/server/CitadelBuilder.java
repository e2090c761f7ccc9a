package citadel.server;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.engine.logic.Relay;
import citadel.engine.maps.MapCatalog;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.SettingsLoader;
import citadel.server.extension.ClusterProvider;
import citadel.server.extension.Extension;
import citadel.server.extension.GameLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Describes a server, and starts it. Get one from {@link Citadel#builder}. It is not thread-safe, but it can start any
 * number of servers.
 *
 * <p>Settings have the keys and defaults of {@code citadel.toml}, with three differences from {@code citadel serve}. No
 * file or environment variable is read unless you name it. The default folders are not used, so there are no maps
 * without {@link #maps(Path)} and no cache without {@link #cache}. And {@code [logging]} has no effect, because you
 * configure SLF4J yourself.
 */
public final class CitadelBuilder {
    private static final String MAPS_DIR = "runtime.maps_dir";
    private static final String CACHE_DIR = "runtime.cache_dir";

    private final Map<String, Object> overrides = new LinkedHashMap<>();
    private final List<Extension> extensions = new ArrayList<>();
    private @Nullable Path file;
    private @Nullable Settings complete;
    private @Nullable Function<Settings, LiveCatalog> catalog;
    private @Nullable GameLoader game;
    private @Nullable LogicFactory<Room, RoomLogic> rooms;
    private @Nullable LogicFactory<Lobby, LobbyLogic> lobby;
    private @Nullable ClusterProvider cluster;

    /**
     * Makes the logic of a room or of the lobby.
     *
     * @param <S> the room or the lobby
     * @param <L> its logic
     */
    @FunctionalInterface
    public interface LogicFactory<S, L> {
        L create(S scope) throws GameException;
    }

    CitadelBuilder() {}

    /**
     * Sets what makes the logic of each new room. Without it, rooms only relay positions between their players.
     *
     * @param factory runs on the new room's thread, and for several rooms at once. If it throws, only that room is
     *     refused.
     */
    public CitadelBuilder rooms(LogicFactory<Room, RoomLogic> factory) {
        rooms = factory;
        return this;
    }

    /**
     * Sets what makes the logic of the lobby, which holds the players who are in no room and configures new rooms.
     *
     * @param factory runs once, during {@link #start}
     */
    public CitadelBuilder lobby(LogicFactory<Lobby, LobbyLogic> factory) {
        lobby = factory;
        return this;
    }

    /** Reads settings from a {@code citadel.toml} at the start. Relative paths in it start at the working folder. */
    public CitadelBuilder config(Path citadelToml) {
        file = citadelToml;
        return this;
    }

    /**
     * Sets one key, as in {@code set("limits.rooms", 100)}. It wins over the {@linkplain #config file}. An unknown key or
     * a bad value makes {@link #start} fail.
     *
     * @param value a String, Boolean, Number or Path, or a List of strings
     */
    public CitadelBuilder set(String key, Object value) {
        overrides.put(key, value instanceof Path path ? path.toString() : value);
        return this;
    }

    /**
     * Uses settings that are already loaded, including their folders for maps and the cache. They cannot be combined
     * with {@link #config}, {@link #set} or the methods that set a key.
     */
    public CitadelBuilder settings(Settings loaded) {
        complete = loaded;
        return this;
    }

    /**
     * Takes players on this port of 127.0.0.1, or on a free one if it is 0. The default is 7352. To accept other
     * machines, set {@code transport.websocket.bind} instead.
     */
    public CitadelBuilder webSocketPort(int port) {
        return set("transport.websocket.bind", "127.0.0.1:" + port);
    }

    /**
     * Serves HTTP on this port of 127.0.0.1, or on a free one if it is 0. The default is 7350. To accept other machines,
     * set {@code http.bind} instead.
     */
    public CitadelBuilder httpPort(int port) {
        return set("http.bind", "127.0.0.1:" + port);
    }

    /**
     * Serves the levels in a folder, and reloads those that change unless {@code reload.maps} is false. A level that
     * fails to load is skipped with a warning. Nothing is ever written to the folder.
     */
    public CitadelBuilder maps(Path folder) {
        catalog = null;
        return set(MAPS_DIR, folder);
    }

    /** Keeps baked navmeshes in this folder, which makes later starts faster. The folder is created when needed. */
    public CitadelBuilder cache(Path folder) {
        return set(CACHE_DIR, folder);
    }

    /** Serves maps that are already in memory, in place of a folder. */
    public CitadelBuilder maps(MapCatalog loaded) {
        return catalog(unused -> LiveCatalog.of(loaded));
    }

    /** Replaces the loading of the maps. The function runs while HTTP answers "starting". The server closes its result. */
    public CitadelBuilder catalog(Function<Settings, LiveCatalog> loader) {
        catalog = loader;
        return this;
    }

    /** Runs a whole game, such as a {@code LuaGame}. It cannot be combined with {@link #rooms} or {@link #lobby}. */
    public CitadelBuilder game(Game whole) {
        return loadGame(settings -> whole);
    }

    /** Runs a game that can only be made once the settings are known, such as a Lua script. */
    public CitadelBuilder loadGame(GameLoader loader) {
        game = loader;
        return this;
    }

    /** Adds an extension, as in {@code with(new Console())}. Extensions start in this order, and close in reverse. */
    public CitadelBuilder with(Extension extension) {
        extensions.add(extension);
        return this;
    }

    /**
     * Lets the server join a cluster, as in {@code with(new RedisCluster())}. It joins only if {@code cluster.redis_url}
     * is set.
     */
    public CitadelBuilder with(ClusterProvider provider) {
        cluster = provider;
        return this;
    }

    /**
     * Loads the keys and certificates that {@link #start} would load, and returns a line for each problem with them. It
     * opens no port, but it does fetch the keys of a token issuer.
     *
     * @throws ConfigException if the settings themselves are wrong
     */
    public List<String> checkKeys() throws ConfigException {
        RunningServer.Plan plan = plan();
        return Credentials.problems(plan.settings(), plan.cluster());
    }

    /**
     * Loads the maps and the game, opens the ports, and returns when players can connect. Maps that have no cached
     * navmesh are baked first, and {@code /health} answers "starting" meanwhile. If the start fails, nothing stays open.
     *
     * @throws ConfigException if a setting, a key or a certificate is wrong
     * @throws GameException if the game or its lobby fails to load
     * @throws IOException if an address or Redis cannot be used
     */
    public Citadel start() throws ConfigException, GameException, IOException {
        return RunningServer.start(plan());
    }

    private RunningServer.Plan plan() throws ConfigException {
        if (complete != null && (file != null || !overrides.isEmpty())) {
            throw new IllegalStateException("settings(...) cannot be combined with config(...) or single keys");
        }
        SettingsLoader.Loaded loaded = complete != null
                ? new SettingsLoader.Loaded(complete, Set.of(MAPS_DIR, CACHE_DIR))
                : SettingsLoader.load(file, overrides);
        boolean clustered = loaded.settings().cluster() != null;
        if (clustered && cluster == null) {
            throw new ConfigException("cluster.redis_url is set, but this server was built without a cluster; add the"
                    + " citadel-cluster jar and call with(new RedisCluster()), or unset the key");
        }
        return new RunningServer.Plan(
                loaded.settings(),
                catalog != null ? catalog : settings -> loadMaps(settings, loaded.givenKeys()),
                gameLoader(),
                clustered ? cluster : null,
                List.copyOf(extensions));
    }

    private GameLoader gameLoader() {
        if (rooms == null && lobby == null) {
            return game != null ? game : settings -> null;
        }
        if (game != null) {
            throw new IllegalStateException("game(...) cannot be combined with rooms(...) or lobby(...)");
        }
        Game roomsOnly = rooms != null ? rooms::create : new Relay(false);
        Game whole = lobby == null ? roomsOnly : new WithLobby(roomsOnly, lobby);
        return settings -> whole;
    }

    private record WithLobby(Game rooms, LogicFactory<Lobby, LobbyLogic> lobbies) implements Game {
        @Override
        public void start(Context context) throws GameException {
            rooms.start(context);
        }

        @Override
        public LobbyLogic openLobby(Lobby lobby) throws GameException {
            return lobbies.create(lobby);
        }

        @Override
        public RoomLogic openRoom(Room room) throws GameException {
            return rooms.openRoom(room);
        }
    }

    private static LiveCatalog loadMaps(Settings settings, Set<String> givenKeys) {
        Path cache = givenKeys.contains(CACHE_DIR) ? settings.runtime().cacheDir() : null;
        return givenKeys.contains(MAPS_DIR)
                ? LiveCatalog.load(settings, cache, System::nanoTime)
                : LiveCatalog.of(MapCatalog.of());
    }
}
