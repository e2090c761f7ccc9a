package citadel.server.run;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.WebResponse;
import citadel.engine.db.DatabaseBackend;
import citadel.engine.logic.Backends;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.Relay;
import citadel.engine.metrics.Metrics;
import citadel.engine.outbound.HttpTransport;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.scheduler.RoomThreads;
import citadel.server.auth.Authenticator;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.Version;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.ClusterProvider;
import citadel.server.extension.Extension;
import citadel.server.extension.ServerContext;
import citadel.server.http.Endpoint;
import citadel.server.http.Health;
import citadel.server.http.HttpListener;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import citadel.server.metrics.ProcessMeters;
import citadel.server.metrics.StallDetector;
import citadel.server.net.Network;
import citadel.server.net.SharedTransport;
import citadel.server.net.TlsCertificate;
import citadel.server.net.UpgradeHandler;
import citadel.server.net.WebSocketOptions;
import citadel.server.outbound.JdkTransport;
import citadel.server.outbound.SecretLoader;
import citadel.server.storage.SqlDatabase;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Starts the parts of a server in order, and stops them in the reverse order. */
public final class RunningServer implements AutoCloseable {
    /** Makes the game, once the maps have loaded. */
    public interface GameLoader {
        /** Returns null if there is no game, so that rooms only relay positions. */
        @Nullable
        Game load(Settings settings) throws GameException;

        /** What takes the place of the lobby of the game or of the relay, or null. */
        default Game.@Nullable LobbyFactory lobby() {
            return null;
        }
    }

    /**
     * What a server is made from.
     *
     * @param maps runs while HTTP answers "starting". The server closes its result.
     * @param cluster used only if the settings name a Redis
     */
    public record Plan(
            Settings settings,
            Metrics metrics,
            Supplier<LiveCatalog> maps,
            GameLoader game,
            @Nullable ClusterProvider cluster,
            List<Extension> extensions) {}

    private final Metrics metrics;
    private final Settings settings;
    private final Resources resources;
    private final Authenticator authenticator;
    private final HttpListener http;
    private final LiveCatalog maps;
    private final @Nullable ClusterMember cluster;
    private final boolean hasGame;
    private final RoomManager rooms;
    private final SharedTransport traffic;
    private final StallDetector stalls;
    private final ServerContext context;
    private volatile List<Executor> networkThreads;
    private volatile boolean draining;

    /** Returns when players can connect. If it fails, nothing stays open. */
    public static RunningServer start(Plan plan) throws ConfigException, GameException, IOException {
        Resources resources = new Resources();
        try {
            return new RunningServer(plan, resources);
        } catch (Throwable failure) {
            try (resources) {
                throw failure;
            }
        }
    }

    private RunningServer(Plan plan, Resources resources) throws ConfigException, GameException, IOException {
        this.resources = resources;
        settings = plan.settings();
        metrics = plan.metrics();
        ClusterProvider provider = settings.cluster() == null ? null : plan.cluster();
        if (settings.cluster() != null && provider == null) {
            throw new ConfigException("cluster.redis_url is set, but this server was built without a cluster; add the"
                    + " citadel-cluster jar and call with(new RedisCluster()), or unset the key");
        }
        resources.add(keepJvmAlive());

        // Keys and HTTP come first, so that a bad key is found at once and /health answers while the maps bake.
        Map<String, String> secrets = SecretLoader.load(settings.engine().outbound(), System.getenv());
        TlsCertificate certificate =
                Credentials.certificate(settings.transport().websocket().tls());
        authenticator =
                resources.add(new Authenticator(settings.transport().auth().login(), metrics, InstantSource.system()));
        resources.add(new ProcessMeters(metrics));
        Router starting = addOwnRoutes(Router.whileStarting(), () -> Health.State.STARTING);
        plan.extensions().forEach(extension -> extension.whileStarting(starting));
        http = resources.add(new HttpListener(
                settings.http(), Credentials.certificate(settings.http().tls()), starting, metrics));
        Credentials.warnOfClearTokens(settings);
        // Extensions start last, but stop only after the rooms have.
        Resources extensions = resources.add(new Resources());

        maps = resources.add(plan.maps().get());
        RoomThreads threads = resources.add(new RoomThreads());
        cluster = provider == null ? null : resources.add(provider.join(settings, maps, metrics));
        DatabaseBackend database = cluster != null && settings.storage().url() == null
                ? SqlDatabase.forClusterWithoutUrl()
                : resources.add(new SqlDatabase(settings.storage(), metrics));
        Game loaded = plan.game().load(settings);
        hasGame = loaded != null;
        Game logic = loaded != null ? loaded : relay();
        Game.LobbyFactory lobby = plan.game().lobby();
        GameHost game = resources.add(GameHost.start(
                lobby == null ? logic : logic.withLobby(lobby),
                settings.engine(),
                maps,
                System::nanoTime,
                metrics,
                new Backends(cluster == null ? null : cluster.store(), database, httpTransport(), secrets)));

        Network network = resources.add(new Network(
                "net",
                (Runtime.getRuntime().availableProcessors() + 1) / 2,
                certificate,
                settings.transport().auth().handshakeTimeout(),
                metrics));
        networkThreads =
                Stream.concat(network.loops().stream(), http.threads().stream()).toList();
        Topology topology = cluster == null ? Topology.singleNode() : cluster.topology();
        rooms = new RoomManager(game, threads.lanes(), System::nanoTime, settings.engine(), metrics, topology);
        resources.add(() -> {
            network.stopListening();
            rooms.shutdown().awaitStop();
            networkThreads = List.of();
        });
        if (cluster != null) {
            cluster.serve(rooms);
        }
        traffic = new SharedTransport(settings.network(), metrics);
        InetSocketAddress webSocket = listen(network);
        maps.start(metrics);
        rooms.startTicking(
                threads,
                settings.engine().tickPeriod(),
                settings.engine().sync().snapshotPeriod());
        stalls =
                StallDetector.ofThreadsAndCollector(Stream.concat(network.loops().stream(), rooms.joinQueues().stream())
                        .toList());
        threads.repeat(Duration.ofSeconds(1), Duration.ofSeconds(1), rooms.errors(), stalls::probe);

        context = new ServerContext(settings, metrics, maps, rooms, game, cluster, webSocket, () -> draining);
        Router ready = addOwnRoutes(new Router(), this::health);
        for (Extension extension : plan.extensions()) {
            extensions.add(extension.start(context, ready));
        }
        http.replaceRouter(ready);
    }

    /** Every other thread of the server is a daemon, so that one which is stuck in game code cannot keep the JVM up. */
    private static AutoCloseable keepJvmAlive() {
        Semaphore closed = new Semaphore(0);
        Thread thread = new Thread(closed::acquireUninterruptibly, "citadel-keep-alive");
        thread.setDaemon(false);
        thread.start();
        return closed::release;
    }

    private Router addOwnRoutes(Router router, Supplier<Health.State> state) {
        return new Health(settings.server().nodeId(), Version.current(), state)
                .addTo(router)
                .add(
                        Endpoint.of("GET /metrics", "getMetrics", "Gives the server's metrics.")
                                .sends(Metrics.CONTENT_TYPE, "The text format of Prometheus."),
                        Workload.LIGHT,
                        request -> Response.of(200, Metrics.CONTENT_TYPE, metrics.scrape()));
    }

    private Health.State health() {
        if (draining) {
            return Health.State.DRAINING;
        } else if (traffic.isFull() || rooms.isFull()) {
            return Health.State.FULL;
        } else if (authenticator.admitsNobody()) {
            return Health.State.NO_LOGIN_KEYS;
        } else if (!hasGame && settings.engine().requireScript()) {
            return Health.State.NO_SCRIPT;
        } else if (stalls.isStalled()) {
            return Health.State.STALLED;
        }
        return cluster == null || cluster.holdsLease() ? Health.State.READY : Health.State.CUT_OFF;
    }

    /** A server that may call no URL does not need the java.net.http module, which a slim Java lacks. */
    private HttpTransport httpTransport() {
        return settings.engine().outbound().allowed().isEmpty()
                ? HttpTransport.OFFLINE
                : new JdkTransport(WebResponse.MAX_BODY_BYTES);
    }

    private Game relay() {
        if (settings.engine().requireScript()) {
            LoggerFactory.getLogger(RunningServer.class)
                    .warn("runtime.require_script is set and there is no main.lua, so every room will be refused");
        }
        return new Relay(settings.engine().requireScript());
    }

    private @Nullable InetSocketAddress listen(Network network) throws IOException {
        Settings.WebSocket webSocket = settings.transport().websocket();
        if (!webSocket.enabled()) {
            return null;
        }
        WebSocketOptions options = new WebSocketOptions(settings.transport(), authenticator, traffic);
        return network.listen(
                webSocket.bind(),
                "--ws-bind or transport.websocket.bind",
                pipeline -> UpgradeHandler.install(pipeline, rooms, options));
    }

    public InetSocketAddress httpAddress() {
        return http.address();
    }

    /** False if rooms only relay. */
    public boolean hasGame() {
        return hasGame;
    }

    public ServerContext context() {
        return context;
    }

    /**
     * The threads of both ports, for a watchdog to probe. They run no game code, and are not replaced if they die. The
     * list is empty once {@link #close} is about to end them. This method allocates nothing.
     */
    public List<Executor> networkThreads() {
        return networkThreads;
    }

    /** Makes {@link #close} give running rooms no more time. Safe on any thread. */
    public void skipDrain() {
        var unused = CompletableFuture.allOf(
                rooms.shutdown().drain(Duration.ZERO), rooms.shutdown().drainForwarded(Duration.ZERO));
    }

    @Override
    public synchronized void close() {
        if (draining) {
            return;
        }
        draining = true;
        try (resources) {
            maps.close();
            // The port stays open meanwhile, so that players who lose their connection can resume.
            Duration drainTime = settings.server().drain();
            if (cluster == null) {
                rooms.shutdown().drain(drainTime).join();
            } else {
                rooms.shutdown().drain(cluster.drain()).join();
                rooms.shutdown().drainForwarded(drainTime).join();
            }
        }
    }
}
