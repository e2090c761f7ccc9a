package citadel.server.cluster.link;

import citadel.server.net.BufferBudget;
import citadel.server.net.FrameQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts against the node's memory what a handler has been given and has not consumed. A stream that has to give way
 * ends with {@code OVERFLOW}, on which its handler should let go of that. Thread-safe.
 */
final class Unconsumed implements BufferBudget.Holder {
    private final BufferBudget budget;
    private final Outflow outflow;
    private final AtomicLong bytes = new AtomicLong();

    Unconsumed(BufferBudget budget, Outflow outflow) {
        this.budget = budget;
        this.outflow = outflow;
    }

    void add(byte[] body) {
        if (bytes.getAndAdd(FrameQueue.cost(body)) == 0) {
            budget.add(this);
        }
        budget.grewBy(FrameQueue.cost(body));
    }

    void clear() {
        bytes.set(0);
    }

    @Override
    public long heldBytes() {
        return bytes.get();
    }

    @Override
    public void giveWay() {
        clear();
        outflow.overflow("its unread messages held most of the memory that all streams share");
    }

    @Override
    public boolean isFinished() {
        return outflow.isFinished();
    }
}
