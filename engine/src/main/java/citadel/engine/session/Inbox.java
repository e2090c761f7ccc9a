package citadel.engine.session;

import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A connection's unread frames, kept as the messages they came in. The transport adds them, and the task that
 * holds the session takes them. Overflow rule: nothing is dropped, but the transport stops reading while the inbox is full.
 */
final class Inbox {
    private static final int FULL_BYTES = 256 * 1024;
    private static final int RESUME_BYTES = FULL_BYTES / 4;
    /** What the heap spends on a queued message besides its content. */
    private static final int MESSAGE_OVERHEAD_BYTES = 48;

    private final Queue<byte[]> messages = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytes = new AtomicLong();
    private final Runnable onSpace;
    /** The rest of a message that is partly read. The reader takes it out while it moves the position. */
    private final AtomicReference<@Nullable ByteBuffer> current = new AtomicReference<>();

    Inbox(Runnable onSpace) {
        this.onSpace = onSpace;
    }

    void add(byte[] message) {
        bytes.addAndGet(cost(message.length));
        messages.add(message);
    }

    long bytes() {
        return bytes.get();
    }

    /** May be called from any thread. */
    void discard() {
        ByteBuffer rest = current.getAndSet(null);
        if (rest != null) {
            bytes.addAndGet(-cost(rest.capacity()));
        }
        for (byte[] message = messages.poll(); message != null; message = messages.poll()) {
            bytes.addAndGet(-cost(message.length));
        }
    }

    boolean isFull() {
        return bytes.get() > FULL_BYTES;
    }

    /** Whether a message is waiting that {@link #poll} has not begun. */
    boolean hasNewMessage() {
        return !messages.isEmpty();
    }

    /** As {@link #poll}, but the frame stays here, where it is counted and can be discarded. */
    @Nullable
    ByteBuffer peek() {
        ByteBuffer message = current.get();
        if (message == null) {
            byte[] next = messages.peek();
            if (next == null) {
                return null;
            }
            message = ByteBuffer.wrap(next);
        }
        return message.slice(message.position() + Frames.LENGTH_BYTES, message.getInt(message.position()));
    }

    /** Takes the next frame, positioned at its kind. Returns null if there is none. */
    @Nullable
    ByteBuffer poll() {
        ByteBuffer message = current.getAndSet(null);
        if (message == null) {
            byte[] next = messages.poll();
            if (next == null) {
                return null;
            }
            message = ByteBuffer.wrap(next);
        }
        int length = message.getInt();
        ByteBuffer frame = message.slice(message.position(), length);
        message.position(message.position() + length);
        if (message.hasRemaining()) {
            current.set(message);
        } else {
            free(cost(message.capacity()));
        }
        return frame;
    }

    private void free(long cost) {
        long left = bytes.addAndGet(-cost);
        if (left <= RESUME_BYTES && left + cost > RESUME_BYTES) {
            onSpace.run();
        }
    }

    private static long cost(int messageBytes) {
        return (long) messageBytes + MESSAGE_OVERHEAD_BYTES;
    }
}
