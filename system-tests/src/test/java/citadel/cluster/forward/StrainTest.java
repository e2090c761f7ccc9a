package citadel.cluster.forward;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.cluster.registry.Registry;
import citadel.engine.room.BlockedThread;
import citadel.fixtures.Integration;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One node serves every test. Each test adds a second, which it may load, stall or stop. */
@Integration
class StrainTest {
    private static final int FRAME_BYTES = 30_000;
    private static final Executor NEW_THREAD = task -> new Thread(task).start();

    @RegisterExtension
    static final TestCluster CLUSTER = new TestCluster().shared().lease(1500);

    private final TestServer first = CLUSTER.node(0);
    private final List<TestClient> guests = new ArrayList<>();
    private TestServer second;
    /** Starts the name of a room that is placed on the second node. */
    private String onSecond;

    @BeforeAll
    static void start() {
        CLUSTER.start(1, (index, node) -> {
            Nodes.setUp(index, node);
            node.set("limits.bytes_per_second", 1 << 30).set("limits.frames_per_second", 100_000);
        });
    }

    @AfterEach
    void clear() {
        guests.forEach(TestClient::close);
        second.stop();
        await().until(() -> first.rooms().roomCount() == 0);
    }

    @Test
    void aClientThatFloodsASlowRoomStallsWhileItsNeighbourPlaysOn() throws Exception {
        addSecond(node -> {});
        TestClient flooder = guest(first);
        TestClient neighbour = guest(first);
        long slow = flooder.enter(onSecond + "slow");
        neighbour.enter(onSecond + "quick");
        // 60 MB, which is several times what the sockets' buffers take.
        int most = 2000;
        AtomicInteger sent = new AtomicInteger();
        AtomicBoolean enough = new AtomicBoolean();
        CompletableFuture<Void> flood;
        BlockedThread stall = BlockedThread.ofRoom(second.rooms(), slow);
        try (stall) {
            flood = CompletableFuture.runAsync(
                    () -> {
                        while (!enough.get() && sent.get() < most) {
                            flooder.send(large(100, sent.getAndIncrement()));
                        }
                    },
                    NEW_THREAD);
            await().until(() -> linkBytes(second) > 256 << 10 && linkBytes(first) > 128 << 10);
            AtomicInteger seen = new AtomicInteger();
            await().during(Duration.ofMillis(300)).until(() -> seen.getAndSet(sent.get()) == seen.get());

            assertThat(neighbour.send(Wire.frame(100, "on")).expect(100).text()).isEqualTo(onSecond + "quick on");
            assertThat(flood).isNotDone();
            assertThat(first.metric("citadel_buffer_bytes") + linkBytes(first) + linkBytes(second))
                    .isLessThan(2 << 20);
            enough.set(true);
        }
        flood.get(30, SECONDS);
        for (int i = 0; i < sent.get(); i++) {
            assertThat(flooder.expect(100).text()).isEqualTo(onSecond + "slow " + label(i));
        }
    }

    @Test
    void visitorsWhoseUnreadFramesFillTheNodesMemoryLoseThemAndTheRoom() {
        addSecond(node -> node.set("limits.buffer_bytes", 1 << 20));
        List<TestClient> visitors =
                IntStream.range(0, 6).mapToObj(i -> guest(first)).toList();
        long room = 0;
        for (TestClient visitor : visitors) {
            room = visitor.enter(onSecond + "big");
        }
        // Too few to fill an inbox, so no credit is held back. Five visitors' frames fit the memory, and six do not.
        int frames = 6;
        BlockedThread stall = BlockedThread.ofRoom(second.rooms(), room);
        try (stall) {
            for (int i = 0; i < visitors.size(); i++) {
                visitors.get(i).send(Collections.nCopies(frames, large(102, i)).toArray(byte[][]::new));
            }
            await().until(() -> first.rooms().router().forwardedCount() < visitors.size());
            assertThat(linkBytes(second)).isLessThan(1.1 * (1 << 20));
        }

        List<Integer> expected = visitors.stream()
                .map(visitor -> visitor.send(Wire.frame(100, "")).next().kind() == Kinds.ROOM_CLOSED ? 0 : frames)
                .toList();
        assertThat(expected).containsOnlyOnce(0);
        await().until(() -> second.rooms().router().remoteSessionCount() == Collections.frequency(expected, frames));
        assertThat(IntStream.range(0, visitors.size()).map(i -> Collections.frequency(second.printed(), label(i))))
                .isEqualTo(expected);
    }

    @Test
    void aLocatedClientsRoomStaysOnTheNodeThatItWasSentTo() {
        addSecond(node -> {});
        guest(first).enter("m0:load");
        CLUSTER.refresh();
        assertThat(guest(first).rpc("citadel.locate", "{\"name\": \"located\"}"))
                .contains("ws://node" + CLUSTER.nodes().indexOf(second) + ".test");
        for (int i = 0; i < 3; i++) {
            guest(first).enter(onSecond + i);
        }
        CLUSTER.refresh();

        long located = guest(second).enter("located");
        long other = guest(second).enter("other");

        assertThat(second.rooms().listRooms()).anyMatch(room -> room.id() == located);
        assertThat(first.rooms().listRooms()).anyMatch(room -> room.id() == other);
    }

    @Test
    void aDrainWaitsForForwardedPlayersButNoLongerForRoomsWhoseTimeIsUp() throws Exception {
        addSecond(node -> node.set("server.drain_ms", 40_000));
        TestClient local = guest(second);
        TestClient forwarded = guest(second);
        local.enter(onSecond + "local");
        forwarded.enter("m0:far");

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(second::stop, NEW_THREAD);
        await().until(() -> second.log().contains("waiting for forwarded players to leave"));
        assertThat(forwarded.send(Wire.frame(100, "on")).expect(100).text()).isEqualTo("m0:far on");
        assertThat(stopped).isNotDone();

        forwarded.send(Wire.leave()).expect(Kinds.LEAVE);
        stopped.get(20, SECONDS);
        local.expect(Kinds.ROOM_CLOSED);
    }

    @Test
    void aForwardedPlayerLosesItsRoomWhenTheExtraTimeIsUp() {
        Duration extra = Duration.ofMillis(300);
        addSecond(node -> node.set("server.drain_ms", extra.toMillis()));
        TestClient forwarded = guest(second);
        long room = forwarded.enter("m0:far");

        long start = System.nanoTime();
        CompletableFuture<Void> stopped = CompletableFuture.runAsync(second::stop, NEW_THREAD);

        assertThat(forwarded.expect(Kinds.ROOM_CLOSED).id()).isEqualTo(room);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(extra);
        stopped.join();
    }

    @Test
    void aJoinWaitsOutADeadOwnerWhoseRoomComesBackWithoutItsName() {
        addSecond(node -> {});
        TestClient stayer = guest(second);
        TestClient joiner = guest(first);
        long old = stayer.enter("prize");
        assertThat(second.rooms().roomCount()).isOne();
        CLUSTER.refresh();

        long heir;
        BlockedThread silence = new BlockedThread(threadOf(second.registry()));
        try (silence) {
            second.links().close();
            heir = joiner.enter("prize");
            assertThat(second.registry().admits()).isFalse();
        }

        assertThat(heir).isGreaterThan(old);
        for (TestServer node : List.of(first, second)) {
            await().untilAsserted(() -> assertThat(listedNames(node)).isEqualTo(Map.of(old, "", heir, "prize")));
        }
        assertThat(stayer.rpc("name", "")).isEqualTo("prize");
        assertThat(guest(first).enter("prize")).isEqualTo(heir);
        await().until(second.registry()::admits);
        assertThat(guest(second).send(Wire.join(old)).expect(Kinds.JOINED).id()).isEqualTo(old);
    }

    /** A refresh completes on the registry's thread. If it is done before the task is attached, this tries again. */
    private static Executor threadOf(Registry registry) {
        Thread caller = Thread.currentThread();
        return task -> {
            var unused = registry.refresh().thenRun(() -> {
                if (Thread.currentThread() == caller) {
                    threadOf(registry).execute(task);
                } else {
                    task.run();
                }
            });
        };
    }

    private void addSecond(Consumer<TestServer> setUp) {
        CLUSTER.start(1, (index, node) -> {
            Nodes.setUp(index, node);
            setUp.accept(node);
            second = node;
            onSecond = "m" + index + ":";
        });
    }

    private TestClient guest(TestServer node) {
        TestClient guest = node.guest();
        guests.add(guest);
        return guest;
    }

    /** By a new client each time, since listing has a rate. */
    private static Map<Long, String> listedNames(TestServer node) throws IOException {
        Map<Long, String> names = new HashMap<>();
        try (TestClient client = node.guest()) {
            for (JsonNode room : new ObjectMapper()
                    .readTree(client.rpc("citadel.rooms", "{}"))
                    .path("rooms")) {
                names.put(room.path("id").asLong(), room.path("name").asText());
            }
        }
        return names;
    }

    private static double linkBytes(TestServer node) {
        return node.metric("citadel_link_buffer_bytes");
    }

    private static byte[] large(int kind, int number) {
        return Wire.frame(kind, label(number) + "x".repeat(FRAME_BYTES));
    }

    private static String label(int number) {
        return "%08d".formatted(number);
    }
}
