package citadel.cluster.link;

import citadel.server.net.BufferBudget;
import citadel.server.net.FrameQueue;
import io.netty.buffer.ByteBuf;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The messages that wait to be sent on one stream, and how the stream is to end. A message stays here until HTTP/2 has
 * room for it, so it can still be skipped, and a broadcast is not copied while it waits.
 *
 * <p>Any thread adds, and the event loop writes. It never calls the budget while it holds its own lock.
 */
final class SendQueue implements BufferBudget.Holder {
    private static final int MAX_SKIPPABLE = 1024;

    private final LinkContext context;
    private final Runnable requestService;

    // Guarded by this.
    private final FrameQueue reliable = new FrameQueue();
    private final FrameQueue skippable = new FrameQueue();
    private final FrameQueue latest = new FrameQueue();
    private long added;
    /** The message that is partly written, and so can no longer be skipped. */
    private byte @Nullable [] current;

    private int currentHeader;
    /** The next byte of the current message to write. It is negative inside the header. */
    private int position;
    /** Starts as true, so that the stream is not served before it has its handler. */
    private boolean serviceRequested = true;

    private boolean wasFull;
    private long unreportedBytes;

    private volatile @Nullable StreamEnd ending;

    SendQueue(LinkContext context, Runnable requestService) {
        this.context = context;
        this.requestService = requestService;
    }

    /** Queues a message. If the stream is behind, unreliable messages that are now stale are skipped. */
    void add(int type, byte[] body, Delivery delivery, boolean isBehind) {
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
            if (isBehind && delivery != Delivery.RELIABLE) {
                int stale =
                        latest.trim(1, Long.MAX_VALUE) + skippable.trim(MAX_SKIPPABLE, LinkStream.MAX_MESSAGE_BYTES);
                context.meters().skipped.increment(stale);
            }
            while (heldBytes() > LinkStream.MAX_WAITING_BYTES) {
                shed("over 24 MiB waited for the other node to read them");
            }
            wasFull |= isFull();
            wake();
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
        current = null;
        wake();
    }

    synchronized void overflow(String reason) {
        context.meters().overflows.increment();
        abort(new StreamEnd(StreamEnd.Cause.OVERFLOW, reason));
    }

    /** Asks the event loop to serve the stream, unless it has been asked already. */
    synchronized void wake() {
        if (!serviceRequested) {
            serviceRequested = true;
            requestService.run();
        }
    }

    /** Notes that the stream is being served. Returns true, once, if the queue was full and is now half empty. */
    synchronized boolean beginService() {
        serviceRequested = false;
        boolean regained = hasRegainedSpace();
        wasFull &= !regained;
        return regained;
    }

    /** Writes up to {@code limit} bytes of messages, and returns how many. */
    synchronized int write(ByteBuf out, int limit) {
        int start = out.writerIndex();
        int end = start + limit;
        while (out.writerIndex() < end && heldBytes() > 0) {
            byte[] body = current == null ? beginNext() : current;
            for (; position < 0 && out.writerIndex() < end; position++) {
                out.writeByte(currentHeader >> ((-position - 1) * Byte.SIZE));
            }
            if (position >= 0) {
                int length = Math.min(body.length - position, end - out.writerIndex());
                out.writeBytes(body, position, length);
                position += length;
            }
            current = position == body.length ? null : body;
        }
        if (isFinished() || hasRegainedSpace()) {
            wake();
        }
        return out.writerIndex() - start;
    }

    /** Never less than the bytes that the messages take on the wire. */
    @Override
    public synchronized long heldBytes() {
        return reliable.bytes() + skippable.bytes() + latest.bytes() + (current == null ? 0 : FrameQueue.cost(current));
    }

    @Override
    public synchronized long bytesAlsoIn(Set<byte[]> counted) {
        return reliable.bytesAlsoIn(counted)
                + skippable.bytesAlsoIn(counted)
                + latest.bytesAlsoIn(counted)
                + (current == null ? 0 : FrameQueue.bytesAlsoIn(counted, current));
    }

    @Override
    public synchronized void giveWay() {
        if (heldBytes() > 0) {
            shed("it held most of the memory that all streams share");
        }
    }

    @Override
    public synchronized boolean isFinished() {
        return ending != null && heldBytes() == 0;
    }

    private boolean hasRegainedSpace() {
        return wasFull && ending == null && heldBytes() <= LinkStream.WINDOW_BYTES / 2;
    }

    private byte[] beginNext() {
        FrameQueue unreliable = skippable.firstNumber() < latest.firstNumber() ? skippable : latest;
        FrameQueue earliest = reliable.firstNumber() < unreliable.firstNumber() ? reliable : unreliable;
        currentHeader = MessageReader.header((int) earliest.firstNumber(), earliest.first().length);
        position = -MessageReader.HEADER_BYTES;
        return earliest.remove();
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
