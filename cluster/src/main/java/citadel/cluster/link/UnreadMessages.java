package citadel.cluster.link;

import citadel.server.net.BufferBudget;
import citadel.server.net.FrameQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts against the node's memory the messages that a handler has not consumed, or says that it still keeps. When
 * memory runs short the stream ends with {@code OVERFLOW}, and the handler is told to drop them. The event loop adds,
 * and any thread may evict.
 */
final class UnreadMessages implements BufferBudget.Holder {
    private final BufferBudget budget;
    private final SendQueue queue;
    private final Executor eventLoop;
    private final AtomicLong heldBackBytes = new AtomicLong();
    /** Kept after the stream's end, which its unread messages may outlive. */
    private volatile @Nullable StreamHandler reader;

    private volatile boolean evicted;
    private long unreportedBytes;

    UnreadMessages(BufferBudget budget, SendQueue queue, Executor eventLoop) {
        this.budget = budget;
        this.queue = queue;
        this.eventLoop = eventLoop;
    }

    void watch(StreamHandler handler) {
        reader = handler;
    }

    /** Counts a message that the handler has been given. */
    void add(byte[] body, boolean heldBack) {
        unreportedBytes += FrameQueue.cost(body);
        if (heldBack) {
            heldBackBytes.addAndGet(FrameQueue.cost(body));
        }
        if (heldBack || unreportedBytes >= BufferBudget.REPORT_BYTES) {
            if (heldBytes() > 0) {
                budget.add(this);
                budget.grewBy(unreportedBytes);
            }
            unreportedBytes = 0;
        }
    }

    void clear() {
        heldBackBytes.set(0);
    }

    @Override
    public long heldBytes() {
        return evicted ? 0 : Math.max(heldBackBytes.get(), unreadBytes());
    }

    @Override
    public void freeMemory() {
        evicted = true;
        StreamHandler handler = reader;
        if (!queue.isFinished()) {
            queue.overflow("its unread messages held most of the memory that all streams share");
        }
        if (handler != null) {
            // The stream may have ended already, or its end may wait for a full socket.
            eventLoop.execute(handler::discardUnread);
        }
    }

    @Override
    public boolean isFinished() {
        return queue.isFinished() && (evicted || unreadBytes() < BufferBudget.REPORT_BYTES);
    }

    private long unreadBytes() {
        StreamHandler handler = reader;
        return handler == null ? 0 : handler.unreadBytes();
    }
}
