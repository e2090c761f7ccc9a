package citadel.cluster.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.cluster.registry.ClusterNode.State;
import citadel.engine.room.PlainJson;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.RecordedLog;
import citadel.testing.TestClient;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code citadel.match} on four nodes. The one that has the queue hangs while requests race, and the next one is killed.
 * Only those two need to be processes.
 */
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

    /** The rooms of different modes are created side by side. */
    private static final int MODES = 5;

    private static final int LEASE_MILLIS = 3000;

    @RegisterExtension
    final TestCluster survivors = new TestCluster().lease(LEASE_MILLIS).each(node -> node.script(SCRIPT));

    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    private final List<NodeProcess> processes = new ArrayList<>();
    private final List<TestClient> clients = new ArrayList<>();

    @AfterEach
    void stop() {
        processes.forEach(NodeProcess::close);
    }

    @Test
    void theOtherNodesSeatEveryoneAndThenFillRoomsExactly(@TempDir Path folder) throws Exception {
        // The queue is on the node whose name sorts first, and these come before the survivors' names.
        for (String name : List.of("a", "b")) {
            String settings = "server.node_id = '%s'\ncluster.lease_ms = %d".formatted(name, LEASE_MILLIS);
            processes.add(new NodeProcess(
                    folder,
                    name,
                    settings,
                    Map.of("CITADEL_REDIS_URL", survivors.redis().url()),
                    SCRIPT));
        }
        survivors.start(2);
        IntStream.range(0, 100).forEach(i -> clients.add(survivors.node(i % 2).guest()));
        for (NodeProcess process : processes) {
            process.awaitListening();
        }
        awaitNodes(4);

        loseDuringARace(processes.get(0), "STOP");
        awaitNodes(3);
        fillRooms("three");
        loseDuringARace(processes.get(1), "KILL");
        awaitNodes(2);
        fillRooms("two");

        assertThat(processes.get(1).log()).doesNotContain("\"ERROR\"");
        assertThat(log.lines()).noneMatch(line -> line.startsWith("ERROR "));
    }

    private void loseDuringARace(NodeProcess node, String signal) throws Exception {
        askAll(signal);
        List<Long> rooms = new ArrayList<>(List.of(roomOf(clients.get(0))));
        node.signal(signal);
        clients.stream().skip(1).forEach(client -> rooms.add(roomOf(client)));
        assertThat(playersByRoom(rooms)).allMatch(players -> players <= 4);
    }

    private void fillRooms(String prefix) {
        askAll(prefix);
        assertThat(playersByRoom(clients.stream().map(MatchIT::roomOf).toList()))
                .hasSize(25)
                .containsOnly(4L);
    }

    private void awaitNodes(int count) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            survivors.refresh();
            for (TestServer node : survivors.nodes()) {
                assertThat(node.registry().nodes()).hasSize(count).allMatch(other -> other.state() == State.READY);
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
