package citadel.fuzz;

import citadel.cluster.link.Delivery;
import citadel.cluster.link.EmbeddedLink;
import citadel.cluster.link.LinkStream;
import citadel.cluster.link.StreamEnd;
import citadel.cluster.link.StreamHandler;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Plays another node against one end of a link. Each step is a byte for the {@link Step}, a byte for a stream, a byte
 * for a length, and that many bytes.
 */
final class LinkTarget implements Target {
    private enum Step {
        /** The bytes are a kind, a detail and a payload. */
        FRAME,
        SOCKET_BYTES,
        /** This end sends a message of 4 KiB for each byte. The first chooses the delivery. */
        SEND,
        CONSUME,
        CLOSE,
        /** A tenth of a second for each byte. */
        WAIT
    }

    private static final List<Step> STEPS = List.of(Step.values());
    private static final List<Delivery> DELIVERIES = List.of(Delivery.values());
    private static final int MAX_STEPS = 100;

    private final LoggedFaults faults = new LoggedFaults();

    /** Echoes each message, and consumes those of an even type. */
    private static final class Echo implements StreamHandler {
        final LinkStream stream;
        int messages;
        int ends;

        Echo(LinkStream stream) {
            this.stream = stream;
        }

        @Override
        public boolean onMessage(int type, byte[] body) {
            if (ends > 0) {
                throw new Finding("a message came after the end");
            }
            messages++;
            stream.send(type, body, Delivery.RELIABLE);
            return type % 2 == 0;
        }

        @Override
        public void onEnd(StreamEnd end) {
            ends++;
        }
    }

    /** A result is that a message arrived. */
    @Override
    public boolean accepts(byte[] input) {
        List<Echo> echoes = new ArrayList<>();
        EmbeddedLink link = new EmbeddedLink("e", stream -> {
            Echo echo = new Echo(stream);
            echoes.add(echo);
            return echo;
        });
        EmbeddedChannel channel = link.channel();
        ByteBuffer steps = ByteBuffer.wrap(input);
        for (int count = 0; count < MAX_STEPS && steps.remaining() >= 3 && channel.isOpen(); count++) {
            Step step = STEPS.get(Byte.toUnsignedInt(steps.get()) % STEPS.size());
            int stream = Byte.toUnsignedInt(steps.get());
            int length = Byte.toUnsignedInt(steps.get());
            byte[] bytes = new byte[Math.min(length, steps.remaining())];
            steps.get(bytes);
            take(step, stream, bytes, channel, echoes);
            channel.runPendingTasks();
            channel.releaseOutbound();
        }
        channel.finishAndReleaseAll();
        faults.requireNone();
        if (echoes.stream().anyMatch(echo -> echo.ends != 1) || link.heldBytes() != 0) {
            throw new Finding("a stream did not end exactly once, or still holds memory");
        }
        return echoes.stream().anyMatch(echo -> echo.messages > 0);
    }

    private static void take(Step step, int stream, byte[] bytes, EmbeddedChannel channel, List<Echo> echoes) {
        Optional<LinkStream> local = echoes.stream().skip(stream).findFirst().map(echo -> echo.stream);
        switch (step) {
            case FRAME -> {
                if (bytes.length >= 2) {
                    channel.writeInbound(Unpooled.buffer()
                            .writeShort(bytes.length - 2)
                            .writeBytes(bytes, 0, 2)
                            .writeInt(stream)
                            .writeBytes(bytes, 2, bytes.length - 2));
                }
            }
            case SOCKET_BYTES -> channel.writeInbound(Unpooled.copiedBuffer(bytes));
            case SEND -> {
                Delivery delivery = DELIVERIES.get(bytes.length == 0 ? 0 : Math.floorMod(bytes[0], DELIVERIES.size()));
                local.ifPresent(open -> open.send(0, new byte[bytes.length << 12], delivery));
            }
            case CONSUME -> local.ifPresent(LinkStream::consumed);
            case CLOSE -> local.ifPresent(open -> open.close("closed"));
            case WAIT -> channel.advanceTimeBy(100L * bytes.length, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public List<byte[]> madeSeeds() {
        String open = "000103 030065 000203 030065 ";
        String large = "020050" + "00".repeat(0x50);
        return Stream.of(
                        open + "000104 0400abcd 000204 0401abcd 030100 000002 0200 040000 000203 080078",
                        open + "000106 050000000003 000104 0600abcd 000103 0600ef 050002 0000 000003 010078",
                        open + "000103 0400ab" + large + large + "020101 02 000106 070000050000 040000")
                .map(hex -> HexFormat.of().parseHex(hex.replace(" ", "")))
                .toList();
    }
}
