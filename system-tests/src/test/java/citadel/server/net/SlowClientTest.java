package citadel.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Mirror;
import citadel.testing.Moves;
import citadel.testing.RawClient;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SlowClientTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @RegisterExtension
    final TestServer server = new TestServer();

    @BeforeEach
    void writeScript() {
        server.script("""
                local members, received = 0, 0
                local function count(match) members = #match.participants end
                citadel.on_match_join(count)
                citadel.on_match_leave(count)
                citadel.on_rpc("members", function() return members end)
                citadel.on_rpc("burst", function(ctx, n)
                  for i = 1, tonumber(n) do citadel.send(ctx.sender, 100, i) end
                  return "done"
                end)
                local block = ("x"):rep(65536)
                citadel.on_rpc("pour", function(ctx, mode)
                  for i = 1, 16 do citadel.broadcast(100, block, mode == "unreliable") end
                  return members
                end)
                citadel.on_rpc("fetch", function() return block:rep(16) end)
                citadel.on_message(101, function(ctx, body)
                  if tonumber(body:sub(1, 8)) == received then received = received + 1 end
                end)
                citadel.on_message(102, function(ctx, text) citadel.set_property("room", "news", text) end)
                citadel.on_rpc("received", function() return received end)
                """);
    }

    @Test
    void aReadingClientSurvivesABurstFarAboveTheQueueCapacity() {
        server.set("transport.websocket.outbound_queue_capacity", 8);
        TestClient client = server.start().guest().send(Wire.rpc(1, "burst", "5000"));
        for (int i = 1; i <= 5000; i++) {
            assertThat(client.expect(100).text()).isEqualTo(String.valueOf(i));
        }
        assertThat(client.expect(Kinds.RPC_REPLY).textFrom(9)).isEqualTo("done");
    }

    @Test
    void aStalledReaderIsDroppedAtTheByteLimit() throws IOException {
        server.set("transport.websocket.outbound_queue_capacity", 1000000);
        TestClient healthy = server.start().guest();
        healthy.enter("a");
        try (RawClient stalled = new RawClient(server.webSocketAddress())) {
            stalled.enter("a");
            pour(healthy, 8, "reliable");
            assertThat(healthy.rpc("members", "")).isEqualTo("2");
            pour(healthy, 32, "reliable");
            awaitAlone(healthy);
        }
        assertThat(server.log()).containsOnlyOnce("it does not read what it is sent");
    }

    @Test
    void aStalledReaderIsDroppedWhenItStaysOverTheFrameLimit() throws IOException {
        server.set("transport.websocket.outbound_queue_capacity", 8);
        TestClient healthy = server.start().guest();
        healthy.enter("a");
        try (RawClient stalled = new RawClient(server.webSocketAddress())) {
            stalled.enter("a");
            pour(healthy, 12, "reliable");
            awaitAlone(healthy);
        }
    }

    @Test
    void aClientThatFallsBehindLosesUnreliableFramesAndRecovers() throws IOException {
        server.set("transport.websocket.outbound_queue_capacity", 8);
        TestClient healthy = server.start().guest();
        healthy.enter("a");
        try (RawClient lagging = new RawClient(server.webSocketAddress())) {
            lagging.enter("a");
            pour(healthy, 24, "unreliable");
            lagging.send(RawClient.BINARY, Wire.rpc(1, "members", ""));
            int delivered = 0;
            while (lagging.next().kind() == 100) {
                delivered++;
            }
            assertThat(delivered).isBetween(8, 16);
            assertThat(server.metric("citadel_dropped_frames_total")).isEqualTo(24 * 16 - delivered);
        }
    }

    @Test
    void aClientThatFallsBehindSkipsToTheLatestValueOfAProperty() throws Exception {
        byte[] watch = Wire.concat(Moves.subscribe(), Wire.frame(0xF005, new byte[] {2}));
        TestClient healthy = server.start().guest();
        healthy.enter("a");
        try (RawClient lagging = new RawClient(server.webSocketAddress())) {
            lagging.enter("a");
            lagging.send(RawClient.BINARY, watch);
            pour(healthy, 8, "reliable");
            healthy.send(watch);
            for (String news : List.of("old", "older", "latest")) {
                healthy.send(Wire.frame(102, news.getBytes(UTF_8)));
                assertThat(nextProperties(healthy::next)).endsWith(news);
            }
            assertThat(nextProperties(lagging::next)).endsWith("latest");
        }
    }

    private static String nextProperties(Callable<Received> client) throws Exception {
        Received frame = client.call();
        while (frame.kind() != 0xF008) {
            frame = client.call();
        }
        return frame.text();
    }

    @Test
    void aClientThatReadsAgainGetsThePresentAndEveryReliableFrame() throws IOException {
        server.set("transport.transform_sync.demo_movers", 2000).set("transport.transform_sync.send_rate_hz", 60);
        TestClient healthy = server.start().guest();
        healthy.enter("a");
        try (RawClient lagging = new RawClient(server.webSocketAddress()).enter("a")) {
            lagging.send(RawClient.BINARY, Moves.subscribe());
            await().atMost(PATIENCE).until(() -> server.metric("citadel_dropped_snapshots_total") > 0);
            pour(healthy, 1, "reliable");
            await().atMost(PATIENCE).until(() -> server.metric("citadel_dropped_snapshots_total") > 60);

            Mirror mirror = new Mirror();
            int reliable = 0;
            while (reliable < 16) {
                Received frame = lagging.next();
                switch (frame.kind()) {
                    case Kinds.HELLO -> mirror.greet(frame.body());
                    case Kinds.SNAPSHOT -> mirror.apply(frame.body());
                    default -> reliable += frame.kind() == 100 ? 1 : 0;
                }
            }
            long lastBeforeTheStall = mirror.latest().id();
            assertThat(mirror.apply(lagging.next().body()).id()).isGreaterThan(lastBeforeTheStall + 60);
            assertThat(lastBeforeTheStall).as("snapshots that the socket held").isLessThan(20);
        }
    }

    @Test
    void aClientThatIsSentOnlySnapshotsIsDroppedInTheEnd() throws IOException {
        server.set("transport.transform_sync.demo_movers", 2000).set("limits.stalled_ms", 500);
        TestClient healthy = server.start().guest();
        healthy.enter("a");
        try (RawClient stalled = new RawClient(server.webSocketAddress()).enter("a")) {
            stalled.send(RawClient.BINARY, Moves.subscribe());
            awaitAlone(healthy);
        }
        assertThat(server.metric("citadel_dropped_snapshots_total")).isPositive();
        assertThat(server.metric("citadel_dropped_clients_total")).isEqualTo(1);
        assertThat(server.refusals("stalled_ms")).isEqualTo(1);
    }

    @Test
    void stalledReadersTogetherAreHeldToTheBudget() throws IOException {
        server.set("limits.buffer_bytes", 4 << 20);
        TestClient healthy = server.start().guest();
        healthy.enter("healthy");
        List<RawClient> stalled = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            stalled.add(new RawClient(server.webSocketAddress()).enter("room" + i));
            stalled.get(i).send(RawClient.BINARY, Wire.rpc(1, "fetch", ""));
        }

        await().atMost(PATIENCE).until(() -> server.refusals("buffer_bytes") >= 15);

        assertThat(server.metric("citadel_buffer_bytes")).isLessThan(5 << 20);
        assertThat(healthy.rpc("members", "")).isEqualTo("1");
        assertThat(server.log()).containsOnlyOnce("it does not read what it is sent");
        for (RawClient client : stalled) {
            client.close();
        }
    }

    @Test
    void aBroadcastCountsOnceHoweverManyWaitForIt() throws IOException {
        server.set("limits.buffer_bytes", 4 << 20);
        TestClient sender = server.start().guest();
        sender.enter("a");
        List<RawClient> readers = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            readers.add(new RawClient(server.webSocketAddress()).enter("a"));
        }

        pour(sender, 2, "reliable");

        for (RawClient reader : readers) {
            for (int i = 0; i < 32; i++) {
                assertThat(reader.next().body()).hasSize(65_536);
            }
            reader.close();
        }
    }

    @Test
    void aFloodFarAboveTheInboxLimitArrivesWholeAndInOrder() throws IOException {
        server.set("limits.frames_per_second", 100_000);
        try (RawClient flooder = new RawClient(server.start().webSocketAddress())) {
            flooder.enter("a");
            for (int i = 0; i < 20_000; i++) {
                flooder.send(RawClient.BINARY, Wire.frame(101, "%08d".formatted(i) + " ".repeat(500)));
            }
            flooder.send(RawClient.BINARY, Wire.rpc(1, "received", ""));
            assertThat(flooder.next().textFrom(9)).isEqualTo("20000");
        }
    }

    private static void pour(TestClient client, int mebibytes, String mode) {
        for (int i = 0; i < mebibytes; i++) {
            client.rpc("pour", mode);
        }
    }

    private static void awaitAlone(TestClient client) {
        await().atMost(PATIENCE).until(() -> client.rpc("members", "").equals("1"));
    }
}
