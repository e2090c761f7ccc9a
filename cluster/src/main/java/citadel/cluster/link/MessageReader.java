package citadel.cluster.link;

import static citadel.cluster.link.LinkStream.WINDOW_BYTES;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the bytes of one HTTP/2 stream into messages, and decides when the sender gets its flow-control credit back. A
 * message is {@code type u8, length u24} and a body. Used on the event loop only.
 */
final class MessageReader {
    static final int HEADER_BYTES = 4;
    /** Credit is returned in amounts of at least this, which most streams take minutes to reach. */
    private static final int RETURN_BYTES = WINDOW_BYTES / 4;

    private static final byte[] EMPTY = {};

    private int header;
    /** The bytes of the current message that have arrived, with those of its header. */
    private int received;

    private byte[] body = EMPTY;
    /** The bytes that have arrived and whose credit has not been returned. */
    private int unreturned;

    private int type;

    static int header(int type, int length) {
        return type << 24 | length;
    }

    /** Reads to the end of a message and returns its body, or to the end of the data and returns null. */
    byte @Nullable [] read(ByteBuf data) {
        for (; received < HEADER_BYTES; received++, unreturned++) {
            if (!data.isReadable()) {
                return null;
            }
            header = header << Byte.SIZE | data.readUnsignedByte();
        }
        int length = length();
        LinkConnection.require(length <= LinkStream.MAX_MESSAGE_BYTES, "a message has a bad length");
        int filled = received - HEADER_BYTES;
        int count = Math.min(data.readableBytes(), length - filled);
        if (filled + count > body.length) {
            // More than a window can arrive only once the message has been let through.
            body = Arrays.copyOf(body, filled + count > WINDOW_BYTES ? length : Math.min(length, WINDOW_BYTES));
        }
        data.readBytes(body, filled, count);
        received += count;
        unreturned += count;
        if (filled + count < length) {
            return null;
        }
        byte[] whole = body;
        type = header >>> 24;
        discard();
        return whole;
    }

    /** The type of the last whole message. */
    int type() {
        return type;
    }

    /** Whether the message that is arriving is larger than the window. */
    boolean isInsideLargeMessage() {
        return received >= HEADER_BYTES && length() > WINDOW_BYTES;
    }

    /**
     * Takes the credit to return, given that all whole messages are consumed.
     *
     * @param mayFinish whether to include what the sender needs to finish the message that is arriving. It gets no
     *     more than that, so it has to stop there if the handler does not consume the message.
     */
    int takeCredit(boolean mayFinish) {
        int consumed = unreturned - received;
        int credit = consumed >= RETURN_BYTES ? consumed : 0;
        if (mayFinish && received > 0) {
            int missing = HEADER_BYTES - received + (received < HEADER_BYTES ? 0 : length());
            int shortfall = missing - (WINDOW_BYTES - unreturned);
            credit = Math.max(credit, Math.min(shortfall, unreturned));
        }
        unreturned -= credit;
        return credit;
    }

    /** Drops the message that is arriving. */
    void discard() {
        body = EMPTY;
        received = 0;
    }

    private int length() {
        return header & 0xFFFFFF;
    }
}
