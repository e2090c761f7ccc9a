package citadel.cluster.link;

import citadel.server.net.FrameQueue;
import io.netty.buffer.ByteBuf;
import java.util.Set;

/** The messages that wait on one stream, in a queue for each {@link Delivery}. Not thread-safe. */
final class SendQueue {
    static final int MAX_SKIPPABLE = 1024;

    private static final byte[] NOTHING = {};

    private final FrameQueue reliable = new FrameQueue();
    private final FrameQueue skippable = new FrameQueue();
    private final FrameQueue latest = new FrameQueue();
    private long added;
    /** A message that has left its queue to go in parts, and so can no longer be skipped. */
    private byte[] begun = NOTHING;

    private int begunAt;

    void add(int type, byte[] body, Delivery delivery) {
        FrameQueue queue = switch (delivery) {
            case RELIABLE -> reliable;
            case SKIPPABLE -> skippable;
            case LATEST -> latest;
        };
        // The number orders the queues, and carries the type in its low byte.
        queue.add(body, added++ << Byte.SIZE | (type & 0xFF));
    }

    long bytes() {
        return reliable.bytes() + skippable.bytes() + latest.bytes() + begun.length;
    }

    long bytesAlsoIn(Set<byte[]> counted) {
        return reliable.bytesAlsoIn(counted)
                + skippable.bytesAlsoIn(counted)
                + latest.bytesAlsoIn(counted)
                + FrameQueue.bytesAlsoIn(counted, begun);
    }

    /** Returns how many went. */
    int skipStale() {
        return latest.trim(1, Long.MAX_VALUE) + skippable.trim(MAX_SKIPPABLE, LinkStream.MAX_MESSAGE_BYTES);
    }

    /** Returns how many went. */
    int skipAll() {
        return latest.trim(0, 0) + skippable.trim(0, 0);
    }

    void clear() {
        skipAll();
        reliable.trim(0, 0);
        begun = NOTHING;
    }

    boolean isInsideMessage() {
        return begun.length > 0;
    }

    /** There must be a next message. */
    int nextLength() {
        return earliest().first().length;
    }

    /** Writes the next message, or the start of one that needs parts. Returns its cost in credit. */
    long writeNext(ByteBuf out, int stream) {
        FrameQueue queue = earliest();
        int type = (int) queue.firstNumber() & 0xFF;
        byte[] body = queue.remove();
        if (body.length <= LinkFrames.MAX_PAYLOAD_BYTES) {
            LinkFrames.header(out, LinkFrames.MESSAGE, type, stream, body.length)
                    .writeBytes(body);
        } else {
            LinkFrames.number(out, LinkFrames.BEGIN, type, stream, body.length);
            begun = body;
            begunAt = 0;
        }
        return FrameQueue.cost(body);
    }

    void writePart(ByteBuf out, int stream) {
        int length = Math.min(begun.length - begunAt, LinkFrames.MAX_PAYLOAD_BYTES);
        LinkFrames.header(out, LinkFrames.PART, 0, stream, length).writeBytes(begun, begunAt, length);
        begunAt += length;
        if (begunAt == begun.length) {
            begun = NOTHING;
        }
    }

    private FrameQueue earliest() {
        FrameQueue unreliable = skippable.firstNumber() < latest.firstNumber() ? skippable : latest;
        return reliable.firstNumber() < unreliable.firstNumber() ? reliable : unreliable;
    }
}
