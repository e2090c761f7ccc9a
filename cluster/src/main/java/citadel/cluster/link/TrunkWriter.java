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
 * Writes the streams of one connection in passes, giving each a short turn in rotation. A quiet connection is woken at
 * once. A busy one comes back by itself after a short rest, in which messages gather for one TLS record and one system
 * call. On the event loop, unless a method says otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught.
final class TrunkWriter {
    private static final long REST_MICROS = 1000;
    /** A pass is busy if it has this many streams. */
    private static final int BUSY_STREAMS = 2;

    private static final int BATCH_BYTES = 48 << 10;
    /** After so many the event loop reads, and serves its other connections. */
    private static final int BATCHES_PER_PASS = 4;

    private final EventLoop loop;
    private final LinkMeters meters;
    private final Runnable pass = this::pass;

    // Guarded by this. A stream is here or among the turns once at most, which bounds both.
    private final List<TrunkStream> due = new ArrayList<>();
    private boolean passComing;

    private final Queue<TrunkStream> turns = new ArrayDeque<>();
    /** Those that have a large message to send. The first has leave to. */
    private final Set<TrunkStream> large = new LinkedHashSet<>();

    private @Nullable Channel channel;
    private boolean writing;
    private boolean continuing;
    private volatile boolean blocked = true;

    TrunkWriter(EventLoop loop, LinkMeters meters) {
        this.loop = loop;
        this.meters = meters;
    }

    /** From any thread: whether the socket is full, or not yet there. */
    boolean isBlocked() {
        return blocked;
    }

    /** From any thread. */
    void add(TrunkStream stream) {
        synchronized (this) {
            due.add(stream);
            if (passComing) {
                return;
            }
            passComing = true;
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

    /** For a stream that has ended, or has no more use for leave. */
    void withdraw(TrunkStream stream) {
        boolean hadLeave = hasLeave(stream);
        large.remove(stream);
        if (hadLeave && !large.isEmpty()) {
            large.iterator().next().outflow.wake();
        }
    }

    /** Writes until nothing waits or the socket is full. To be called as soon as it is writable again. */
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
            passComing = busy;
            gather();
        }
        write();
        if (busy) {
            loop.schedule(pass, REST_MICROS, TimeUnit.MICROSECONDS);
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

    private void giveTurn(TrunkStream stream, ByteBuf batch) {
        boolean hasLeave = hasLeave(stream);
        Outflow.Turn turn = stream.write(batch, hasLeave);
        if (turn == Outflow.Turn.MORE) {
            turns.add(stream);
        }
        if (turn == Outflow.Turn.NEEDS_LEAVE) {
            large.add(stream);
            if (hasLeave(stream)) {
                stream.outflow.wake();
            }
        } else if (hasLeave && !stream.outflow.needsToKeepLeave()) {
            withdraw(stream);
        }
    }

    private boolean hasLeave(TrunkStream stream) {
        return !large.isEmpty() && large.iterator().next().equals(stream);
    }
}
