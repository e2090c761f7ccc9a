package citadel.bench;

import citadel.cli.loadtest.ChildServer;
import citadel.cli.loadtest.MetricsSnapshot;
import citadel.cli.loadtest.TargetServer;
import citadel.testing.TestClient;
import citadel.testing.TestPostgres;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Counts late ticks while rooms keep calling a database and a backend that are first healthy, and then are not. */
final class OutageBenchmark implements AutoCloseable {
    private static final int ROOMS = 100;
    private static final Duration PHASE = Duration.ofSeconds(20);
    private static final List<String> CALLS = List.of("db", "http");
    private static final String SCRIPT = """
            local errors = {db = 0, http = 0}
            local function keep_calling(kind, period, f)
              citadel.every(period, function()
                citadel.task(function() if not pcall(f) then errors[kind] = errors[kind] + 1 end end)
              end)
            end
            citadel.on_match_started(function(match)
              keep_calling("db", 0.25, function() citadel.db.update(match.name, function(n) return (n or 0) + 1 end) end)
              keep_calling("http", 1, function() assert(citadel.http.request{url = "%s", body = "x"}.status == 204) end)
            end)
            citadel.on_rpc("errors", function(ctx, kind)
              local count = errors[kind]
              errors[kind] = 0
              return count
            end)
            """;

    /** Raises what PostgreSQL does when its disk is full. */
    private static final String FILL = """
            CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql
              AS $$ BEGIN RAISE disk_full; END $$;
            CREATE TRIGGER no_space BEFORE INSERT OR UPDATE ON citadel_entries EXECUTE FUNCTION no_space()
            """;

    private final HttpClient http = HttpClient.newHttpClient();
    private final List<TestClient> players = new ArrayList<>();
    private final HttpServer backend;
    private final ChildServer server;
    private final TargetServer target;
    private final Results results;

    /** The backend's answer, or 0 for none. */
    private volatile int status = 204;

    static void onSqlite(Path scratch, Results results) throws IOException, InterruptedException, SQLException {
        Path data = scratch.resolve("outage");
        try (var rooms =
                new OutageBenchmark("runtime.data_dir = '" + data + "'", scratch, results.forLevel("sqlite"))) {
            rooms.fillAndMeasure();
            try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + data.resolve("citadel.db"));
                    Statement lock = other.createStatement()) {
                lock.execute("BEGIN IMMEDIATE");
                rooms.measure("locked", 0);
            }
        }
    }

    static void onPostgres(TestPostgres postgres, Path scratch, Results results)
            throws IOException, InterruptedException {
        String url = postgres.newDatabase();
        try (var rooms = new OutageBenchmark("storage.url = '" + url + "'", scratch, results.forLevel("postgres"))) {
            rooms.fillAndMeasure();
            postgres.sql(url, FILL);
            rooms.measure("full", 507);
            postgres.pause();
            rooms.measure("frozen", 0);
            postgres.kill();
            rooms.backend.stop(0);
            rooms.measure("down", 0);
        }
    }

    private OutageBenchmark(String storage, Path scratch, Results results) throws IOException {
        this.results = results;
        backend = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1000);
        backend.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            if (status != 0) {
                exchange.sendResponseHeaders(status, -1);
            }
        });
        backend.start();
        String url = "http://127.0.0.1:" + backend.getAddress().getPort() + "/";
        String settings = "%s%nruntime.http_allow = ['%s']%nruntime.maps_dir = '%s'"
                .formatted(storage, url, scratch.resolve("no-maps"));
        server = new ChildServer(CitadelRelay.JAVA_OPTIONS, SCRIPT.formatted(url), settings);
        target = server.awaitListening();
    }

    /** Opens the rooms, lets the server warm up, and measures it while all is well. */
    private void fillAndMeasure() throws IOException, InterruptedException {
        while (players.size() < ROOMS) {
            TestClient player = new TestClient(target.webSockets().get(0), http).logIn();
            players.add(player);
            player.enter("room " + players.size());
        }
        Thread.sleep(PHASE.toMillis());
        measure("healthy", 204);
    }

    private void measure(String phase, int backendStatus) throws IOException, InterruptedException {
        status = backendStatus;
        MetricsSnapshot before = metrics();
        Thread.sleep(PHASE.toMillis());
        MetricsSnapshot change = metrics().since(before);
        results.put(phase + "_ticks", change.get("citadel_ticks_total"));
        results.put(phase + "_late_ticks", change.get("citadel_ticks_late_total"));
        for (String kind : CALLS) {
            int errors = players.stream()
                    .mapToInt(player -> Integer.parseInt(player.rpc("errors", kind)))
                    .sum();
            if ((errors == 0) != (backendStatus == 204)) {
                throw new IllegalStateException("the scripts caught " + errors + " " + kind + " errors while " + phase);
            }
            results.put(phase + "_" + kind + "_errors", errors);
        }
    }

    private MetricsSnapshot metrics() throws IOException, InterruptedException {
        return MetricsSnapshot.fetch(http, target.https().get(0), null);
    }

    @Override
    public void close() {
        server.close();
        backend.stop(0);
    }
}
