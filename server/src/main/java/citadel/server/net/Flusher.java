package citadel.server.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadEventLoop;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Writes the outboxes of one event loop in passes. An idle loop is woken at once. A busy loop schedules its own next
 * pass after a short pause, so that no room has to wake it and each client's frames leave in one system call.
 */
final class Flusher {
    private static final long PAUSE_MICROS = 1000;

    private final EventLoop loop;
    private final Runnable pass = this::pass;
    private List<Outbox> due = new ArrayList<>();
    private List<Outbox> spare = new ArrayList<>();
    private boolean passScheduled;
    /** Used only on the event loop. */
    private @Nullable ByteBuf scratch;

    Flusher(EventLoop loop) {
        this.loop = loop;
        // An EmbeddedChannel's loop never ends, and throws if asked when it will.
        if (loop instanceof SingleThreadEventLoop) {
            loop.terminationFuture().addListener(stopped -> ReferenceCountUtil.release(scratch));
        }
    }

    /** From any thread. An outbox is in the list once at most, which bounds it. */
    void add(Outbox outbox) {
        synchronized (this) {
            due.add(outbox);
            if (passScheduled) {
                return;
            }
            passScheduled = true;
        }
        try {
            loop.execute(pass);
        } catch (RejectedExecutionException e) {
            // The network has stopped, and has closed the channel.
            outbox.discard();
        }
    }

    /**
     * An empty buffer of {@link Outbox#PIECE_BYTES}, on the event loop. It is the same one each time, unless a channel
     * still holds that, which saves the allocator's work and stays in the processor's cache.
     */
    ByteBuf borrow(ByteBufAllocator allocator) {
        if (scratch != null && scratch.refCnt() > 1) {
            scratch.release();
            scratch = null;
        }
        if (scratch == null) {
            scratch = allocator.ioBuffer(Outbox.PIECE_BYTES, Outbox.PIECE_BYTES);
        }
        return scratch.clear().retain();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // An outbox deals with its own failures.
    private void pass() {
        List<Outbox> batch;
        boolean busy;
        synchronized (this) {
            batch = due;
            due = spare;
            busy = batch.size() > 1;
            passScheduled = busy;
        }
        batch.forEach(Outbox::write);
        batch.clear();
        spare = batch;
        if (busy) {
            loop.schedule(pass, PAUSE_MICROS, TimeUnit.MICROSECONDS);
        }
    }
}
