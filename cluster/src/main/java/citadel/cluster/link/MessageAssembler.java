package citadel.cluster.link;

import citadel.server.net.FrameQueue;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import org.jspecify.annotations.Nullable;

/** The receiving half of a stream: the message that is arriving, and the credit to return. Used on the loop only. */
final class MessageAssembler {
    /** Credit is returned in amounts of at least this, which most streams take minutes to reach. */
    private static final int RETURN_BYTES = LinkStream.WINDOW_BYTES / 4;

    private static final byte[] NOTHING = {};

    private byte[] partial = NOTHING;
    private int filled;
    private int type;
    /** The cost of the whole messages whose credit has not been returned, consumed or not. */
    private int unreturned;

    private int consumed;

    /** A connection carries one large message at a time, which bounds the memory of incomplete messages. */
    static boolean isLarge(int length) {
        return length > LinkStream.WINDOW_BYTES;
    }

    /** The type of the last message that began. */
    int type() {
        return type;
    }

    boolean isInsideLargeMessage() {
        return isLarge(partial.length);
    }

    byte[] whole(ByteBuf frame) {
        start(frame);
        return arrived(ByteBufUtil.getBytes(frame, LinkFrames.HEADER_BYTES, LinkFrames.lengthOf(frame)));
    }

    void begin(ByteBuf frame) {
        start(frame);
        int length = LinkFrames.numberOf(frame);
        LinkFrames.require(length > 0 && length <= LinkStream.MAX_MESSAGE_BYTES, "a message has a bad length");
        partial = new byte[length];
        filled = 0;
    }

    /** Returns the message if this was its last part, and otherwise null. */
    byte @Nullable [] part(ByteBuf frame) {
        int length = LinkFrames.lengthOf(frame);
        LinkFrames.require(length > 0 && length <= partial.length - filled, "a part lies outside its message");
        frame.getBytes(LinkFrames.HEADER_BYTES, partial, filled, length);
        filled += length;
        if (filled < partial.length) {
            return null;
        }
        byte[] body = partial;
        dropPartial();
        return arrived(body);
    }

    void dropPartial() {
        partial = NOTHING;
        filled = 0;
    }

    /** Returns whether there is now credit to send. */
    boolean consumeAll() {
        consumed = unreturned;
        return consumed >= RETURN_BYTES;
    }

    void writeCredit(ByteBuf out, int stream) {
        if (consumed >= RETURN_BYTES) {
            LinkFrames.number(out, LinkFrames.CREDIT, 0, stream, consumed);
            unreturned -= consumed;
            consumed = 0;
        }
    }

    private void start(ByteBuf frame) {
        LinkFrames.require(partial.length == 0, "a message began inside another");
        LinkFrames.require(unreturned < LinkStream.WINDOW_BYTES, "it sent a message with no credit");
        type = LinkFrames.detailOf(frame);
    }

    private byte[] arrived(byte[] body) {
        unreturned += (int) FrameQueue.cost(body);
        return body;
    }
}
