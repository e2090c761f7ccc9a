package citadel.server.net;

import citadel.engine.session.Session;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one client's frames hold on their way in: the message that is still arriving, and those that its room
 * has not read. The event loop fills it, and any thread may evict it.
 */
final class InboundBuffer implements BufferBudget.Holder {
    private static final byte[] NOTHING = {};

    private final Channel channel;
    private final SharedTransport traffic;
    private volatile @Nullable Session session;
    private byte[] partial = NOTHING;
    private int length;
    private boolean evicted;

    InboundBuffer(Channel channel, SharedTransport traffic) {
        this.channel = channel;
        this.traffic = traffic;
        traffic.budget.add(this);
        channel.closeFuture().addListener(closed -> {
            dropPartial();
            traffic.budget.release(this);
        });
    }

    @Nullable
    Session session() {
        return session;
    }

    void setSession(@Nullable Session session) {
        this.session = session;
    }

    /**
     * Adds part of a message. Memory grows with the bytes that arrive, and not with the length that a header claims.
     * Returns how many more bytes are now held.
     *
     * @param maxBytes the largest size that the whole message can have
     */
    synchronized int append(FrameHeader header, ByteBuf in, int payloadOffset, int count, int maxBytes)
            throws ProtocolViolation {
        checkNotEvicted();
        int before = partial.length;
        if (length + count > before) {
            partial = Arrays.copyOf(partial, Math.max(length + count, Math.min(2 * before, maxBytes)));
        }
        header.readPayload(in, payloadOffset, partial, length, count);
        length += count;
        return partial.length - before;
    }

    synchronized byte[] takeMessage() throws ProtocolViolation {
        checkNotEvicted();
        byte[] message = length == partial.length ? partial : Arrays.copyOf(partial, length);
        dropPartial();
        return message;
    }

    synchronized void dropPartial() {
        partial = NOTHING;
        length = 0;
    }

    @Override
    public synchronized long heldBytes() {
        Session known = session;
        return partial.length + (known == null || evicted ? 0 : known.unreadBytes());
    }

    @Override
    public synchronized void freeMemory() {
        evicted = true;
        dropPartial();
        Session known = session;
        if (known != null) {
            known.discardUnread();
        }
        if (channel.isOpen()) {
            // Always as a task. Firing directly would run the connection's code under the budget's lock.
            channel.eventLoop().execute(() -> channel.pipeline().fireExceptionCaught(shortOfMemory()));
            traffic.buffers.exceededBy(
                    channel, "closing a connection: its frames hold most of the memory that all share");
        }
    }

    /** A session's frames outlive its connection until its room has read them. */
    @Override
    public boolean isFinished() {
        return !channel.isOpen() && heldBytes() < BufferBudget.REPORT_BYTES;
    }

    private void checkNotEvicted() throws ProtocolViolation {
        if (evicted) {
            throw shortOfMemory();
        }
    }

    private static ProtocolViolation shortOfMemory() {
        return new ProtocolViolation(
                WebSocketCloseStatus.TRY_AGAIN_LATER, "the server is short of memory for so much unread data");
    }
}
