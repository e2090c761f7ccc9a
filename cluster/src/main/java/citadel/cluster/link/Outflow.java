package citadel.cluster.link;

import citadel.server.net.BufferBudget;
import citadel.server.net.FrameQueue;
import io.netty.buffer.ByteBuf;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a stream: what waits, the credit for it, and how the stream is to end. Any thread adds, and the
 * event loop writes. It calls no handler, and never calls the budget under its own lock.
 */
final class Outflow implements BufferBudget.Holder {
    /** How a turn at writing has ended. */
    enum Turn {
        /** It wants another. */
        MORE,
        /** It asks for the next when there is reason to. */
        IDLE,
        /** The same, but it is closed and only waits for credit. */
        LINGERING,
        /** Its next message is large, and it must have the connection's leave for that. */
        NEEDS_LEAVE,
        ENDED
    }

    /** A turn ends once it has written this much. */
    private static final int TURN_BYTES = 4 << 10;

    private final BufferBudget budget;
    private final LinkMeters meters;
    private final Runnable askForTurn;

    // Guarded by this.
    private final SendQueue queue = new SendQueue();
    private long credit = LinkStream.WINDOW_BYTES;
    /** True from the start, so that nothing is written before the stream has its handler. */
    private boolean turnComing = true;

    private boolean needsLeave;
    private boolean wasFull;
    private long unreportedBytes;
    private volatile @Nullable StreamEnd ending;

    Outflow(BufferBudget budget, LinkMeters meters, Runnable askForTurn) {
        this.budget = budget;
        this.meters = meters;
        this.askForTurn = askForTurn;
    }

    void add(int type, byte[] body, Delivery delivery, boolean socketIsFull) {
        long report;
        synchronized (this) {
            if (ending != null) {
                return;
            }
            if (body.length > LinkStream.MAX_MESSAGE_BYTES) {
                overflow("a message is larger than 10 MiB");
                return;
            }
            queue.add(type, body, delivery);
            if (delivery != Delivery.RELIABLE && (socketIsFull || credit <= 0 || needsLeave)) {
                meters.skipped.increment(queue.skipStale());
            }
            while (queue.bytes() > LinkStream.MAX_WAITING_BYTES) {
                shed("over 24 MiB waited for the other node to read them");
            }
            wasFull |= isFull();
            if (credit > 0) {
                wake();
            }
            unreportedBytes += FrameQueue.cost(body);
            report = unreportedBytes < BufferBudget.REPORT_BYTES ? 0 : unreportedBytes;
            unreportedBytes -= report;
        }
        if (report > 0) {
            budget.grewBy(report);
        }
    }

    synchronized boolean isFull() {
        return queue.bytes() > LinkStream.WINDOW_BYTES;
    }

    /** True once for each time that it has been full and is now half empty. */
    synchronized boolean hasRegainedSpace() {
        boolean regained = wasFull && ending == null && queue.bytes() <= LinkStream.WINDOW_BYTES / 2;
        wasFull &= !regained;
        return regained;
    }

    synchronized void addCredit(int bytes) {
        credit += bytes;
        LinkFrames.require(bytes > 0 && credit <= LinkStream.WINDOW_BYTES, "it returned credit that it never had");
        if (queue.bytes() > 0) {
            wake();
        }
    }

    /** Null until the stream is closed at this end. */
    @Nullable
    StreamEnd ending() {
        return ending;
    }

    /** Ends after what waits. */
    synchronized void close(String reason) {
        if (ending == null) {
            ending = new StreamEnd(StreamEnd.Cause.CLOSED, reason);
            wake();
        }
    }

    /** Ends without what waits. */
    synchronized void abort(StreamEnd end) {
        ending = end;
        queue.clear();
        wake();
    }

    synchronized void overflow(String reason) {
        meters.overflows.increment();
        abort(new StreamEnd(StreamEnd.Cause.OVERFLOW, reason));
    }

    synchronized void wake() {
        if (!turnComing) {
            turnComing = true;
            askForTurn.run();
        }
    }

    /** Whether the peer may be left with half a message: more of it is to come, or the end that cuts it short. */
    synchronized boolean needsToKeepLeave() {
        return queue.isInsideMessage() || isFinished();
    }

    /** A turn ends with a large message's last part, so that leave is for one message. */
    synchronized Turn write(ByteBuf out, int stream, boolean hasLeave) {
        needsLeave = false;
        int end = out.writerIndex() + TURN_BYTES;
        while (queue.bytes() > 0) {
            if (out.writerIndex() >= end) {
                return Turn.MORE;
            } else if (queue.isInsideMessage()) {
                queue.writePart(out, stream);
                return Turn.MORE;
            } else if (credit <= 0) {
                turnComing = false;
                return ending == null ? Turn.IDLE : Turn.LINGERING;
            } else if (!hasLeave && Inflow.isLarge(queue.nextLength())) {
                needsLeave = true;
                turnComing = false;
                return Turn.NEEDS_LEAVE;
            }
            credit -= queue.writeNext(out, stream);
        }
        StreamEnd last = ending;
        if (last == null) {
            turnComing = false;
            return Turn.IDLE;
        }
        LinkFrames.text(out, LinkFrames.END, LinkFrames.CAUSES.indexOf(last.cause()), stream, last.reason());
        return Turn.ENDED;
    }

    @Override
    public synchronized long heldBytes() {
        return queue.bytes();
    }

    @Override
    public synchronized long bytesAlsoIn(Set<byte[]> counted) {
        return queue.bytesAlsoIn(counted);
    }

    @Override
    public synchronized void giveWay() {
        if (queue.bytes() > 0) {
            shed("it held most of the memory that all streams share");
        }
    }

    @Override
    public synchronized boolean isFinished() {
        return ending != null && queue.bytes() == 0;
    }

    private void shed(String reason) {
        int skipped = queue.skipAll();
        meters.skipped.increment(skipped);
        if (skipped == 0) {
            overflow(reason);
        }
        wake();
    }
}
