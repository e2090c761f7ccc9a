package citadel.cli.run;

import citadel.cluster.redis.RedisTls;
import citadel.cluster.status.ClusterRoutes;
import citadel.console.api.CatalogRoutes;
import citadel.console.api.Pages;
import citadel.console.api.QueryRoutes;
import citadel.console.api.ServedMaps;
import citadel.console.api.ServerRoutes;
import citadel.console.studio.Studio;
import citadel.console.watch.RoomRoutes;
import citadel.engine.metrics.Metrics;
import citadel.server.auth.Authenticator;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.TlsFiles;
import citadel.server.config.Version;
import citadel.server.http.Health;
import citadel.server.http.HttpListener;
import citadel.server.http.Lane;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.metrics.ProcessMeters;
import citadel.server.net.Certificate;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is up before the maps are baked and stays up until the last room has ended: keys, meters and the HTTP port. */
public final class Gateway implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

    private final Metrics metrics = new Metrics();
    private final Router router = new Router();
    private final ServedMaps maps = new ServedMaps();
    private final Studio studio = new Studio(maps);
    private final RoomRoutes rooms;
    private final ClusterRoutes nodes;
    private final ServerRoutes serverRoutes;
    private final Authenticator authenticator;
    private final @Nullable Certificate webSocketCertificate;
    private final Health health;
    private final HttpListener http;
    private final ProcessMeters processMeters;

    /** Loads every key and certificate, and starts answering HTTP as a server that is starting. */
    public Gateway(Settings settings) throws ConfigException, IOException {
        webSocketCertificate = load(settings.transport().websocket().tls());
        health = new Health(settings.server().nodeId(), Version.current());
        router.add("GET", Health.PATH, Lane.LIGHT, health::answer)
                // HAProxy probes with OPTIONS unless it is told otherwise.
                .add("OPTIONS", Health.PATH, Lane.LIGHT, health::answer)
                .add(
                        "GET",
                        "/metrics",
                        Lane.LIGHT,
                        request -> Response.of(200, Metrics.CONTENT_TYPE, metrics.scrape()));
        serverRoutes = new ServerRoutes(settings.server().nodeId());
        serverRoutes.addTo(router);
        new Pages(serverRoutes::webSocket).addTo(router);
        new CatalogRoutes(maps).addTo(router);
        studio.addTo(router);
        new QueryRoutes(maps, metrics, System::nanoTime).addTo(router);
        rooms = new RoomRoutes(settings.server().nodeId());
        rooms.addTo(router);
        maps.includeRooms(rooms::mapOf);
        nodes = new ClusterRoutes(settings.server().nodeId(), health);
        nodes.addTo(router);
        authenticator = new Authenticator(settings.transport().auth().login(), metrics, InstantSource.system());
        try {
            http = new HttpListener(settings.http(), load(settings.http().tls()), router, metrics);
        } catch (ConfigException | IOException e) {
            authenticator.close();
            throw e;
        }
        processMeters = new ProcessMeters(metrics);
        warnOfClearTokens(settings);
    }

    /** The problems of the keys and certificates that a start would load. It opens no port, but does ask an issuer for its keys. */
    public static List<String> check(Settings settings) {
        List<String> problems = new ArrayList<>();
        List<Loading> loadings = List.of(
                () -> Authenticator.checkKeys(settings.transport().auth().login()),
                () -> load(settings.transport().websocket().tls()),
                () -> load(settings.http().tls()),
                () -> {
                    if (settings.cluster() != null) {
                        RedisTls.load(settings.cluster());
                    }
                });
        for (Loading loading : loadings) {
            try {
                loading.run();
            } catch (ConfigException e) {
                problems.addAll(e.problems());
            }
        }
        warnOfClearTokens(settings);
        return problems;
    }

    private interface Loading {
        void run() throws ConfigException;
    }

    private static @Nullable Certificate load(@Nullable TlsFiles files) throws ConfigException {
        return files == null ? null : Certificate.load(files);
    }

    private static void warnOfClearTokens(Settings settings) {
        Settings.WebSocket webSocket = settings.transport().websocket();
        if (settings.transport().auth().login().takesTokens()
                && webSocket.enabled()
                && webSocket.tls() == null
                && settings.limits().trustedProxies().isEmpty()
                && !webSocket.bind().getAddress().isLoopbackAddress()) {
            LOG.warn("login tokens cross the network in the clear; set transport.tls, or list the TLS proxy in"
                    + " limits.trusted_proxies");
        }
    }

    public Metrics metrics() {
        return metrics;
    }

    /** Lets the API answer, once the maps are loaded and the game's port, if there is one, is open. */
    void open(LiveCatalog catalog, @Nullable InetSocketAddress webSocket) {
        maps.open(catalog);
        studio.open(catalog);
        serverRoutes.open(
                webSocket == null ? null : new Pages.WebSocket(webSocket.getPort(), webSocketCertificate != null));
    }

    RoomRoutes rooms() {
        return rooms;
    }

    ClusterRoutes nodes() {
        return nodes;
    }

    List<String> routes() {
        return router.list();
    }

    List<Executor> httpThreads() {
        return http.threads();
    }

    InetSocketAddress httpAddress() {
        return http.address();
    }

    Authenticator authenticator() {
        return authenticator;
    }

    @Nullable
    Certificate webSocketCertificate() {
        return webSocketCertificate;
    }

    Health health() {
        return health;
    }

    @Override
    public void close() {
        studio.close();
        http.close();
        authenticator.close();
        processMeters.close();
    }
}
