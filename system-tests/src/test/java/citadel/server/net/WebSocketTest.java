package citadel.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.system.TestServer;
import citadel.testing.RawClient;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Login, framing and heartbeats, on a server with no script. */
class WebSocketTest {
    private static final int MAX_BODY = (8 << 20) - 2;

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void aGuestLogsInOnAnyPathWithTheBytesOfTheSpecification() {
        server.start();
        try (TestClient client = new TestClient(server.webSocketUri().resolve("/any/path?v=2"))) {
            client.send(HexFormat.of().parseHex("000000020005"));
            assertThat(client.expect(6).hex()).isEqualTo("01");
        }
    }

    @Test
    void aTokenIsRefusedAndFramesBehindItAreNotActedOn() {
        TestClient client = server.start().connect().send(Wire.frame(5, "token"), Wire.login(), Wire.create("a"));
        assertThat(client.expect(6).hex()).isEqualTo("0200");
        assertThat(client.awaitClose()).isEqualTo("1008 this server accepts no login tokens");
        assertThat(client.unread()).isEmpty();
        assertThat(server.guest().enter("b")).isEqualTo(1);
    }

    @Test
    void anyOtherFirstFrameMakesAGuestWithNoLoginResult() {
        TestClient client = server.start().connect();
        assertThat(client.enter("a")).isEqualTo(1);
        client.send(Wire.login(), Wire.frame(5, "token"), Wire.frame(6, "x"));
        assertThat(client.failingRpc("x", "")).isEqualTo("RPC runtime not available");
    }

    @Test
    void framesBatchedBehindTheLoginFollowItsResult() {
        TestClient client = server.start().connect().send(Wire.login(), Wire.create("a"));
        client.expect(6);
        client.expect(23);
    }

    @Test
    void aClientThatNeverLogsInIsClosed() throws IOException {
        server.set("transport.auth.handshake_timeout_ms", 1000).start();
        try (Socket mute = new Socket(
                        server.webSocketAddress().getAddress(),
                        server.webSocketAddress().getPort());
                RawClient loggedIn = new RawClient(server.webSocketAddress())) {
            loggedIn.send(RawClient.BINARY, Wire.login());
            assertThat(server.connect().awaitClose()).isEqualTo("1008 login timed out");
            mute.setSoTimeout(30_000);
            assertThat(mute.getInputStream().read()).isEqualTo(-1);

            loggedIn.send(RawClient.BINARY, Wire.create("a"));
            assertThat(loggedIn.next().kind()).isEqualTo(6);
            assertThat(loggedIn.next().kind()).isEqualTo(23);
        }
    }

    @Test
    void fragmentsAreJoinedEvenWithPingsBetweenThem() {
        TestClient client = server.start().connect();
        byte[] message = Wire.concat(Wire.login(), Wire.create("fragments"));
        for (int i = 0; i < message.length; i++) {
            client.socket()
                    .sendBinary(ByteBuffer.wrap(message, i, 1), i == message.length - 1)
                    .join();
            client.socket().sendPing(ByteBuffer.allocate(0)).join();
        }
        client.expect(6);
        assertThat(client.expect(23).text()).contains("fragments");
    }

    @Test
    void aFrameOfTheLargestSizeGetsThrough() {
        TestClient sender = server.start().guest();
        TestClient receiver = server.guest();
        receiver.failingRpc("sync", "");
        byte[] body = new byte[MAX_BODY];
        new Random(1).nextBytes(body);
        sender.send(Wire.frame(1, body));
        byte[] relayed = receiver.expect(2).body();
        assertThat(Arrays.mismatch(relayed, 8, relayed.length, body, 0, body.length))
                .isEqualTo(-1);
    }

    @Test
    void aLargerMessageIsRefusedFromItsHeaderOrOnceItsFragmentsAddUp() throws IOException {
        try (RawClient client = new RawClient(server.start().webSocketAddress())) {
            client.write(HexFormat.of().parseHex("82ff000000004000000000000000"));
            assertThat(client.awaitClose()).startsWith("1009 ");
        }
        TestClient client = server.guest();
        client.socket().sendBinary(ByteBuffer.allocate(8 << 20), false).join();
        client.socket().sendBinary(ByteBuffer.allocate(5), false).join();
        assertThat(client.awaitClose()).isEqualTo("1009 message is larger than 8 MiB");
    }

    @ParameterizedTest
    @CsvSource({
        "0000000100, 1002 frame length is below 2",
        "020000000500, 1009 frame length is above 8 MiB",
        "ffffffff0005, 1009 frame length is above 8 MiB",
        "000000050064ff, 1002 message ends inside a frame",
        "00000002006400, 1002 message ends inside a frame"
    })
    void badFramingClosesTheConnectionWithTheCause(String hex, String expected) {
        byte[] message = HexFormat.of().parseHex(hex);
        TestClient stranger = server.start().connect().send(message);
        assertThat(stranger.expect(6).hex()).isEqualTo("0202");
        assertThat(stranger.awaitClose()).startsWith(expected);

        TestClient guest = server.guest().send(message);
        assertThat(guest.awaitClose()).startsWith(expected);
        assertThat(guest.unread()).isEmpty();
    }

    @Test
    void textIsRefused() {
        TestClient client = server.start().guest();
        client.socket().sendText("hello", true).join();
        assertThat(client.awaitClose()).isEqualTo("1003 messages must be binary, not text");
    }

    @Test
    void shortBodiesAreDroppedAndSpareBytesIgnored() {
        TestClient client = server.start().guest().send();
        client.send(Wire.frame(21), Wire.frame(21, new byte[] {0, 9, 'a'}), Wire.frame(22, new byte[7]));
        client.send(Wire.frame(3, new byte[9]), Wire.frame(24), Wire.frame(25, Wire.u64(1)));
        Received joined =
                client.send(Wire.frame(21, Wire.str("a"), new byte[5])).expect(23);
        assertThat(joined.hex()).isEqualTo("0000000000000001" + "000161" + "0000");
    }

    @Test
    void aClientThatAnswersPingsStaysAndOneThatDoesNotIsClosed() throws IOException {
        server.set("transport.websocket.heartbeat_interval_ms", 50)
                .set("transport.websocket.heartbeat_timeout_ms", 1500);
        TestClient answering = server.start().guest();
        try (RawClient silent = new RawClient(server.webSocketAddress())) {
            silent.send(RawClient.BINARY, Wire.login());
            assertThat(silent.next().kind()).isEqualTo(6);
            assertThat(silent.read()).isEqualTo(RawClient.PING);
            while (silent.read() == RawClient.PING) {
                assertThat(silent.payload()).isEmpty();
            }
            assertThat(new String(silent.payload(), UTF_8)).endsWith("ping timed out");
            assertThat(silent.read()).isEqualTo(-1);
        }
        assertThat(answering.enter("a")).isEqualTo(1);
    }

    @Test
    void aPingIsAnsweredAndACloseIsEchoed() throws IOException {
        try (RawClient client = new RawClient(server.start().webSocketAddress())) {
            client.send(RawClient.PING, new byte[] {7});
            assertThat(client.read()).isEqualTo(RawClient.PONG);
            assertThat(client.payload()).containsExactly(7);
            client.send(RawClient.CLOSE, new byte[] {3, (byte) 232});
            assertThat(client.read()).isEqualTo(RawClient.CLOSE);
            assertThat(client.payload()).containsExactly(3, 232);
            assertThat(client.read()).isEqualTo(-1);
        }
    }

    @Test
    void theRelayReachesTheRoomOrFromTheLobbyEveryone() {
        TestClient first = server.start().guest();
        TestClient mate = server.guest();
        TestClient elsewhere = server.guest();
        TestClient roomless = server.guest();
        first.enter("a");
        mate.enter("a");
        elsewhere.enter("b");

        first.send(Wire.frame(100, "dropped"), Wire.frame(2, "dropped"), Wire.frame(1, new byte[] {1, 2}));
        assertThat(mate.expect(2).hex()).isEqualTo("00000000000000010102");
        roomless.send(Wire.frame(1, new byte[] {3}));
        for (TestClient other : new TestClient[] {first, mate, elsewhere}) {
            assertThat(other.expect(2).hex()).isEqualTo("000000000000000403");
        }
        roomless.failingRpc("nothing came", "");
    }

    @Test
    void theManualsExchangeTakesPlaceByteForByte() throws IOException {
        exchange(server.start().connect(), manualsFrames().subList(0, 6));
    }

    @Test
    void soDoesItsKick() throws IOException {
        TestClient client = server.script("citadel.on_message(100, function(ctx) citadel.kick(ctx.sender, 'idle') end)")
                .start()
                .guest();
        client.enter("arena");

        exchange(client.send(Wire.frame(100)), manualsFrames().subList(6, 8));
    }

    private static List<String> manualsFrames() throws IOException {
        List<String> lines = Files.readAllLines(Corpus.page("protocol.md")).stream()
                .filter(line -> line.matches("[<>] [0-9a-f ]+"))
                .toList();
        assertThat(lines).hasSize(8);
        return lines;
    }

    private static void exchange(TestClient client, List<String> lines) {
        for (String line : lines) {
            byte[] frame = HexFormat.of().parseHex(line.substring(1).replace(" ", ""));
            if (line.startsWith(">")) {
                client.send(frame);
            } else {
                Received answer = client.next();
                assertThat(Wire.frame(answer.kind(), answer.body())).isEqualTo(frame);
            }
        }
    }
}
