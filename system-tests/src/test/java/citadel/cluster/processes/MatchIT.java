package citadel.cluster.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.room.PlainJson;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.TestRedis;
import citadel.testing.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code citadel.match} on three processes, one of which is killed or hangs while requests race. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs signals")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MatchIT {
    /** The wait makes the race last long enough for a signal to arrive in the middle of it. */
    private static final String SCRIPT = """
            citadel.on_room_create(function(ctx)
              citadel.wait(0.1)
              return {mode = ctx.match.mode, max_players = 4}
            end)
            """;

    /** Each has its own queue, so the lost node is likely to have had some. */
    private static final int MODES = 5;

    private final List<NodeProcess> nodes = new ArrayList<>();
    private final List<TestClient> clients = new ArrayList<>();
    private TestRedis redis;

    @AfterEach
    void stop() {
        clients.forEach(TestClient::close);
        nodes.forEach(NodeProcess::close);
        if (redis != null) {
            redis.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "STOP"})
    void theOtherNodesSeatEveryoneAndThenFillRoomsExactly(String signal, @TempDir Path folder) throws Exception {
        redis = TestRedis.start();
        for (String label : List.of("a", "b", "c")) {
            nodes.add(new NodeProcess(
                    folder, label, "cluster.lease_ms = 3000", Map.of("CITADEL_REDIS_URL", redis.url()), SCRIPT));
        }
        for (NodeProcess node : nodes) {
            node.awaitListening();
        }
        awaitReadyNodes(3);
        IntStream.range(0, 100)
                .forEach(i -> clients.add(new TestClient(nodes.get(i % 2).webSocket()).logIn()));

        askAll("before");
        List<Long> rooms = new ArrayList<>(List.of(roomOf(clients.get(0))));
        nodes.get(2).signal(signal);
        clients.stream().skip(1).forEach(client -> rooms.add(roomOf(client)));
        assertThat(playersByRoom(rooms)).allMatch(players -> players <= 4);

        awaitReadyNodes(2);
        askAll("after");
        assertThat(playersByRoom(clients.stream().map(MatchIT::roomOf).toList()))
                .hasSize(25)
                .containsOnly(4L);
        for (NodeProcess node : nodes.subList(0, 2)) {
            assertThat(node.log()).doesNotContain("\"ERROR\"");
        }
    }

    private void awaitReadyNodes(int count) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            for (NodeProcess node : nodes.subList(0, count)) {
                assertThat(node.get("/metrics"))
                        .contains(
                                "citadel_cluster_nodes{state=\"ready\"} " + count,
                                "citadel_cluster_nodes{state=\"silent\"} 0");
            }
        });
    }

    private void askAll(String prefix) {
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).send(Wire.rpc(1, "citadel.match", "{\"mode\":\"" + prefix + i % MODES + "\"}"));
        }
    }

    /** Passes over {@code joined}, and the end of a room on the lost node. */
    private static long roomOf(TestClient client) {
        Received frame = client.next();
        while (frame.kind() != Kinds.RPC_REPLY) {
            frame = client.next();
        }
        assertThat(frame.textFrom(9)).startsWith("{");
        return PlainJson.parse(frame.textFrom(9)).get("id").asLong();
    }

    private static Collection<Long> playersByRoom(List<Long> rooms) {
        return rooms.stream()
                .collect(Collectors.groupingBy(room -> room, Collectors.counting()))
                .values();
    }
}
