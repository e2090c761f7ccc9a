package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.system.TestCluster;
import citadel.testing.TestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Calls to rooms while Redis is down or a node stops, on a real Redis. Only node N has the map "mN". */
@Integration
class RoomCallsInTroubleTest {
    private static final String SCRIPT = """
            citadel.on_rpc("run", function(ctx, code) return tostring(load(code)()) end)
            citadel.on_room_message(function(value) print(value) end)
            citadel.on_match_ended(function(match)
              if match.name == "leaving" then citadel.send_to_room("board", match.termination_reason) end
            end)
            """;

    @RegisterExtension
    final TestCluster cluster = new TestCluster().lease(1000);

    @Test
    void withoutRedisNoRoomIsCreatedButANodesOwnRoomsStillGetMessages() {
        TestClient client = start();
        cluster.redis().stop();

        assertThat(client.rpc("run", "return select(2, citadel.create_room('new'))"))
                .contains("Redis");
        client.rpc("run", "return citadel.send_to_room('board', 'still here')");

        await().untilAsserted(() -> assertThat(cluster.node(0).printed()).contains("still here"));
        cluster.redis().restartEmpty();
        await().until(() ->
                client.rpc("run", "return citadel.create_room('new')").matches("\\d+"));
    }

    @Test
    void aRoomThatEndsWithItsNodeStillReportsToAnother() {
        TestClient client = start();
        assertThat(client.rpc("run", "return citadel.create_room('leaving', 'm1')"))
                .matches("\\d+");

        cluster.node(1).stop();

        assertThat(cluster.node(0).printed()).containsExactly("server_closed");
    }

    private TestClient start() {
        cluster.start(2, (index, node) -> {
            Nodes.setUp(index, node);
            node.script(SCRIPT).set("cluster.drain_ms", 0);
        });
        TestClient client = cluster.node(0).guest();
        assertThat(client.rpc("run", "return citadel.create_room('board', 'm0')"))
                .matches("\\d+");
        return client;
    }
}
