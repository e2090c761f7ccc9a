package citadel.server.net;

import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import io.netty.buffer.ByteBuf;
import java.util.Set;

/**
 * The frames that wait for one client, which leave as WebSocket messages in the order they came. Each class of frame has
 * its own queue, so that a stale one is dropped with no search. Not thread-safe.
 *
 * <p>Any snapshot may be dropped: each is a delta from one that the client has acknowledged, and includes every
 * change since then.
 */
public final class OutboundFrames {
    private static final int FINAL_BINARY = 0x82;
    private static final int MAX_HEADER_BYTES = 10;
    private static final byte[] NOTHING = {};

    private final FrameQueue reliable = new FrameQueue();
    private final FrameQueue snapshots = new FrameQueue();
    private final FrameQueue unreliable = new FrameQueue();
    private final SharedTransport traffic;
    private long added;
    /** A frame that is partly written, and so can no longer be dropped. */
    private byte[] partial = NOTHING;

    private int partialOffset;

    OutboundFrames(SharedTransport traffic) {
        this.traffic = traffic;
    }

    void add(byte[] frame, boolean isReliable) {
        FrameQueue queue = isReliable ? reliable : isSnapshot(frame) ? snapshots : unreliable;
        queue.add(frame, added++);
    }

    boolean isEmpty() {
        return bytes() == 0;
    }

    /** The heap that the frames take, which is at least their size on the wire. */
    long bytes() {
        return reliable.bytes() + snapshots.bytes() + unreliable.bytes() + partial.length;
    }

    long bytesAlsoIn(Set<byte[]> counted) {
        return reliable.bytesAlsoIn(counted)
                + snapshots.bytesAlsoIn(counted)
                + unreliable.bytesAlsoIn(counted)
                + FrameQueue.bytesAlsoIn(counted, partial);
    }

    int reliableFrames() {
        return reliable.size();
    }

    /** Keeps the newest snapshot, and the newest of the other unreliable frames up to these limits. */
    void dropStale(int maxFrames, long maxBytes) {
        drop(1, maxFrames, maxBytes);
    }

    /** Returns whether there were any. */
    boolean dropAllUnreliable() {
        return drop(0, 0, 0);
    }

    void clear() {
        reliable.trim(0, 0);
        snapshots.trim(0, 0);
        unreliable.trim(0, 0);
        partial = NOTHING;
        partialOffset = 0;
    }

    /** Fills the buffer as far as its largest capacity, and returns the number of frames started. */
    int moveTo(ByteBuf out) {
        int frames = 0;
        continueFrame(out);
        while (out.maxWritableBytes() > MAX_HEADER_BYTES && !isEmpty()) {
            partial = earlier(reliable, earlier(snapshots, unreliable)).remove();
            writeHeader(out, partial.length);
            continueFrame(out);
            frames++;
        }
        return frames;
    }

    private void continueFrame(ByteBuf out) {
        int length = Math.min(partial.length - partialOffset, out.maxWritableBytes());
        out.writeBytes(partial, partialOffset, length);
        partialOffset += length;
        if (partialOffset == partial.length) {
            partial = NOTHING;
            partialOffset = 0;
        }
    }

    private boolean drop(int maxSnapshots, int maxFrames, long maxBytes) {
        int staleSnapshots = snapshots.trim(maxSnapshots, Long.MAX_VALUE);
        int staleFrames = unreliable.trim(maxFrames, maxBytes);
        traffic.droppedSnapshots.increment(staleSnapshots);
        traffic.droppedFrames.increment(staleFrames);
        return staleSnapshots + staleFrames > 0;
    }

    /** RFC 6455, section 5.2. */
    private static void writeHeader(ByteBuf out, int length) {
        if (length < 126) {
            out.writeShort(FINAL_BINARY << 8 | length);
        } else if (length <= 0xFFFF) {
            out.writeShort(FINAL_BINARY << 8 | 126).writeShort(length);
        } else {
            out.writeShort(FINAL_BINARY << 8 | 127).writeLong(length);
        }
    }

    private static FrameQueue earlier(FrameQueue one, FrameQueue other) {
        return one.firstNumber() < other.firstNumber() ? one : other;
    }

    public static boolean isSnapshot(byte[] frame) {
        return frame[Frames.LENGTH_BYTES] == 0 && frame[Frames.LENGTH_BYTES + 1] == MessageKind.SNAPSHOT;
    }
}
