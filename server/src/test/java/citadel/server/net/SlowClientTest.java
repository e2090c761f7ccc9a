package citadel.server.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.server.testing.RawClient;
import citadel.server.testing.TestClient;
import citadel.server.testing.TestServer;
import citadel.server.testing.Wire;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SlowClientTest {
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
                citadel.on_message(101, function(ctx, body)
                  if tonumber(body:sub(1, 8)) == received then received = received + 1 end
                end)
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
        assertThat(client.expect(4).textFrom(9)).isEqualTo("done");
    }

    @Test
    void aStalledReaderIsDroppedAtTheByteLimit() throws IOException {
        server.set("transport.websocket.outbound_queue_capacity", 1000000);
        TestClient healthy = server.start().guest();
        healthy.enter("a");
        try (RawClient stalled = new RawClient(server.webSocketAddress())) {
            enter(stalled);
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
            enter(stalled);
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
            enter(lagging);
            pour(healthy, 24, "unreliable");
            lagging.send(RawClient.BINARY, Wire.rpc(1, "members", ""));
            int delivered = 0;
            while (lagging.next().kind() == 100) {
                delivered++;
            }
            assertThat(delivered).isBetween(8, 16 * 16);
        }
    }

    @Test
    void aFloodFarAboveTheInboxLimitArrivesWholeAndInOrder() throws IOException {
        try (RawClient flooder = new RawClient(server.start().webSocketAddress())) {
            enter(flooder);
            for (int i = 0; i < 20_000; i++) {
                flooder.send(RawClient.BINARY, Wire.frame(101, "%08d".formatted(i) + " ".repeat(500)));
            }
            flooder.send(RawClient.BINARY, Wire.rpc(1, "received", ""));
            assertThat(flooder.next().textFrom(9)).isEqualTo("20000");
        }
    }

    private static void enter(RawClient client) throws IOException {
        client.send(RawClient.BINARY, Wire.create("a"));
        assertThat(client.next().kind()).isEqualTo(23);
    }

    private static void pour(TestClient client, int mebibytes, String mode) {
        for (int i = 0; i < mebibytes; i++) {
            client.rpc("pour", mode);
        }
    }

    private static void awaitAlone(TestClient client) {
        await().atMost(Duration.ofSeconds(30))
                .until(() -> client.rpc("members", "").equals("1"));
    }
}
