package citadel.cluster.link;

import citadel.server.net.BufferBudget;
import citadel.server.net.FrameQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts against the node's memory what a handler has been given and has not consumed, or says that it keeps unread. A
 * stream that has to give way ends with {@code OVERFLOW}, on which its handler should let go of that. The event loop
 * adds, and any thread may take it away.
 */
final class Unconsumed implements BufferBudget.Holder {
    private final BufferBudget budget;
    private final Outflow outflow;
    private final Executor eventLoop;
    private final AtomicLong heldBackBytes = new AtomicLong();
    /** Kept after the stream's end, which its unread messages may outlive. */
    private volatile @Nullable StreamHandler reader;

    private volatile boolean evicted;
    private long unreportedBytes;

    Unconsumed(BufferBudget budget, Outflow outflow, Executor eventLoop) {
        this.budget = budget;
        this.outflow = outflow;
        this.eventLoop = eventLoop;
    }

    void watch(StreamHandler handler) {
        reader = handler;
    }

    /** For a message that the handler has been given. */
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
    public void giveWay() {
        evicted = true;
        StreamHandler handler = reader;
        if (!outflow.isFinished()) {
            outflow.overflow("its unread messages held most of the memory that all streams share");
        }
        if (handler != null) {
            // The stream may have ended already, or its end may wait for a full socket.
            eventLoop.execute(handler::discardUnread);
        }
    }

    @Override
    public boolean isFinished() {
        return outflow.isFinished() && (evicted || unreadBytes() < BufferBudget.REPORT_BYTES);
    }

    private long unreadBytes() {
        StreamHandler handler = reader;
        return handler == null ? 0 : handler.unreadBytes();
    }
}
