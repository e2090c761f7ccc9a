package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.util.List;

/**
 * The frames inside TLS: {@code length u16, kind u8, detail u8, stream u32}, and a payload of that length. The header,
 * {@link #HELLO} and {@link #GOODBYE} must stay as they are in every version, so that two versions can tell that they
 * differ.
 */
final class LinkFrames {
    static final int HEADER_BYTES = 8;
    static final int MAX_PAYLOAD_BYTES = 8 << 10;

    /** {@code protocol u32}. The caller's comes first. */
    static final int HELLO = 0;
    /** Why the sender hangs up, as text. */
    static final int GOODBYE = 1;

    /** The peer answers it, so two nodes need not agree on how long a silence may be. */
    static final int PING = 2;
    /** The service's name. Only the caller opens streams. */
    static final int OPEN = 3;
    /** A whole message. The detail is its type. */
    static final int MESSAGE = 4;
    /** {@code length u32} of a message that follows in parts. The detail is its type. */
    static final int BEGIN = 5;

    static final int PART = 6;
    /** {@code bytes u32} that have been consumed. */
    static final int CREDIT = 7;
    /** The reason, as text. The detail is an index into {@link #CAUSES}. */
    static final int END = 8;

    static final int PONG = 9;

    static final List<StreamEnd.Cause> CAUSES =
            List.of(StreamEnd.Cause.CLOSED, StreamEnd.Cause.OVERFLOW, StreamEnd.Cause.FAILED);

    /** A character takes three bytes at most. */
    private static final int MAX_TEXT_CHARS = MAX_PAYLOAD_BYTES / 3;

    private LinkFrames() {}

    static LengthFieldBasedFrameDecoder decoder() {
        return new LengthFieldBasedFrameDecoder(
                HEADER_BYTES + MAX_PAYLOAD_BYTES, 0, Short.BYTES, HEADER_BYTES - Short.BYTES, 0);
    }

    static ByteBuf header(ByteBuf out, int kind, int detail, int stream, int length) {
        return out.writeShort(length).writeByte(kind).writeByte(detail).writeInt(stream);
    }

    static ByteBuf number(ByteBuf out, int kind, int detail, int stream, int number) {
        return header(out, kind, detail, stream, Integer.BYTES).writeInt(number);
    }

    static ByteBuf text(ByteBuf out, int kind, int detail, int stream, String text) {
        byte[] bytes =
                text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS)).getBytes(UTF_8);
        return header(out, kind, detail, stream, bytes.length).writeBytes(bytes);
    }

    static int kindOf(ByteBuf frame) {
        return frame.getUnsignedByte(2);
    }

    static int detailOf(ByteBuf frame) {
        return frame.getUnsignedByte(3);
    }

    static int streamOf(ByteBuf frame) {
        return frame.getInt(4);
    }

    static int lengthOf(ByteBuf frame) {
        return frame.getUnsignedShort(0);
    }

    static int numberOf(ByteBuf frame) {
        require(lengthOf(frame) >= Integer.BYTES, "a frame is too short");
        return frame.getInt(HEADER_BYTES);
    }

    static String textOf(ByteBuf frame) {
        return frame.toString(HEADER_BYTES, lengthOf(frame), UTF_8);
    }

    /** Ends the connection of a peer that breaks a rule. */
    static void require(boolean kept, String otherwise) {
        if (!kept) {
            throw new CorruptedFrameException(otherwise);
        }
    }
}
