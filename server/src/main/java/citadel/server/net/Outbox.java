package citadel.server.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Frames on their way to one client. Any thread adds; the event loop writes all that have gathered as one buffer.
 *
 * <p>Overflow rule: while the socket is full, stale unreliable frames are dropped. The client is dropped when it has
 * read nothing for {@link #GRACE} with more than {@code capacity} reliable frames waiting, or for {@code stalled_ms} with
 * any, or at once when {@link #MAX_BYTES} wait. So a burst alone never disconnects a client that reads.
 *
 * <p>A large frame goes out in pieces. Between calls of {@link #write} one is left unfinished only while the channel is
 * not writable, so a ping or pong that waits for a writable channel never lands inside it.
 */
@SuppressWarnings(
        "FutureReturnValueIgnored") // Failed writes go to exceptionCaught, and a failed close needs no handling.
final class Outbox implements BufferBudget.Holder {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final long MAX_BYTES = 16 << 20;
    /** Enough for a frame of the largest size and those around it. */
    private static final long MAX_UNRELIABLE_BYTES = 9 << 20;

    /** With the water mark, this bounds the direct memory that a stalled client holds. */
    static final int PIECE_BYTES = 16 << 10;

    private static final WriteBufferWaterMark WATER_MARK = new WriteBufferWaterMark(2 << 10, 4 << 10);
    /** Linux would let this grow to megabytes, of stale frames that could no longer be dropped. */
    private static final int SOCKET_BUFFER_BYTES = 64 << 10;

    private final Channel channel;
    private final int capacity;
    private final SharedTransport traffic;
    private final Flusher flusher;

    // Guarded by this.
    private final OutboundFrames backlog;
    private boolean writeScheduled;
    private boolean blocked;
    private boolean sealed;
    private long unreportedBytes;
    private @Nullable CloseWebSocketFrame closeFrame;

    // These belong to the event loop.
    private final ChannelTimer stall;
    private boolean writing;

    Outbox(Channel channel, int capacity, SharedTransport traffic) {
        this.channel = channel;
        this.capacity = capacity;
        this.traffic = traffic;
        flusher = traffic.flusherOf(channel);
        backlog = new OutboundFrames(traffic);
        stall = new ChannelTimer(channel);
        channel.config().setWriteBufferWaterMark(WATER_MARK).setOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES);
        traffic.budget.add(this);
        channel.closeFuture().addListener(closed -> traffic.budget.release(this));
    }

    /** From any thread. */
    void add(byte[] frame, boolean reliable) {
        boolean schedule;
        long report;
        synchronized (this) {
            if (sealed) {
                return;
            }
            backlog.add(frame, reliable);
            if (blocked && !reliable) {
                backlog.dropStale(capacity, MAX_UNRELIABLE_BYTES);
            }
            if (backlog.bytes() > MAX_BYTES) {
                freeMemory(traffic.stall);
            }
            schedule = !writeScheduled;
            writeScheduled = true;
            unreportedBytes += FrameQueue.cost(frame);
            report = unreportedBytes < BufferBudget.REPORT_BYTES ? 0 : unreportedBytes;
            unreportedBytes -= report;
        }
        if (schedule) {
            flusher.add(this);
        }
        if (report > 0) {
            traffic.budget.grewBy(report);
        }
    }

    /** From any thread. Unreliable frames alone do not count, since on a slow link some always wait. */
    synchronized boolean isCongested() {
        return blocked && backlog.reliableFrames() > 0 && backlog.bytes() > PIECE_BYTES;
    }

    /** From any thread. */
    void onEventLoop(Runnable task) {
        try {
            channel.eventLoop().execute(task);
        } catch (RejectedExecutionException e) {
            // The network has stopped, and has closed the channel.
            discard();
        }
    }

    /** Takes no more frames, and sends {@code close} after those that wait. */
    void finishWith(CloseWebSocketFrame close) {
        synchronized (this) {
            sealed = true;
            closeFrame = close;
        }
        write();
    }

    /** From any thread. */
    synchronized void discard() {
        sealed = true;
        backlog.clear();
        if (closeFrame != null) {
            closeFrame.release();
            closeFrame = null;
        }
    }

    /** Writes until nothing waits or the socket is full. To be called as soon as the channel is writable again. */
    void write() {
        if (writing) {
            return;
        }
        writing = true;
        try {
            for (Object piece = nextPiece(); piece != null; piece = nextPiece()) {
                channel.writeAndFlush(piece, channel.voidPromise());
            }
        } catch (RuntimeException | Error e) {
            channel.pipeline().fireExceptionCaught(e);
        } finally {
            writing = false;
        }
    }

    @Override
    public synchronized long heldBytes() {
        return backlog.bytes();
    }

    @Override
    public synchronized long bytesAlsoIn(Set<byte[]> counted) {
        return backlog.bytesAlsoIn(counted);
    }

    @Override
    public boolean isFinished() {
        return !channel.isOpen();
    }

    @Override
    public synchronized void freeMemory() {
        freeMemory(traffic.buffers);
    }

    private void freeMemory(SharedTransport.Limit limit) {
        if (!backlog.dropAllUnreliable()) {
            dropClient(limit);
        }
    }

    private synchronized @Nullable Object nextPiece() {
        if (!channel.isWritable()) {
            // The next write comes when the socket has room.
            writeScheduled = true;
            blocked = true;
            backlog.dropStale(capacity, MAX_UNRELIABLE_BYTES);
            watchStall(Duration.ZERO);
            return null;
        }
        if (blocked) {
            blocked = false;
            stall.cancel();
        }
        if (backlog.isEmpty()) {
            writeScheduled = false;
            CloseWebSocketFrame close = closeFrame;
            closeFrame = null;
            return close;
        }
        int size = (int) Math.min(backlog.bytes(), PIECE_BYTES);
        // If bytes are still unsent, this piece will wait too, so it gets a buffer of its exact size.
        boolean nothingUnsent = channel.bytesBeforeUnwritable() > WATER_MARK.high();
        ByteBuf piece = nothingUnsent
                ? flusher.borrow(channel.alloc())
                : channel.alloc().ioBuffer(size, size);
        traffic.framesOut.increment(backlog.moveTo(piece));
        traffic.bytesOut.increment(piece.readableBytes());
        return piece;
    }

    private void watchStall(Duration soFar) {
        Duration left = traffic.limits.stalled().minus(soFar);
        Duration wait = left.compareTo(GRACE) < 0 ? left : GRACE;
        stall.set(wait, () -> {
            if (wait.equals(left) || isOverCapacity()) {
                dropClient(traffic.stall);
            } else {
                watchStall(soFar.plus(wait));
            }
        });
    }

    private synchronized boolean isOverCapacity() {
        return backlog.reliableFrames() > capacity;
    }

    /** Closes the socket with no close frame, which would never get through. Safe on any thread. */
    private void dropClient(SharedTransport.Limit limit) {
        discard();
        onEventLoop(() -> {
            if (channel.isOpen()) {
                traffic.droppedClients.increment();
                limit.exceededBy(channel, "dropping a client: it does not read what it is sent");
                channel.close();
            }
        });
    }
}
