package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Integration;
import citadel.spatial.Level;
import citadel.testing.TestClient;
import citadel.testing.TestLevels;
import citadel.testing.TestPostgres;
import citadel.testing.Wire;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real servers, with a backend and a database that keep them waiting. */
@Integration
class OutagesTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    /** The backend answers only when the test does. */
    private final BlockingQueue<HttpExchange> requests = new LinkedBlockingQueue<>();

    private HttpServer backend;

    @BeforeEach
    void startBackend() throws IOException {
        backend = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        backend.createContext("/", requests::add);
        backend.start();
    }

    @AfterEach
    void stopBackend() {
        backend.stop(0);
    }

    private void start(String script) {
        withBackend(server, script).start();
    }

    private TestServer withBackend(TestServer node, String script) {
        String url = "http://127.0.0.1:" + backend.getAddress().getPort() + "/";
        return node.set("runtime.http_allow", "['" + url + "']").script("local url = '" + url + "'\n" + script);
    }

    private TestClient member(String room) {
        TestClient client = server.guest();
        client.enter(room);
        return client;
    }

    private String answerNext() throws Exception {
        try (HttpExchange request = requests.poll(30, TimeUnit.SECONDS)) {
            request.sendResponseHeaders(204, -1);
            return request.getRequestURI().getPath();
        }
    }

    /** There are more rooms than threads, so calls that held a thread would stop some room's ticks. */
    @Test
    void everyRoomTicksWhileItsCallsHangAndCatchesTheErrorsWhenBothGoDown() {
        try (TestPostgres postgres = TestPostgres.start()) {
            server.set("storage.url", "'" + postgres.newDatabase() + "'").set("storage.timeout_ms", 30_000);
            start("""
                    local ticks, results = 0, {}
                    citadel.on_tick(function() ticks = ticks + 1 end)
                    citadel.on_rpc("add", function() return citadel.db.add("n", 1) end)
                    citadel.on_rpc("hang", function()
                      citadel.task(function() results.db = select(2, pcall(citadel.db.add, "lost", 1)) end)
                      citadel.task(function() results.http = select(2, citadel.http.request{url = url, timeout = 30}) end)
                      local start = ticks
                      while ticks < start + 20 do citadel.wait(0) end
                      return next(results) and "answered" or "waiting"
                    end)
                    citadel.on_rpc("errors", function()
                      while not (results.db and results.http) do citadel.wait(0) end
                      return results.db .. " | " .. results.http
                    end)
                    """);
            List<TestClient> players =
                    IntStream.range(0, 40).mapToObj(i -> member("room " + i)).toList();
            assertThat(players.get(0).rpc("add", "")).isEqualTo("1");

            postgres.pause();
            players.forEach(player -> player.send(Wire.rpc(1, "hang", "")));
            players.forEach(player -> assertThat(player.next().text()).endsWith("waiting"));

            backend.stop(0);
            postgres.kill();
            players.forEach(player -> assertThat(player.rpc("errors", ""))
                    .containsPattern("(nothing was written|may have happened) \\| GET http://127"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 60_000})
    void aStopWaitsForTheLastHooksOfRoomsAndOfTheLobby(int drainMillis) throws Exception {
        server.set("server.drain_ms", drainMillis);
        start("""
                local function save(what)
                  local answer = citadel.http.request{url = url .. what, timeout = 15}
                  print(what, citadel.db.add("saved", answer.status))
                end
                citadel.on_drain(function(seconds, room) if room and seconds > 0 then citadel.close_room() end end)
                citadel.on_match_ended(function() save("room") end)
                citadel.on_leave(function() save("lobby") end)
                """);
        member("a");

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::stop);
        for (String expected : List.of("/room", "/lobby")) {
            await().during(Duration.ofMillis(100)).until(() -> requests.size() == 1 && !stopped.isDone());
            assertThat(answerNext()).isEqualTo(expected);
        }
        stopped.join();

        assertThat(server.printed()).containsExactly("room\t204", "lobby\t408");
    }

    /** The room is on node 1, which alone has its map, and its player is connected to node 0. */
    @ParameterizedTest
    @CsvSource({"0, /left /logout/5", "1, /ended /logout/5"})
    void aPlayerOfAnotherNodeIsSavedWhicheverNodeStopsFirst(int first, String saves) throws Exception {
        String script = """
                local left
                local function save(what)
                  citadel.http.request{url = url .. "read", timeout = 15}
                  citadel.http.request{url = url .. what, timeout = 15}
                end
                citadel.on_room_create(function() return {map = "m1"} end)
                citadel.on_match_join(function(match, ctx) ctx.data.gold = 5 end)
                citadel.on_match_leave(function() left = true save("left") end)
                citadel.on_match_ended(function() if not left then save("ended") end end)
                citadel.on_leave(function(ctx) save("logout/" .. ctx.data.gold) end)
                """;
        Level level = Level.withoutNavigation(TestLevels.yard());
        cluster.start(2, (index, node) -> withBackend(node, script).maps(new LoadedMap("m" + index, level)));
        cluster.node(0).guest().enter("a");

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(() -> {
            cluster.node(first).stop();
            cluster.node(1 - first).stop();
        });
        List<String> paths = List.of(answerNext(), answerNext(), answerNext(), answerNext());
        stopped.join();

        assertThat(paths).filteredOn(path -> !path.equals("/read")).containsExactlyInAnyOrder(saves.split(" "));
    }
}
