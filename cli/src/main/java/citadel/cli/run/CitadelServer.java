package citadel.cli.run;

import citadel.cluster.Cluster;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.Game;
import citadel.engine.room.GameException;
import citadel.engine.room.Lobby;
import citadel.engine.room.RoomInspector;
import citadel.engine.room.RoomThreads;
import citadel.engine.room.Shutdown;
import citadel.engine.sim.Relay;
import citadel.engine.sim.WorldLimits;
import citadel.lua.LuaGame;
import citadel.server.auth.Authenticator;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.ClusterSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.http.Health;
import citadel.server.metrics.StallDetector;
import citadel.server.net.Certificate;
import citadel.server.net.Network;
import citadel.server.net.Traffic;
import citadel.server.net.Upgrade;
import citadel.server.net.WebSocketOptions;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running server: the lobby and its rooms, their threads, and the two listeners. */
public final class CitadelServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CitadelServer.class);
    /** Timers need ticks even when {@code on_tick} is off. */
    private static final int TIMER_ONLY_HZ = 20;

    private final Gateway gateway;
    private final LiveCatalog catalog;
    private final RoomThreads threads;
    private final Network network;
    private final Lobby lobby;
    private final Duration drainTime;
    private final @Nullable InetSocketAddress webSocketAddress;
    private final @Nullable LuaGame script;
    private final @Nullable Cluster cluster;
    private volatile boolean networkClosed;

    /** Opens a gateway and starts, for a caller whose maps are ready. */
    public static CitadelServer start(Settings settings, LiveCatalog catalog, PrintStream scriptOutput)
            throws ConfigException, GameException, IOException {
        Gateway gateway = new Gateway(settings);
        try {
            return start(gateway, settings, catalog, scriptOutput);
        } catch (GameException | IOException | RuntimeException e) {
            gateway.close();
            throw e;
        }
    }

    /**
     * Loads the script and lets players in. If this succeeds, closing the server closes the gateway.
     *
     * @param scriptOutput where the script's {@code print} goes
     * @throws GameException if the script fails to load
     * @throws IOException if an address or Redis cannot be used
     */
    public static CitadelServer start(Gateway gateway, Settings settings, LiveCatalog catalog, PrintStream scriptOutput)
            throws GameException, IOException {
        ClusterSettings shared = settings.cluster();
        Cluster cluster = shared == null ? null : new Cluster(settings, shared, catalog, gateway.metrics());
        try {
            LuaGame script = LuaGame.load(
                    settings, catalog, scriptOutput, System::nanoTime, cluster == null ? null : cluster.store());
            return start(gateway, settings, catalog, script, cluster);
        } catch (GameException | IOException | RuntimeException e) {
            if (cluster != null) {
                cluster.close();
            }
            throw e;
        }
    }

    private static CitadelServer start(
            Gateway gateway,
            Settings settings,
            LiveCatalog catalog,
            @Nullable LuaGame script,
            @Nullable Cluster cluster)
            throws GameException, IOException {
        if (script != null) {
            script.bindTo(gateway.metrics());
        }
        RoomThreads threads = new RoomThreads();
        Network network = new Network("net", (Runtime.getRuntime().availableProcessors() + 1) / 2);
        try {
            return new CitadelServer(settings, catalog, cluster, gateway, script, threads, network);
        } catch (GameException | IOException | RuntimeException e) {
            network.close();
            threads.close();
            throw e;
        }
    }

    private CitadelServer(
            Settings settings,
            LiveCatalog catalog,
            @Nullable Cluster cluster,
            Gateway gateway,
            @Nullable LuaGame script,
            RoomThreads threads,
            Network network)
            throws GameException, IOException {
        Metrics metrics = gateway.metrics();
        this.cluster = cluster;
        this.gateway = gateway;
        this.catalog = catalog;
        this.script = script;
        this.threads = threads;
        this.network = network;
        Game game = script != null ? script : relay(settings, catalog, metrics);
        if (cluster == null) {
            lobby = Lobby.open(game, threads.lanes(), System::nanoTime, settings.engine(), metrics);
        } else {
            lobby = Lobby.open(
                    game, threads.lanes(), System::nanoTime, settings.engine(), metrics, cluster.registrar());
            cluster.open(lobby);
            gateway.health().watchLease(cluster::admits);
        }
        drainTime = settings.rooms().drain();
        Certificate certificate = gateway.webSocketCertificate();
        if (certificate != null) {
            network.secure(certificate, settings.transport().auth().handshakeTimeout(), metrics);
        }
        Traffic traffic = new Traffic(settings.limits(), metrics);
        webSocketAddress = settings.transport().websocket().enabled()
                ? listen(network, settings.transport(), lobby, gateway.authenticator(), traffic)
                : null;
        catalog.start(metrics);
        if (script != null) {
            script.watch(settings.reload());
        }
        int tickHz = settings.runtime().tickHz();
        threads.startTicking(
                lobby,
                Duration.ofSeconds(1).dividedBy(tickHz > 0 ? tickHz : TIMER_ONLY_HZ),
                settings.transport().transformSync().snapshotPeriod());
        watchHealth(traffic, script == null && settings.runtime().requireScript());
        gateway.rooms().open(new RoomInspector(lobby), game, catalog);
        if (cluster == null) {
            gateway.nodes().openAlone(new RoomInspector(lobby));
        } else {
            cluster.status().open(lobby, gateway.nodes(), gateway.rooms());
        }
        gateway.open(catalog, webSocketAddress);
        gateway.health().set(Health.State.READY);
    }

    private void watchHealth(Traffic traffic, boolean lacksScript) {
        StallDetector stalls =
                StallDetector.ofThreadsAndCollector(Stream.concat(network.loops().stream(), lobby.joinQueues().stream())
                        .toList());
        threads.repeat(lobby, Duration.ofSeconds(1), stalls::probe);
        Health health = gateway.health();
        health.unreadyWhile("stalled", stalls::isStalled);
        health.unreadyWhile("full", () -> traffic.isFull() || lobby.isFull());
        health.unreadyWhile("no_login_keys", gateway.authenticator()::admitsNobody);
        health.unreadyWhile("no_script", () -> lacksScript);
    }

    /** The threads of both ports. They run no game code, and are not replaced if they die. */
    public List<Executor> networkThreads() {
        return Stream.concat(network.loops().stream(), gateway.httpThreads().stream())
                .toList();
    }

    /** Whether {@link #close} has ended those threads. It may still wait for Redis after that. */
    public boolean isNetworkClosed() {
        return networkClosed;
    }

    public InetSocketAddress httpAddress() {
        return gateway.httpAddress();
    }

    /** Null if the WebSocket transport is off. */
    public @Nullable InetSocketAddress webSocketAddress() {
        return webSocketAddress;
    }

    public LiveCatalog catalog() {
        return catalog;
    }

    public Metrics metrics() {
        return gateway.metrics();
    }

    public boolean hasScript() {
        return script != null;
    }

    /** This node's place in its cluster, in words. Null for a single node. */
    public @Nullable String describeCluster() {
        return cluster == null ? null : cluster.describe();
    }

    /** From any thread: makes {@link #close} give running rooms no more time. */
    public void skipDrain() {
        var unused = CompletableFuture.allOf(lobby.drain(Duration.ZERO), lobby.drainForwarded(Duration.ZERO));
    }

    /**
     * Lets rooms run for {@code server.drain_ms} or {@code cluster.drain_ms}, and then ends them and every connection,
     * with their hooks. Call it once.
     *
     * @throws citadel.cluster.LostWritesException once all is closed, if Redis lacks writes to the store
     */
    @Override
    public void close() {
        gateway.health().set(Health.State.DRAINING);
        catalog.close();
        if (script != null) {
            script.stopWatching();
        }
        // The port stays open meanwhile, for members who come back.
        if (cluster == null) {
            Shutdown.drain(lobby, drainTime);
        } else {
            Shutdown.drain(lobby, cluster.drain());
            Shutdown.drainForwarded(lobby, drainTime);
        }
        network.stopListening();
        Shutdown.finish(lobby);
        network.close();
        networkClosed = true;
        if (cluster != null) {
            cluster.close();
        }
        threads.close();
        if (script != null) {
            script.logRepeatedErrors();
        }
        gateway.close();
        if (cluster != null) {
            cluster.requireStoreSaved();
        }
    }

    private static Game relay(Settings settings, LiveCatalog catalog, Metrics metrics) {
        if (settings.runtime().requireScript()) {
            LOG.warn("runtime.require_script is set and there is no main.lua, so every room will be refused");
        }
        WorldLimits.KEYS.forEach(metrics::refusals);
        return new Relay(
                settings.engine(),
                catalog,
                System::nanoTime,
                key -> metrics.refusals(key).increment());
    }

    private static InetSocketAddress listen(
            Network network, Settings.Transport transport, Lobby lobby, Authenticator authenticator, Traffic traffic)
            throws IOException {
        Settings.WebSocket webSocket = transport.websocket();
        WebSocketOptions options = new WebSocketOptions(
                transport.auth().handshakeTimeout(),
                webSocket.heartbeatInterval(),
                webSocket.heartbeatTimeout(),
                webSocket.outboundQueueCapacity(),
                authenticator,
                traffic);
        return network.listen(
                webSocket.bind(),
                "--ws-bind or transport.websocket.bind",
                pipeline -> Upgrade.install(pipeline, lobby, options));
    }
}
