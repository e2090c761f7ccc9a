package citadel.server;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.SettingsLoader;
import citadel.server.extension.ClusterProvider;
import citadel.server.extension.Extension;
import citadel.server.run.RunningServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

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
    private static final Logger LOG = LoggerFactory.getLogger(Citadel.class);
    private static final String MAPS_DIR = "runtime.maps_dir";
    private static final String CACHE_DIR = "runtime.cache_dir";

    private final Map<String, Object> overrides = new LinkedHashMap<>();
    private final List<Extension> extensions = new ArrayList<>();
    private @Nullable Path file;
    private @Nullable Game game;
    private @Nullable Game rooms;
    private Game.@Nullable LobbyFactory lobby;
    private @Nullable ClusterProvider cluster;

    CitadelBuilder() {}

    /**
     * Sets what makes the logic of each new room. Without it, rooms only relay positions between their players.
     *
     * @param factory runs on the new room's thread, and for several rooms at once. If it throws, only that room is
     *     refused.
     */
    public CitadelBuilder rooms(Game factory) {
        rooms = factory;
        return this;
    }

    /**
     * Sets what makes the logic of the lobby, which holds the players who are in no room and configures new rooms.
     *
     * @param factory runs once, during {@link #start}
     */
    public CitadelBuilder lobby(Game.LobbyFactory factory) {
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
     * Serves the levels in a folder, and reloads those that change unless {@code runtime.reload_maps} is false. A level that
     * fails to load is skipped with a warning. Nothing is ever written to the folder.
     */
    public CitadelBuilder maps(Path folder) {

        return set(MAPS_DIR, folder);
    }

    /** Keeps baked navmeshes in this folder, which makes later starts faster. The folder is created when needed. */
    public CitadelBuilder cache(Path folder) {
        return set(CACHE_DIR, folder);
    }

    /** Runs a whole game, such as a {@code LuaGame}. It cannot be combined with {@link #rooms} or {@link #lobby}. */
    public CitadelBuilder game(Game whole) {
        game = whole;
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
     * Loads the maps and the game, opens the ports, and returns when players can connect. Maps that have no cached
     * navmesh are baked first, and {@code /health} answers "starting" meanwhile. If the start fails, nothing stays open.
     *
     * @throws ConfigException if a setting, a key or a certificate is wrong, or the maps folder does not exist
     * @throws GameException if the game or its lobby fails to load
     * @throws IOException if an address or Redis cannot be used
     */
    public Citadel start() throws ConfigException, GameException, IOException {
        RunningServer.GameLoader whole = wholeGame();
        SettingsLoader.Loaded loaded = SettingsLoader.load(file, overrides);
        loaded.logWarnings();
        Path maps = loaded.settings().runtime().mapsDir();
        if (loaded.givenKeys().contains(MAPS_DIR) && !Files.isDirectory(maps)) {
            // Otherwise every room would play with no walls.
            throw new ConfigException(
                    "the maps folder " + maps.toAbsolutePath() + " does not exist, or is not a folder");
        }
        Citadel server = new Citadel(RunningServer.start(new RunningServer.Plan(
                loaded.settings(), new Metrics(), () -> loadMaps(loaded), whole, cluster, List.copyOf(extensions))));
        LOG.atInfo()
                .addKeyValue("websocket", server.webSocketAddress())
                .addKeyValue("http", server.httpAddress())
                .log("listening");
        return server;
    }

    private RunningServer.GameLoader wholeGame() {
        if (game != null && (rooms != null || lobby != null)) {
            throw new IllegalStateException("game(...) cannot be combined with rooms(...) or lobby(...)");
        }
        return new RunningServer.GameLoader() {
            @Override
            public @Nullable Game load(Settings settings) {
                return game != null ? game : rooms;
            }

            @Override
            public Game.@Nullable LobbyFactory lobby() {
                return lobby;
            }
        };
    }

    private static LiveCatalog loadMaps(SettingsLoader.Loaded loaded) {
        Settings settings = loaded.settings();
        Path cache = loaded.givenKeys().contains(CACHE_DIR) ? settings.runtime().cacheDir() : null;
        return loaded.givenKeys().contains(MAPS_DIR)
                ? LiveCatalog.load(settings, cache, System::nanoTime)
                : LiveCatalog.of(MapCatalog.of());
    }
}
