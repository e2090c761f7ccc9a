package citadel.cluster.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Writes the streams of one connection in passes, giving each a short turn in rotation. On a quiet connection a pass
 * starts at once. A busy one pauses between passes, so that many messages share a TLS record and a system call. Methods
 * run on the event loop, unless they say otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught.
final class LinkWriter {
    private static final long PAUSE_MICROS = 1000;
    /** A pass with this many streams makes the connection busy. */
    private static final int BUSY_STREAMS = 2;

    private static final int BATCH_BYTES = 48 << 10;
    /** After this many batches the event loop reads, and serves its other connections. */
    private static final int BATCHES_PER_PASS = 4;

    private final EventLoop loop;
    private final LinkMeters meters;
    private final Runnable pass = this::pass;

    // Guarded by this. A stream is here or among the turns once at most, which bounds both.
    private final List<LinkStream> due = new ArrayList<>();
    private boolean passScheduled;

    private final Queue<LinkStream> turns = new ArrayDeque<>();
    /** The streams that have a large message to send. The first holds the connection's one slot for it. */
    private final Set<LinkStream> large = new LinkedHashSet<>();

    private @Nullable Channel channel;
    private boolean writing;
    private boolean continuing;
    private volatile boolean blocked = true;

    LinkWriter(EventLoop loop, LinkMeters meters) {
        this.loop = loop;
        this.meters = meters;
    }

    /** Whether the socket is full, or not yet connected. Any thread may call this. */
    boolean isBlocked() {
        return blocked;
    }

    /** Gives the stream a turn in the next pass. Any thread may call this. */
    void add(LinkStream stream) {
        synchronized (this) {
            due.add(stream);
            if (passScheduled) {
                return;
            }
            passScheduled = true;
        }
        try {
            loop.execute(pass);
        } catch (RejectedExecutionException stopped) {
            // Its streams have ended with it.
        }
    }

    void start(Channel linked) {
        channel = linked;
        write();
    }

    /** Frees the slot of a stream that has ended or has finished its large message. */
    void releaseSlot(LinkStream stream) {
        boolean hadSlot = hasSlot(stream);
        large.remove(stream);
        if (hadSlot && !large.isEmpty()) {
            large.iterator().next().queue.wake();
        }
    }

    /** Writes until nothing waits or the socket is full. Call it whenever the socket becomes writable. */
    void write() {
        Channel out = channel;
        if (out == null || writing) {
            return;
        }
        writing = true;
        try {
            for (int i = 0; i < BATCHES_PER_PASS && out.isWritable() && gather(); i++) {
                writeBatch(out);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            out.pipeline().fireExceptionCaught(e);
        } finally {
            writing = false;
        }
        blocked = !out.isWritable();
        if (!blocked && !turns.isEmpty() && !continuing) {
            continuing = true;
            // Unlike execute, this lets the event loop poll its sockets first.
            loop.schedule(this::continueWriting, 0, TimeUnit.NANOSECONDS);
        }
    }

    private void continueWriting() {
        continuing = false;
        write();
    }

    private void pass() {
        boolean busy;
        synchronized (this) {
            busy = due.size() >= BUSY_STREAMS;
            passScheduled = busy;
            gather();
        }
        write();
        if (busy) {
            loop.schedule(pass, PAUSE_MICROS, TimeUnit.MICROSECONDS);
        }
    }

    /** Returns whether any stream wants a turn. */
    private synchronized boolean gather() {
        turns.addAll(due);
        due.clear();
        return !turns.isEmpty();
    }

    private void writeBatch(Channel out) {
        // The JDK's TLS works on arrays. The size leaves room for the last turn.
        ByteBuf batch = out.alloc().heapBuffer(BATCH_BYTES + 2 * LinkFrames.MAX_PAYLOAD_BYTES);
        try {
            while (batch.readableBytes() < BATCH_BYTES && !turns.isEmpty()) {
                giveTurn(turns.remove(), batch);
            }
            if (batch.isReadable()) {
                meters.writes.increment();
                meters.bytesOut.increment(batch.readableBytes());
                out.writeAndFlush(batch.retain(), out.voidPromise());
            }
        } finally {
            batch.release();
        }
    }

    private void giveTurn(LinkStream stream, ByteBuf batch) {
        boolean hasSlot = hasSlot(stream);
        SendQueue.Turn turn = stream.write(batch, hasSlot);
        if (turn == SendQueue.Turn.MORE) {
            turns.add(stream);
        }
        if (turn == SendQueue.Turn.NEEDS_SLOT) {
            large.add(stream);
            if (hasSlot(stream)) {
                stream.queue.wake();
            }
        } else if (hasSlot && !stream.queue.needsToKeepSlot()) {
            releaseSlot(stream);
        }
    }

    private boolean hasSlot(LinkStream stream) {
        return !large.isEmpty() && large.iterator().next().equals(stream);
    }
}
