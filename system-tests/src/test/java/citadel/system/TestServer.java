package citadel.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.cli.ScriptLoader;
import citadel.cluster.ClusterParts;
import citadel.cluster.RedisCluster;
import citadel.cluster.link.Links;
import citadel.cluster.registry.Registry;
import citadel.console.Console;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.extension.ClusterProvider;
import citadel.server.run.RunningServer;
import citadel.testing.RecordedLog;
import citadel.testing.TestClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The real server, in this process and on free ports. Declare it with {@code @RegisterExtension}, give it a script,
 * maps or settings, and call {@link #start}. It is stopped after the test, with every client made through it.
 */
public final class TestServer implements AfterEachCallback {
    static {
        // Awaitility's own 100 ms, before the first look and between looks, would be most of a typical test's time.
        Awaitility.setDefaultPollInterval(Duration.ofMillis(15));
    }

    private final Path scripts =
            org.assertj.core.util.Files.newTemporaryFolder().toPath();
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<TestClient> clients = new ArrayList<>();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream output = new PrintStream(printed, true, UTF_8);
    private final RecordedLog log = new RecordedLog();
    private MapCatalog catalog = MapCatalog.of();
    private RunningServer.GameLoader game = all -> ScriptLoader.load(all, output);
    private ClusterProvider fakeCluster;
    private boolean loadsMaps;
    private volatile RunningServer server;

    public TestServer() {
        set("http.bind", "'127.0.0.1:0'");
        set("transport.websocket.bind", "'127.0.0.1:0'");
        set("runtime.scripts_dir", "'" + scripts + "'");
        set("runtime.data_dir", "'" + scripts.resolve("storage") + "'");
        set("server.drain_ms", 0);
        // A cold JVM on a busy machine must not fail a test that is not about deadlines.
        set("runtime.deadline_ms", 20_000);
        set("runtime.tick_deadline_ms", 20_000);
    }

    /** Sets a key of {@code citadel.toml} to a value written as in that file. */
    public TestServer set(String key, Object value) {
        settings.put(key, value.toString());
        return this;
    }

    public TestServer script(String source) {
        return scriptFile("main.lua", source);
    }

    public TestServer scriptFile(String name, String source) {
        try {
            Files.writeString(scripts.resolve(name), source);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a game that is written in Java, in place of a script. */
    public TestServer game(Game java) {
        game = all -> java;
        return this;
    }

    public TestServer maps(LoadedMap... maps) {
        return maps(MapCatalog.of(maps));
    }

    public TestServer maps(MapCatalog maps) {
        catalog = maps;
        return this;
    }

    /** Has the server load a folder of maps, and follow it as {@code serve} does. */
    public TestServer mapsFolder(Path maps, Path cache) {
        loadsMaps = true;
        return set("runtime.maps_dir", "'" + maps + "'").set("runtime.cache_dir", "'" + cache + "'");
    }

    /** Makes the server a node of a cluster that the test provides. It then has no console, and never contacts Redis. */
    public TestServer fakeCluster(ClusterProvider provider) {
        fakeCluster = provider;
        return set("cluster.redis_url", "'redis://127.0.0.1'");
    }

    public Path scriptsFolder() {
        return scripts;
    }

    public LiveCatalog catalog() {
        return server.context().maps();
    }

    public TestServer start() {
        String toml = settings.entrySet().stream()
                .map(setting -> setting.getKey() + " = " + setting.getValue())
                .collect(Collectors.joining("\n"));
        log.start();

        try {
            Settings parsed = Settings.parse(toml);
            server = RunningServer.start(new RunningServer.Plan(
                    parsed,
                    new Metrics(),
                    // A fast clock, so that no test waits for a map that may be half copied.
                    () -> loadsMaps
                            ? LiveCatalog.load(parsed, parsed.runtime().cacheDir(), () -> 100 * System.nanoTime())
                            : LiveCatalog.of(catalog),
                    game,
                    fakeCluster == null ? new RedisCluster() : fakeCluster,
                    fakeCluster == null ? List.of(new Console()) : List.of()));
            return this;
        } catch (ConfigException | GameException | IOException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** A client that has not logged in. */
    public TestClient connect() {
        TestClient client = new TestClient(webSocketUri());
        clients.add(client);
        return client;
    }

    public TestClient guest() {
        return connect().logIn();
    }

    public InetSocketAddress httpAddress() {
        return server.httpAddress();
    }

    public InetSocketAddress webSocketAddress() {
        return Objects.requireNonNull(server.context().webSocketAddress());
    }

    public URI webSocketUri() {
        return URI.create("ws://127.0.0.1:" + webSocketAddress().getPort() + "/");
    }

    /** A series as {@code /metrics} spells it, such as {@code citadel_refusals_total{reason="rooms"}}. */
    public double metric(String series) {
        return server.context()
                .metrics()
                .scrape()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length() + 1)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no series " + series));
    }

    public double refusals(String reason) {
        return metric("citadel_refusals_total{reason=\"" + reason + "\"}");
    }

    /** The lines that the script has printed so far. */
    public List<String> printed() {
        return printed.toString(UTF_8).lines().toList();
    }

    /** The log so far, a line for each event: the level, the message and the fields. */
    public String log() {
        return log.text();
    }

    public boolean isRunning() {
        return server != null;
    }

    /** For a node of a cluster. */
    public Registry registry() {
        return ClusterParts.registry(server.context().cluster());
    }

    /** For a node of a cluster. Closing them cuts it off from the other nodes, but not from Redis. */
    public Links links() {
        return ClusterParts.links(server.context().cluster());
    }

    public RoomManager rooms() {
        return server.context().rooms();
    }

    public void stop() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        clients.forEach(TestClient::close);
        stop();
        log.stop();
        try (Stream<Path> files = Files.walk(scripts)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
