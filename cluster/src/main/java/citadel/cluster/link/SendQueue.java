package citadel.cluster.link;

import citadel.server.net.BufferBudget;
import citadel.server.net.FrameQueue;
import io.netty.buffer.ByteBuf;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a stream: the messages that wait, the credit to send them, and how the stream is to end. A
 * message stays here until the socket has room for it, so it can still be skipped, and a broadcast is not copied while
 * it waits.
 *
 * <p>Any thread adds, and the event loop writes. It never calls the budget while it holds its own lock.
 */
final class SendQueue implements BufferBudget.Holder {
    /** How a turn at writing has ended. */
    enum Turn {
        /** The stream wants another turn. */
        MORE,
        /** It will ask for a turn when it has something to write. */
        IDLE,
        /** It is closed, and waits for the credit to send its last messages. */
        LINGERING,
        /** Its next message is large, so it needs the connection's one slot for large messages. */
        NEEDS_SLOT,
        ENDED
    }

    /** A turn ends once it has written this much. */
    private static final int TURN_BYTES = 4 << 10;

    private static final int MAX_SKIPPABLE = 1024;
    private static final byte[] NONE = {};

    private final LinkContext context;
    private final Runnable requestTurn;

    // Guarded by this.
    private final FrameQueue reliable = new FrameQueue();
    private final FrameQueue skippable = new FrameQueue();
    private final FrameQueue latest = new FrameQueue();
    private long added;
    /** The message that is being sent in parts, and so can no longer be skipped. */
    private byte[] current = NONE;

    private int position;
    private long credit = LinkStream.WINDOW_BYTES;
    /** Starts as true, so that nothing is written before the stream has its handler. */
    private boolean turnRequested = true;

    private boolean needsSlot;
    private boolean wasFull;
    private long unreportedBytes;

    private volatile @Nullable StreamEnd ending;

    SendQueue(LinkContext context, Runnable requestTurn) {
        this.context = context;
        this.requestTurn = requestTurn;
    }

    /** Queues a message. If the stream is behind, unreliable messages that are now stale are skipped. */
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
            FrameQueue queue = switch (delivery) {
                case RELIABLE -> reliable;
                case SKIPPABLE -> skippable;
                case LATEST -> latest;
            };
            // The number orders the messages of the three queues. Its low byte is the type.
            queue.add(body, added++ << Byte.SIZE | (type & 0xFF));
            if (delivery != Delivery.RELIABLE && (socketIsFull || credit <= 0 || needsSlot)) {
                int stale =
                        latest.trim(1, Long.MAX_VALUE) + skippable.trim(MAX_SKIPPABLE, LinkStream.MAX_MESSAGE_BYTES);
                context.meters().skipped.increment(stale);
            }
            while (heldBytes() > LinkStream.MAX_WAITING_BYTES) {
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
            context.budget().grewBy(report);
        }
    }

    boolean isFull() {
        return heldBytes() > LinkStream.WINDOW_BYTES;
    }

    /** Null until the stream is closed at this end. */
    @Nullable
    StreamEnd ending() {
        return ending;
    }

    /** Ends the stream after the messages that wait. */
    synchronized void close(String reason) {
        if (ending == null) {
            ending = new StreamEnd(StreamEnd.Cause.CLOSED, reason);
            wake();
        }
    }

    /** Ends the stream without the messages that wait. */
    synchronized void abort(StreamEnd end) {
        ending = end;
        skipUnreliable();
        reliable.trim(0, 0);
        current = NONE;
        wake();
    }

    synchronized void overflow(String reason) {
        context.meters().overflows.increment();
        abort(new StreamEnd(StreamEnd.Cause.OVERFLOW, reason));
    }

    /** Asks for a turn at writing, unless one is coming. */
    synchronized void wake() {
        if (!turnRequested) {
            turnRequested = true;
            requestTurn.run();
        }
    }

    synchronized void addCredit(int bytes) {
        credit += bytes;
        LinkFrames.require(bytes > 0 && credit <= LinkStream.WINDOW_BYTES, "it returned credit that it never had");
        if (heldBytes() > 0) {
            wake();
        }
    }

    /** Returns true, once, if the queue was full and is now half empty. */
    synchronized boolean hasRegainedSpace() {
        boolean regained = wasFull && ending == null && heldBytes() <= LinkStream.WINDOW_BYTES / 2;
        wasFull &= !regained;
        return regained;
    }

    /** Whether the peer may hold half a message, and is still to get the rest or the end that cuts it short. */
    synchronized boolean needsToKeepSlot() {
        return current.length > 0 || isFinished();
    }

    /** Writes one turn. A turn ends with a message's last part, so that the slot is held for one message only. */
    synchronized Turn write(ByteBuf out, int stream, boolean hasSlot) {
        needsSlot = false;
        int end = out.writerIndex() + TURN_BYTES;
        while (heldBytes() > 0) {
            if (out.writerIndex() >= end) {
                return Turn.MORE;
            } else if (current.length > 0) {
                writePart(out, stream);
                return Turn.MORE;
            } else if (credit <= 0) {
                turnRequested = false;
                return ending == null ? Turn.IDLE : Turn.LINGERING;
            } else if (!hasSlot && MessageAssembler.isLarge(earliest().first().length)) {
                needsSlot = true;
                turnRequested = false;
                return Turn.NEEDS_SLOT;
            }
            writeNext(out, stream);
        }
        StreamEnd last = ending;
        if (last == null) {
            turnRequested = false;
            return Turn.IDLE;
        }
        LinkFrames.text(out, LinkFrames.END, LinkFrames.CAUSES.indexOf(last.cause()), stream, last.reason());
        return Turn.ENDED;
    }

    @Override
    public synchronized long heldBytes() {
        return reliable.bytes() + skippable.bytes() + latest.bytes() + current.length;
    }

    @Override
    public synchronized long bytesAlsoIn(Set<byte[]> counted) {
        return reliable.bytesAlsoIn(counted)
                + skippable.bytesAlsoIn(counted)
                + latest.bytesAlsoIn(counted)
                + FrameQueue.bytesAlsoIn(counted, current);
    }

    @Override
    public synchronized void freeMemory() {
        if (heldBytes() > 0) {
            shed("it held most of the memory that all streams share");
        }
    }

    @Override
    public synchronized boolean isFinished() {
        return ending != null && heldBytes() == 0;
    }

    private FrameQueue earliest() {
        FrameQueue unreliable = skippable.firstNumber() < latest.firstNumber() ? skippable : latest;
        return reliable.firstNumber() < unreliable.firstNumber() ? reliable : unreliable;
    }

    /** Writes the next message or, if it needs several frames, its start. */
    private void writeNext(ByteBuf out, int stream) {
        FrameQueue queue = earliest();
        int type = (int) queue.firstNumber() & 0xFF;
        byte[] body = queue.remove();
        credit -= FrameQueue.cost(body);
        if (body.length <= LinkFrames.MAX_PAYLOAD_BYTES) {
            LinkFrames.header(out, LinkFrames.MESSAGE, type, stream, body.length)
                    .writeBytes(body);
        } else {
            LinkFrames.number(out, LinkFrames.BEGIN, type, stream, body.length);
            current = body;
            position = 0;
        }
    }

    private void writePart(ByteBuf out, int stream) {
        int length = Math.min(current.length - position, LinkFrames.MAX_PAYLOAD_BYTES);
        LinkFrames.header(out, LinkFrames.PART, 0, stream, length).writeBytes(current, position, length);
        position += length;
        if (position == current.length) {
            current = NONE;
        }
    }

    /** Frees memory by skipping the unreliable messages or, if there are none, by ending the stream. */
    private void shed(String reason) {
        int skipped = skipUnreliable();
        context.meters().skipped.increment(skipped);
        if (skipped == 0) {
            overflow(reason);
        }
        wake();
    }

    private int skipUnreliable() {
        return latest.trim(0, 0) + skippable.trim(0, 0);
    }
}
