package citadel.server;

import citadel.engine.maps.MapCatalog;
import citadel.engine.room.Game;
import citadel.engine.room.GameException;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.extension.ClusterProvider;
import citadel.server.extension.Extension;
import citadel.server.extension.GameLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes a server, and starts it. Get one from {@link Citadel#builder}. It is not thread-safe. */
public final class CitadelBuilder {
    private final List<Extension> extensions = new ArrayList<>();
    private Settings settings = Settings.defaults();
    private Function<Settings, LiveCatalog> catalog = LiveCatalog::load;
    private GameLoader game = (all, maps, metrics, member) -> null;
    private @Nullable ClusterProvider cluster;

    CitadelBuilder() {}

    /** Uses settings that are already complete. */
    public CitadelBuilder settings(Settings complete) {
        settings = complete;
        return this;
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

    /** Runs a whole game: the logic of the lobby and of every room. */
    public CitadelBuilder game(Game whole) {
        return game((all, maps, metrics, member) -> whole);
    }

    /** Runs a game that can only be made once the maps are loaded, such as a Lua script. */
    public CitadelBuilder game(GameLoader loader) {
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
        return Credentials.problems(settings, clusterFor(settings));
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
        return RunningServer.start(
                new RunningServer.Plan(settings, catalog, game, clusterFor(settings), List.copyOf(extensions)));
    }

    private @Nullable ClusterProvider clusterFor(Settings all) throws ConfigException {
        if (all.cluster() != null && cluster == null) {
            throw new ConfigException("cluster.redis_url is set, but this server was built without a cluster; add the"
                    + " citadel-cluster jar and call with(new RedisCluster()), or unset the key");
        }
        return all.cluster() == null ? null : cluster;
    }
}
