package citadel.server.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.metrics.Metrics;
import citadel.server.config.Settings;
import citadel.testing.RawClient;
import citadel.testing.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With the default limits and a clock of its own, for a client that has not logged in. */
class WebSocketReaderTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final byte[] SMALL = RawClient.encode(0x82, Wire.frame(100, "x"));

    private final SharedTransport traffic =
            new SharedTransport(Settings.defaults().network(), new Metrics());
    private long millis;
    private EmbeddedChannel channel = connect();

    private EmbeddedChannel connect() {
        EmbeddedChannel fresh = new EmbeddedChannel();
        fresh.pipeline()
                .addLast(new WebSocketReader(
                        fresh, traffic, () -> false, () -> null, () -> TimeUnit.MILLISECONDS.toNanos(millis)));
        return fresh;
    }

    private void send(byte[] bytes, int times) {
        for (int i = 0; i < times; i++) {
            channel.writeInbound(Unpooled.wrappedBuffer(bytes));
        }
    }

    @Test
    void readsWhatNettysEncoderWritesHoweverItIsCutUp() {
        Random random = new Random(7);
        EmbeddedChannel client = new EmbeddedChannel(new WebSocket13FrameEncoder(true));
        List<String> sent = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            byte[] body = new byte[random.nextInt(random.nextBoolean() ? 130 : 3000)];
            random.nextBytes(body);
            byte[] message = Wire.frame(100, body);
            int cut = random.nextBoolean() ? message.length : random.nextInt(message.length);
            boolean whole = cut == message.length && random.nextBoolean();
            client.writeOutbound(new BinaryWebSocketFrame(whole, 0, Unpooled.copiedBuffer(message, 0, cut)));
            if (!whole) {
                client.writeOutbound(new PingWebSocketFrame(Unpooled.copiedBuffer(message, 0, 6)));
                sent.add("ping " + HEX.formatHex(message, 0, 6));
                ByteBuf rest = Unpooled.copiedBuffer(message, cut, message.length - cut);
                client.writeOutbound(new ContinuationWebSocketFrame(true, 0, rest));
            }
            sent.add(HEX.formatHex(message));
        }
        ByteBuf stream = Unpooled.wrappedBuffer(client.outboundMessages().toArray(new ByteBuf[0]));

        while (stream.isReadable()) {
            int length = 1 + random.nextInt(random.nextInt(8) == 0 ? 4000 : 4);
            channel.writeInbound(stream.readRetainedSlice(Math.min(length, stream.readableBytes())));
        }

        assertThat(channel.inboundMessages())
                .map(read -> read instanceof WebSocketFrame ping
                        ? "ping " + ByteBufUtil.hexDump(ping.content())
                        : HEX.formatHex((byte[]) read))
                .isEqualTo(sent);
        stream.release();
    }

    @Test
    void randomBytesGiveMessagesOrAViolation() {
        Random random = new Random(8);
        int violations = 0;
        for (int i = 0; i < 2000; i++) {
            byte[] bytes = Wire.concat(
                    SMALL, RawClient.encode(2, new byte[200]), RawClient.encode(0x88, new byte[] {3, -24, 'a'}));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            bytes[random.nextInt(20)] = (byte) random.nextInt();
            channel = connect();
            try {
                send(bytes, 1);
            } catch (Exception e) {
                assertThat(e).isInstanceOf(ProtocolViolation.class);
                violations++;
            }
            channel.finishAndReleaseAll();
        }
        assertThat(violations).isBetween(100, 1900);
        assertThat(traffic.budget.measure()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "8200, not masked",
        "c28000000000, reserved",
        "838000000000, reserved",
        "8b8000000000, reserved",
        "098000000000, fragmented or too long",
        "89fe, fragmented or too long",
        "808000000000, out of order",
        "028000000000828000000000, out of order",
        "88810000000003, bad code",
        "88820000000003ed, bad code",
        "88830000000003e8ff, bad code or reason",
        "82ffffffffffffffffff00000000, larger than 8 MiB",
        "82fe400100000000, log in first"
    })
    void whatBreaksTheRulesIsNamedAndNothingAfterItIsRead(String hex, String cause) {
        assertThatThrownBy(() -> send(HEX.parseHex(hex), 1))
                .isInstanceOf(ProtocolViolation.class)
                .hasMessageContaining(cause);
        send(SMALL, 1);
        assertThat(channel.inboundMessages()).isEmpty();
    }

    @Test
    void aClientAtTheFullRateSurvivesFiveSecondsOfLagButMayNotSaveUpMore() {
        for (; millis < 20_000; millis += 100) {
            send(SMALL, 100);
        }
        millis += 5000;
        send(SMALL, 5000);
        millis += 60_000;
        send(SMALL, 5000);

        assertThatThrownBy(() -> send(SMALL, 1)).hasMessage("more than 1000 frames a second");
    }

    @Test
    void bytesAreLimitedToTheRateAfterABurstOfFiveSecondsAndOneLargestFrame() {
        byte[] sixteenth = RawClient.encode(0x82, Wire.frame(100, new byte[(16 << 10) - 14]));
        send(sixteenth, (5 + 8) * 64);
        millis += 1000;
        send(sixteenth, 64);

        assertThatThrownBy(() -> send(sixteenth, 16)).hasMessage("more than 1048576 bytes a second");
    }
}
