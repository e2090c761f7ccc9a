package citadel.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.api.GameException;
import citadel.api.LobbyLogic;
import citadel.api.Player;
import citadel.api.RoomLogic;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.fixtures.Corpus;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.extension.Extension;
import citadel.server.extension.ServerContext;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.run.RunningServer;
import citadel.testing.Kinds;
import citadel.testing.Page;
import citadel.testing.RawClient;
import citadel.testing.RawHttp;
import citadel.testing.Wire;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CitadelTest {
    private final byte[] held = new byte[32 << 20];
    private final List<String> events = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void withNoExtensionsItServesOnlyHealthAndMetricsOnLoopback() throws Exception {
        try (Citadel server = onFreePorts().start()) {
            assertThat(server.httpAddress().getAddress().isLoopbackAddress()).isTrue();
            assertThat(server.webSocketAddress().getAddress().isLoopbackAddress())
                    .isTrue();
            assertThat(get(server, "/health")).startsWith("HTTP/1.1 200").contains("\"state\":\"ready\"");
            assertThat(get(server, "/metrics")).contains("\ncitadel_maps 0");
            assertThat(get(server, "/")).startsWith("HTTP/1.1 404");
            assertThat(get(server, "/v1/maps")).startsWith("HTTP/1.1 404").doesNotContain("openapi");
            assertThat(RawHttp.get(server.httpAddress().getPort(), "/metrics", "Origin: https://example.com"))
                    .startsWith("HTTP/1.1 403");
            assertThat(RawHttp.get(server.webSocketAddress().getPort(), "/")).startsWith("HTTP/1.1 426");
        }
    }

    @Test
    void aGameInJavaHasItsLobbyAndRoomsAndSeesThemEndAtTheClose() throws Exception {
        BlockingQueue<String> calls = new LinkedBlockingQueue<>();
        CitadelBuilder builder = onFreePorts()
                .set("server.drain_ms", 0)
                .lobby(lobby -> new LobbyLogic() {
                    @Override
                    public void onConnect(Player player) {
                        calls.add("connect");
                    }
                })
                .rooms(room -> new RoomLogic() {
                    @Override
                    public void onMessage(Player sender, int kind, byte[] body) {
                        calls.add(kind + " " + new String(body, UTF_8));
                    }

                    @Override
                    public void close() {
                        calls.add("close");
                    }
                });

        try (Citadel server = builder.start();
                RawClient client = new RawClient(server.webSocketAddress()).enter("arena")) {
            client.send(RawClient.BINARY, Wire.frame(200, "hello"));
            await().until(() -> calls.size() == 2);
        }

        assertThat(calls).containsExactly("connect", "200 hello", "close");
    }

    @Test
    void withOnlyALobbyRoomsStillRelay() throws Exception {
        try (Citadel server = onFreePorts()
                        .set("server.drain_ms", 0)
                        .lobby(lobby -> new LobbyLogic() {})
                        .start();
                RawClient first = new RawClient(server.webSocketAddress()).enter("arena");
                RawClient second = new RawClient(server.webSocketAddress()).enter("arena")) {
            first.send(RawClient.BINARY, Wire.frame(Kinds.POSITION, "here"));

            assertThat(second.next().kind()).isEqualTo(Kinds.PEER_POSITION);
        }
    }

    @Test
    void aLobbyIsNotTheScriptThatRoomsRequire() throws Exception {
        try (Citadel server = onFreePorts()
                        .set("runtime.require_script", true)
                        .lobby(lobby -> new LobbyLogic() {})
                        .start();
                RawClient client = new RawClient(server.webSocketAddress())) {
            client.send(RawClient.BINARY, Wire.frame(Kinds.JOIN_BY_NAME, "\0\5arena"));

            assertThat(client.next().kind()).isEqualTo(Kinds.REJECTED);
            assertThat(get(server, "/health")).contains("no_script");
        }
    }

    @Test
    void theManualsExtensionAddsAGuardedRoute() throws Exception {
        String route = "router.add(\"GET\", \"/motd\", request -> Response.of(200, \"text/plain\", \"Welcome\"));";
        assertThat(Page.read("embedding.md").examples("java").get(1)).contains(route);
        CitadelBuilder builder = onFreePorts().set("http.token", "t".repeat(32)).with((server, router) -> {
            router.add("GET", "/motd", request -> Response.of(200, "text/plain", "Welcome"));
            return () -> {};
        });

        try (Citadel server = builder.start()) {
            assertThat(get(server, "/motd")).startsWith("HTTP/1.1 401");
            assertThat(RawHttp.get(server.httpAddress().getPort(), "/motd", "Authorization: Bearer " + "t".repeat(32)))
                    .endsWith("Welcome");
        }
    }

    @Test
    void whileTheMapsLoadItIsAliveButNotReady() throws Exception {
        int port = freePort();
        List<String> answers = new ArrayList<>();
        Extension extension = new Extension() {
            @Override
            public void whileStarting(Router router) {
                router.addEntrance("/", request -> Response.of(200, "text/plain", "wait"));
            }

            @Override
            public AutoCloseable start(ServerContext server, Router router) {
                router.add("GET", "/v1/maps", request -> Response.of(200, "text/plain", "none"));
                return () -> {};
            }
        };
        Supplier<LiveCatalog> maps = () -> {
            try {
                for (String path : List.of("/health", "/health?probe=live", "/", "/v1/maps", "/v1/server")) {
                    answers.add(RawHttp.get(port, path));
                }
                answers.add(RawHttp.exchange(port, "POST /v1/maps/any/path HTTP/1.0\r\nContent-Length: 2\r\n\r\n{}"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return LiveCatalog.of(MapCatalog.of());
        };
        var plan = new RunningServer.Plan(
                settings(port, 0), new Metrics(), maps, settings -> null, null, List.of(extension));

        try (Citadel server = new Citadel(RunningServer.start(plan))) {
            assertThat(answers.get(0))
                    .startsWith("HTTP/1.1 503")
                    .contains("\"status\":\"unhealthy\",\"state\":\"starting\"");
            assertThat(answers.get(1)).startsWith("HTTP/1.1 200");
            assertThat(answers.get(2)).endsWith("wait");
            assertThat(answers.subList(3, 6))
                    .allSatisfy(answer ->
                            assertThat(answer).startsWith("HTTP/1.1 503").contains("retry-after", "still loading"));
            assertThat(get(server, "/v1/maps")).endsWith("none");
            assertThat(get(server, "/")).startsWith("HTTP/1.1 404");
        }
    }

    @Test
    void aSingleKeyWinsOverTheFile() throws Exception {
        Path file = Files.writeString(folder.resolve("citadel.toml"), "server.node_id = 'file'\nlimits.rooms = 7");

        try (Citadel server =
                onFreePorts().set("server.node_id", "key").config(file).start()) {
            assertThat(get(server, "/health")).contains("\"node_id\":\"key\"");
            assertThat(server.running.context().settings().limits().rooms()).isEqualTo(7);
        }
    }

    @Test
    void unsafeOrMistypedSettingsStopTheStart() {
        assertThatThrownBy(onFreePorts().set("limits.room", 7)::start)
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("did you mean limits.rooms");
        assertThatThrownBy(onFreePorts().maps(Path.of("mapz"))::start)
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("mapz does not exist");
        assertThatThrownBy(onFreePorts().httpPort(70_000)::start)
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("http.bind");
        assertThatThrownBy(onFreePorts().set("transport.auth.require_auth", true)::start)
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("require_auth");
        assertThatThrownBy(onFreePorts().set("cluster.redis_url", "redis://127.0.0.1:1")::start)
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("with(new RedisCluster())");

        assertThatThrownBy(onFreePorts().game(room -> new RoomLogic() {}).lobby(lobby -> new LobbyLogic() {})::start)
                .isInstanceOf(IllegalStateException.class);
    }

    @Test
    void navmeshesAreCachedWhereTheHostSays() throws Exception {
        Path maps = Files.createDirectory(folder.resolve("maps"));
        Files.copy(Corpus.projectRoot().resolve("maps/tower.obj"), maps.resolve("tower.obj"));
        CitadelBuilder builder = onFreePorts().maps(maps).cache(folder.resolve("cache"));

        for (int bakes : new int[] {1, 0}) {
            try (Citadel server = builder.start()) {
                assertThat(get(server, "/metrics")).contains("\ncitadel_maps 1", "\ncitadel_bakes_total " + bakes);
            }
        }
    }

    @Test
    void twoServersShareNothingAndOneOutlivesTheOther() throws Exception {
        try (Citadel first = onFreePorts().set("server.node_id", "first").start()) {
            try (Citadel second = onFreePorts().set("server.node_id", "second").start()) {
                RawHttp.get(second.httpAddress().getPort(), "/metrics", "Origin: https://example.com");

                assertThat(get(second, "/health")).contains("\"node_id\":\"second\"");
                assertThat(get(second, "/metrics")).contains("{reason=\"http_origin\"} 1");
            }
            assertThat(get(first, "/health")).contains("\"state\":\"ready\",\"node_id\":\"first\"");
            assertThat(get(first, "/metrics")).contains("{reason=\"http_origin\"} 0");
        }
    }

    @Test
    void closingEndsEverythingOnceEvenIfAPartFails() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Citadel server = onFreePorts()
                .maps(folder)
                .with(recording("first"))
                .with((context, router) -> () -> {
                    throw new IllegalStateException("stuck");
                })
                .with(recording("last"))
                .start();
        get(server, "/health");

        assertThatThrownBy(server::close).hasMessage("stuck");
        server.close();

        assertThat(events).containsExactly("last closed", "first closed");
        assertThat(server.running.networkThreads()).isEmpty();
        assertNothingLeft(
                before,
                server.httpAddress().getPort(),
                server.webSocketAddress().getPort());
    }

    @Test
    void aStartThatFailsAtAnyStepLeavesNoThreadOrPort() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        int http = freePort();
        int webSocket = freePort();
        try (ServerSocket taken = bind(0)) {
            assertThatThrownBy(onPorts(taken.getLocalPort(), webSocket)::start)
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("http.bind");
            assertThatThrownBy(onPorts(http, taken.getLocalPort())::start)
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("transport.websocket.bind");
        }
        RunningServer.GameLoader noGame = settings -> {
            throw new GameException("no game");
        };
        Settings ports = settings(http, webSocket);
        assertThatThrownBy(() -> RunningServer.start(new RunningServer.Plan(
                        ports, new Metrics(), () -> LiveCatalog.of(MapCatalog.of()), noGame, null, List.of())))
                .hasMessage("no game");
        assertThatThrownBy(onPorts(http, webSocket).lobby(lobby -> {
                    throw new GameException("no lobby");
                })::start)
                .hasMessageContaining("no lobby");
        assertThatThrownBy(onPorts(http, webSocket).with(recording("first")).with((context, router) -> {
                    throw new NoClassDefFoundError("missing jar");
                })::start)
                .hasMessage("missing jar");

        assertThat(events).containsExactly("first closed");
        assertNothingLeft(before, http, webSocket);
    }

    @Test
    void aLoginThatIsCheckedOffTheNetworkThreadLeavesNoThreadBehind() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        ECKey key = new ECKeyGenerator(Curve.P_256).generate();
        Path keys = Files.writeString(folder.resolve("keys.json"), new JWKSet(key).toString());
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.ES256), new JWTClaimsSet.Builder().build());
        token.sign(new ECDSASigner(key));

        try (Citadel server =
                        onFreePorts().set("transport.auth.jwt.jwks_file", keys).start();
                RawClient client = new RawClient(server.webSocketAddress())) {
            client.send(RawClient.BINARY, Wire.frame(Kinds.LOGIN, token.serialize()));
            assertThat(client.awaitClose()).contains("no expiry");
        }

        assertNothingLeft(before);
    }

    @Test
    void aConsolePasswordThatWouldProtectNothingStopsTheStart() throws Exception {
        Path file = Files.writeString(folder.resolve("citadel.toml"), "console.password = 'secret'");

        assertThatThrownBy(() -> onFreePorts().config(file).start().close())
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("does not protect this server's console");
    }

    @Test
    void aHostsRouteThatThrowsAnErrorAnswers500() throws Exception {
        CitadelBuilder builder = onFreePorts().set("http.idle_timeout_ms", 5000).with((server, router) -> {
            router.add("GET", "/bug", request -> {
                throw new AssertionError();
            });
            return () -> {};
        });

        try (Citadel server = builder.start()) {
            assertThat(get(server, "/bug")).startsWith("HTTP/1.1 500");
        }
    }

    @Test
    void skippingTheDrainOfAStoppedServerDoesNothing() throws Exception {
        Citadel server = onFreePorts().start();
        server.close();

        assertThatNoException().isThrownBy(server::skipDrain);
    }

    @Test
    void theHeapAfterACollectionHoldsWhatIsStillInUse() throws Exception {
        try (Citadel server = onFreePorts().start()) {
            System.gc();

            assertThat(server.running
                            .context()
                            .metrics()
                            .registry()
                            .get("citadel.heap.after.gc")
                            .gauge()
                            .value())
                    .isBetween(
                            (double) held.length, (double) Runtime.getRuntime().maxMemory());
        }
    }

    private static CitadelBuilder onFreePorts() {
        return Citadel.builder().httpPort(0).webSocketPort(0);
    }

    private CitadelBuilder onPorts(int http, int webSocket) {
        return Citadel.builder().httpPort(http).webSocketPort(webSocket).maps(folder);
    }

    private static Settings settings(int http, int webSocket) throws ConfigException {
        return Settings.parse(
                "http.bind = '127.0.0.1:%d'\ntransport.websocket.bind = '127.0.0.1:%d'".formatted(http, webSocket));
    }

    private Extension recording(String name) {
        return (context, router) -> () -> events.add(name + " closed");
    }

    private static String get(Citadel server, String path) throws IOException {
        return RawHttp.get(server.httpAddress().getPort(), path);
    }

    private static ServerSocket bind(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = bind(0)) {
            return socket.getLocalPort();
        }
    }

    /** The JDK's common pool and its timer for futures belong to the JVM, and stay. */
    private static void assertNothingLeft(Set<Thread> before, int... ports) throws IOException {
        for (int port : ports) {
            bind(port).close();
        }
        await().pollInSameThread()
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread -> !before.contains(thread) && !(thread instanceof ForkJoinWorkerThread))
                        .extracting(Thread::getName)
                        .isSubsetOf("CompletableFutureDelayScheduler"));
    }
}
