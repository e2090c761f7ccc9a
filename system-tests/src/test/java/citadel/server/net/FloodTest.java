package citadel.server.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.system.TestServer;
import citadel.testing.RawClient;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients that send too much. After each test, a healthy room must still tick and answer. */
class FloodTest {
    @RegisterExtension
    final TestServer server = new TestServer().script("""
            local ticks = 0
            citadel.on_match_tick(function() ticks = ticks + 1 end)
            citadel.on_rpc("ticks", function() return ticks end)
            citadel.on_rpc("size", function(ctx, body) return #body end)
            citadel.on_rpc("hang", function()
              citadel.store.set("hanging", true)
              while citadel.store.get("hanging") do end
              return ""
            end)
            citadel.on_rpc("release", function()
              local was = citadel.store.get("hanging")
              citadel.store.set("hanging", nil)
              return tostring(was)
            end)
            """);

    private final List<RawClient> clients = new ArrayList<>();
    private TestClient healthy;

    private void start() {
        healthy = server.start().guest();
        healthy.enter("healthy");
    }

    private RawClient enter() throws IOException {
        RawClient client = new RawClient(server.webSocketAddress());
        clients.add(client);
        return client.enter("flooded");
    }

    @AfterEach
    void theHealthyRoomCarriesOn() throws IOException {
        String ticks = healthy.rpc("ticks", "");
        await().until(() -> !healthy.rpc("ticks", "").equals(ticks));
        for (RawClient client : clients) {
            client.close();
        }
    }

    private static byte[] repeated(byte[] bytes, int times) {
        return Wire.concat(Collections.nCopies(times, bytes).toArray(byte[][]::new));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "messages, '', 828600000000000000020064",
        "pings, '', 898000000000",
        "pongs, '', 8a8000000000",
        "empty messages, '', 828000000000",
        "empty fragments, 028000000000, 008000000000"
    })
    void aFloodIsClosedWithTheReason(String ofWhat, String first, String each) throws IOException {
        start();
        for (int i = 0; i < 2; i++) {
            RawClient flooder = enter();
            flooder.write(HexFormat.of().parseHex(first));
            flooder.write(repeated(HexFormat.of().parseHex(each), 100_000));
            assertThat(flooder.awaitClose()).as(ofWhat).isEqualTo("1008 more than 1000 frames a second");
        }
        assertThat(server.refusals("frames_per_second")).isEqualTo(2);
        assertThat(server.log()).containsOnlyOnce("frames a second");
    }

    @Test
    void framesBatchedInOneMessageAllCount() throws IOException {
        start();
        RawClient flooder = enter();
        flooder.send(RawClient.BINARY, repeated(Wire.frame(100), 6000));
        assertThat(flooder.awaitClose()).isEqualTo("1008 more than 1000 frames a second");
    }

    @Test
    void oneFrameOfTheLargestSizePassesAtAnyRateEvenInSmallFragmentsButASecondDoesNot() throws IOException {
        server.set("limits.bytes_per_second", 1000).set("limits.frames_per_second", 10);
        start();
        RawClient client = enter();
        byte[] largest = Wire.rpc(1, "size", "x".repeat((8 << 20) - 16));
        for (int at = 0; at < largest.length; at += 1016) {
            int end = Math.min(at + 1016, largest.length);
            int firstByte = (at == 0 ? RawClient.BINARY : 0) | (end == largest.length ? 0x80 : 0);
            client.write(RawClient.encode(firstByte, Arrays.copyOfRange(largest, at, end)));
        }
        assertThat(client.next().textFrom(9)).isEqualTo(String.valueOf((8 << 20) - 16));
        assertThat(server.metric("citadel_bytes_total{direction=\"in\"}")).isBetween(8.3e6, 8.5e6);

        client.send(RawClient.BINARY, largest);
        assertThat(client.awaitClose()).isEqualTo("1008 more than 1000 bytes a second");
        assertThat(server.refusals("bytes_per_second")).isEqualTo(1);
    }

    @Test
    void theFrameSizeFollowsItsKey() throws IOException {
        server.set("limits.frame_bytes", 100);
        start();
        RawClient client = enter();
        client.send(RawClient.BINARY, Wire.rpc(1, "size", "x".repeat(84)));
        assertThat(client.next().textFrom(9)).isEqualTo("84");

        client.send(RawClient.BINARY, Wire.rpc(1, "size", "x".repeat(85)));

        assertThat(client.awaitClose()).isEqualTo("1009 message is larger than 100 bytes");
        assertThat(server.refusals("frame_bytes")).isEqualTo(1);
        assertThat(server.metric("citadel_frames_total{direction=\"in\"}")).isEqualTo(4);
        assertThat(server.metric("citadel_frames_total{direction=\"out\"}")).isEqualTo(4);
    }

    @Test
    void unfinishedFramesTogetherAreHeldToTheBudgetAndASmallerOneStillPasses() throws IOException {
        server.set("limits.buffer_bytes", 4 << 20);
        start();
        byte[] most = Arrays.copyOf(RawClient.encode(0x82, new byte[1 << 20]), 1_000_000);
        for (int i = 0; i < 30; i++) {
            enter().write(most);
        }

        await().until(() -> server.refusals("buffer_bytes") >= 26);

        assertThat(server.metric("citadel_buffer_bytes")).isLessThan(5 << 20);
        assertThat(healthy.rpc("size", "x".repeat(200_000))).isEqualTo("200000");
    }

    @Test
    void framesThatABusyRoomHasNotReadCountToo() throws IOException {
        server.set("limits.buffer_bytes", 2 << 20);
        start();
        List<RawClient> members = List.of(enter(), enter(), enter());
        members.get(0).send(RawClient.BINARY, Wire.rpc(1, "hang", ""));
        await().until(() -> server.metric("citadel_store_bytes") > 0);

        members.get(1).send(RawClient.BINARY, Wire.frame(100, new byte[1_500_000]));
        await().until(() -> server.metric("citadel_bytes_total{direction=\"in\"}") > 1_500_000);
        members.get(2).send(RawClient.BINARY, Wire.frame(100, new byte[1_000_000]));

        assertThat(members.get(1).awaitClose()).startsWith("1013 the server is short of memory");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> healthy.rpc("release", "").equals("true"));
    }
}
