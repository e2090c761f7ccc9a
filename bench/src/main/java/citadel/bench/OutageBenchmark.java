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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Counts late ticks while rooms keep calling a PostgreSQL and a backend that are first healthy, and then are not. */
final class OutageBenchmark {
    private static final String SCRIPT = """
            local failures = 0
            local function call(f) citadel.task(function() if not pcall(f) then failures = failures + 1 end end) end
            citadel.on_match_started(function(match)
              citadel.every(0.25, function()
                call(function() citadel.db.update(match.name, function(n) return (n or 0) + 1 end) end)
              end)
              citadel.every(1, function()
                call(function() assert(citadel.http.request{url = "%s", body = "x"}.status == 204) end)
              end)
            end)
            citadel.on_rpc("failures", function() return failures end)
            """;

    /** What PostgreSQL raises when its disk is full. */
    private static final String FILL = """
            CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql
              AS $$ BEGIN RAISE disk_full; END $$;
            CREATE TRIGGER no_space BEFORE INSERT OR UPDATE ON citadel_entries EXECUTE FUNCTION no_space()
            """;

    private final HttpClient http = HttpClient.newHttpClient();
    private final List<TestClient> players = new ArrayList<>();
    private final Duration phase;

    /** The backend's answer, or 0 for none. */
    private volatile int status = 204;

    OutageBenchmark(Duration phase) {
        this.phase = phase;
    }

    void run(int rooms, TestPostgres postgres, Path scratch, Results results) throws IOException, InterruptedException {
        HttpServer backend = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1000);
        backend.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            if (status != 0) {
                exchange.sendResponseHeaders(status, -1);
            }
        });
        backend.start();
        String url = "http://127.0.0.1:" + backend.getAddress().getPort() + "/";
        String database = postgres.newDatabase();
        String settings = """
                storage.url = '%s'
                runtime.http_allow = ['%s']
                runtime.maps_dir = '%s'
                """.formatted(database, url, scratch.resolve("no-maps"));
        try (ChildServer server = new ChildServer(CitadelRelay.JAVA_OPTIONS, SCRIPT.formatted(url), settings)) {
            TargetServer target = server.awaitListening();
            while (players.size() < rooms) {
                TestClient player = new TestClient(target.webSockets().get(0), http).logIn();
                players.add(player);
                player.enter("room " + players.size());
            }
            Thread.sleep(phase.toMillis());
            measure(target, results.forLevel("healthy"));

            status = 507;
            postgres.sql(database, FILL);
            measure(target, results.forLevel("full"));

            status = 0;
            postgres.pause();
            measure(target, results.forLevel("frozen"));

            backend.stop(0);
            postgres.stop();
            measure(target, results.forLevel("down"));
        } finally {
            players.forEach(TestClient::close);
            backend.stop(0);
        }
    }

    private void measure(TargetServer target, Results results) throws IOException, InterruptedException {
        long failures = failures();
        MetricsSnapshot before = MetricsSnapshot.fetch(http, target.https().get(0), null);
        Thread.sleep(phase.toMillis());
        MetricsSnapshot change =
                MetricsSnapshot.fetch(http, target.https().get(0), null).since(before);
        results.put("ticks", change.get("citadel_ticks_total"));
        results.put("late_ticks", change.get("citadel_ticks_late_total"));
        results.put("caught_errors", (double) (failures() - failures));
    }

    private long failures() {
        return players.stream()
                .mapToLong(player -> Long.parseLong(player.rpc("failures", "")))
                .sum();
    }
}
