package citadel.engine.session;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a session's frames are read: those that were put back, then an injected join, and then the inbox.
 * For the task that holds the session, unless noted.
 */
public final class SessionFrames {
    private final Inbox inbox;
    private final SessionOrders orders;
    private final AtomicReference<@Nullable MatchJoin> injected = new AtomicReference<>();

    /** Frames that were counted as read, but that a room on another node has sent back unread. */
    private @Nullable Deque<ByteBuffer> putBack;

    /** The injected join whose frame has been read, until the owner asks for a later frame. */
    private @Nullable MatchJoin matchJoin;

    private long framesRead;

    SessionFrames(Inbox inbox, SessionOrders orders) {
        this.inbox = inbox;
        this.orders = orders;
    }

    /** May be called from any thread. */
    void inject(MatchJoin join) {
        injected.set(join);
    }

    /** Whether an injected join waits to be read. May be called from any thread. */
    boolean hasInjected() {
        return injected.get() != null;
    }

    /** The injected join whose frame was the last to be read, or null. */
    @Nullable
    MatchJoin matchJoin() {
        return matchJoin;
    }

    /** Takes the next frame, positioned at its kind. Returns null if there is none. */
    public @Nullable ByteBuffer next() {
        ByteBuffer join = nextInjected();
        return join != null ? join : nextOfClient();
    }

    /** As {@link #next}, but takes only the frame of an injected join. */
    public @Nullable ByteBuffer nextInjected() {
        endMatchJoin();
        if (hasInjected() && !hasPutBack() && !orders.isEnded()) {
            matchJoin = Objects.requireNonNull(injected.getAndSet(null));
            ByteBuffer frame = matchJoin.frame();
            if (frame != null) {
                return frame;
            }
            endMatchJoin();
        }
        return null;
    }

    /** Call it when the last frame that was taken has been dealt with. An injected one that was put back has not. */
    public void endMatchJoin() {
        if (matchJoin != null && !hasPutBack()) {
            matchJoin.onDone();
            matchJoin = null;
        }
    }

    /** As {@link #next}, but leaves an {@linkplain Session#inject injected} join unread. */
    public @Nullable ByteBuffer nextOfClient() {
        if (dropFramesIfEnded()) {
            return null;
        }
        ByteBuffer again = putBack == null ? null : putBack.poll();
        if (again != null) {
            return again;
        }
        ByteBuffer frame = inbox.poll();
        if (frame != null) {
            framesRead++;
        }
        return frame;
    }

    /** As {@link #nextOfClient}, but leaves the frame in the inbox. Do not change its position. */
    public @Nullable ByteBuffer peek() {
        if (dropFramesIfEnded()) {
            return null;
        }
        return hasPutBack() ? Objects.requireNonNull(putBack).peek() : inbox.peek();
    }

    private boolean dropFramesIfEnded() {
        if (!orders.isEnded()) {
            return false;
        }
        putBack = null;
        // Unlike discarding them, this lets a sender that was held back go on to its last message.
        while (inbox.poll() != null) {
            framesRead++;
        }
        return true;
    }

    /** Makes these frames the next ones to be read, in this order. */
    public void putBack(List<ByteBuffer> frames) {
        if (!frames.isEmpty()) {
            Deque<ByteBuffer> all = new ArrayDeque<>(frames);
            if (putBack != null) {
                all.addAll(putBack);
            }
            putBack = all;
        }
    }

    public boolean hasPutBack() {
        return putBack != null && !putBack.isEmpty();
    }

    void dropPutBack() {
        putBack = null;
    }

    /** How many of the client's own frames have been taken. */
    long count() {
        return framesRead;
    }
}
