package citadel.server.net;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Frames on their way to one client. Any thread adds; the event loop writes all that have gathered with one flush.
 *
 * <p>Overflow rule: a client is behind when its socket is full and more than {@code capacity} frames wait. Unreliable
 * frames for it are then skipped. It is dropped if it stays behind for {@link #GRACE}, or at once when
 * {@link #MAX_BYTES} wait. So a burst alone never costs a reading client its connection.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught; a failed close is moot.
final class Outbox {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final long MAX_BYTES = 16 << 20;
    /** What the heap spends on a queued frame besides its content. */
    private static final int FRAME_OVERHEAD_BYTES = 48;

    private final Channel channel;
    private final int capacity;
    private final Queue<byte[]> frames = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waitingFrames = new AtomicInteger();
    private final AtomicLong waitingBytes = new AtomicLong();
    private final AtomicBoolean writeScheduled = new AtomicBoolean();
    private final Runnable writeTask = this::write;
    private final Alarm grace;
    private volatile boolean behind;
    private volatile boolean sealed;
    private @Nullable CloseWebSocketFrame farewell;

    Outbox(Channel channel, int capacity) {
        this.channel = channel;
        this.capacity = capacity;
        this.grace = new Alarm(channel);
    }

    /** From any thread. */
    void add(byte[] frame, boolean reliable) {
        if (sealed || (behind && !reliable)) {
            return;
        }
        if (waitingBytes.addAndGet(cost(frame)) > MAX_BYTES) {
            sealed = true;
            onEventLoop(this::dropClient);
            return;
        }
        waitingFrames.incrementAndGet();
        frames.add(frame);
        scheduleWrite();
    }

    /** From any thread. */
    void scheduleWrite() {
        if (!writeScheduled.get() && writeScheduled.compareAndSet(false, true)) {
            onEventLoop(writeTask);
        }
    }

    /** From any thread. */
    void onEventLoop(Runnable task) {
        try {
            channel.eventLoop().execute(task);
        } catch (RejectedExecutionException e) {
            // The network has stopped, and has closed the channel.
            sealed = true;
        }
    }

    /** Takes no more frames, and sends {@code close} after those that wait. */
    void finishWith(CloseWebSocketFrame close) {
        sealed = true;
        farewell = close;
        write();
    }

    void discard() {
        sealed = true;
        frames.clear();
        if (farewell != null) {
            farewell.release();
            farewell = null;
        }
    }

    private void write() {
        writeScheduled.set(false);
        byte[] frame;
        while (channel.isWritable() && (frame = frames.poll()) != null) {
            waitingFrames.decrementAndGet();
            waitingBytes.addAndGet(-cost(frame));
            channel.write(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(frame)), channel.voidPromise());
        }
        if (farewell != null && frames.isEmpty()) {
            CloseWebSocketFrame close = farewell;
            farewell = null;
            channel.write(close, channel.voidPromise());
        }
        // If this makes the channel writable again, the connection schedules the next write.
        channel.flush();
        if (waitingFrames.get() <= capacity) {
            behind = false;
            grace.cancel();
        } else if (!channel.isWritable()) {
            behind = true;
            grace.set(GRACE, this::dropClient);
        }
    }

    private void dropClient() {
        if (channel.isOpen()) {
            LOG.warn("dropping the client at {}: it does not read what it is sent", channel.remoteAddress());
            channel.close();
        }
    }

    private static long cost(byte[] frame) {
        return (long) frame.length + FRAME_OVERHEAD_BYTES;
    }
}
