package citadel.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Integration;
import citadel.spatial.Level;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.TestClient;
import citadel.testing.TestLevels;
import citadel.testing.TestPostgres;
import citadel.testing.Wire;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Four rooms on real threads write the same keys at once. */
@Integration
class RacingRoomsTest {
    private static final String SCRIPT = """
            local db = citadel.db
            local function count(n) return (n or 0) + 1 end
            local function trade(from, to)
              db.update({from, to}, function(gold) return {[from] = (gold[from] or 0) - 1, [to] = (gold[to] or 0) + 1} end)
            end
            citadel.on_rpc("get", function(_, key) return tostring(select(2, pcall(db.get, key))) end)
            -- Half of a room's 250 updates are made at once, and the others one after another.
            citadel.on_message(100, function(ctx)
              local function win()
                local ok, sum = pcall(db.update, "wins", count)
                citadel.send(ctx.sender, 101, tostring(sum))
              end
              for _ = 1, 125 do citadel.task(win) end
              for _ = 1, 125 do win() end
            end)
            citadel.on_message(102, function(ctx, direction)
              for _ = 1, 50 do
                db.add("trades", 1)
                if direction == "0" then trade("ann", "bob") else trade("bob", "ann") trade("bob", "ann") end
              end
              citadel.send(ctx.sender, 103, "")
            end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final TestCluster cluster = new TestCluster().lease(6000);

    @Test
    void aSingleServerOnSqliteLosesNoUpdate() {
        server.script(SCRIPT).set("storage.timeout_ms", 60_000).start();

        race(List.of(server, server, server, server));
    }

    @Test
    void twoNodesOnPostgresLoseNoUpdate() {
        try (TestPostgres postgres = TestPostgres.start()) {
            String url = postgres.newDatabase();
            cluster.each(node -> node.script(SCRIPT)
                            .set("storage.url", "'" + url + "'")
                            .set("storage.timeout_ms", 60_000))

                    // A room goes to the node that has its map.
                    .start(2, (index, node) -> node.maps(map("room" + index), map("room" + (index + 2))));

            race(List.of(cluster.node(0), cluster.node(1), cluster.node(0), cluster.node(1)));

            for (TestServer node : cluster.nodes()) {
                assertThat(node.metric("citadel_rooms")).isEqualTo(2);
                assertThat(node.metric("citadel_db_retries_total")).isPositive();
            }
        }
    }

    @Test
    void aClusterWithoutAUrlSaysSoAndMakesNoFile() {
        TestServer node = cluster.each(each -> each.script(SCRIPT)).start(1).node(0);

        assertThat(node.guest().rpc("get", "wins")).contains("cluster must share one database; set storage.url");
        assertThat(node.scriptsFolder().resolve("storage")).doesNotExist();
    }

    private static LoadedMap map(String name) {
        return new LoadedMap(name, Level.withoutNavigation(TestLevels.yard()));
    }

    private static void race(List<TestServer> nodes) {
        List<TestClient> players = nodes.stream().map(TestServer::guest).toList();
        IntStream.range(0, 4).forEach(i -> players.get(i).enter("room" + i));

        players.forEach(player -> player.send(Wire.frame(100, "")));

        // Each update saw the result of exactly one other.
        assertThat(players.stream()
                        .flatMap(player ->
                                Stream.generate(() -> player.expect(101).text()).limit(250)))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, 1000).mapToObj(String::valueOf).toList());
        assertThat(players)
                .allSatisfy(player -> assertThat(player.rpc("get", "wins")).isEqualTo("1000"));

        IntStream.range(0, 4).forEach(i -> players.get(i).send(Wire.frame(102, String.valueOf(i % 2))));
        players.forEach(player -> player.expect(103));
        assertThat(Stream.of("trades", "ann", "bob").map(key -> players.get(0).rpc("get", key)))
                .containsExactly("200", "100", "-100");
    }
}
