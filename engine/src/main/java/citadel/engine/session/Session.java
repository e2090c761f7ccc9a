package citadel.engine.session;

import citadel.api.ArgumentException;
import citadel.api.Game;
import citadel.api.Logic.HandledFrame;
import citadel.api.Message;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.runtime.ScriptGame;
import citadel.engine.settings.Subnet;
import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A client that has logged in. A session can {@linkplain ResumableLink outlive its connection}.
 *
 * <p>It is either idle or held by exactly one task. The end of the connection is handled only after its last frame, so
 * it can never overtake a join.
 */
public final class Session implements Player {
    /** How long joins and interceptors may keep a session from reaching the end of its frames. */
    private static final int MAX_BACKLOG_SECONDS = 60;

    private static final long NO_BACKLOG = Long.MIN_VALUE;

    /** {@link #send(Message)} does not know which room calls it, so messages are counted by thread. */
    private static final ThreadLocal<long[]> SENT = ThreadLocal.withInitial(() -> new long[1]);

    /** The state of replication that follows a session from room to room. The package that defines it depends on this one. */
    public interface SyncState {}

    public final SessionQuota quota = new SessionQuota();
    public final SessionOrders orders = new SessionOrders();
    public final SessionFrames frames;

    private final long id;
    private final @Nullable String userId;
    private final @Nullable Subnet address;
    private final Inbox inbox;
    private final SessionHost host;
    private final Game game;
    private final AtomicBoolean held = new AtomicBoolean(true);
    /** The connection, or the {@link ResumableLink} in front of it. */
    private volatile ClientLink link;

    private volatile boolean disconnected;
    private volatile boolean loginUndecided;
    private volatile @Nullable PlainValue data;

    // Only the task that holds the session uses the remaining fields.
    private @Nullable SyncState syncState;
    private SessionOwner owner;
    private long leftRoomId;
    private long backlogStartNanos = NO_BACKLOG;
    private @Nullable HandledFrame unreported;

    /** Makes a session that the caller holds. */
    public Session(long id, @Nullable String userId, ClientLink link, SessionOwner owner, SessionHost host, Game game) {
        this.id = id;
        this.userId = userId;
        this.link = link;
        this.address = link.address();
        this.inbox = new Inbox(() -> link().resumeReading());
        this.frames = new SessionFrames(inbox, orders);
        this.owner = owner;
        this.host = host;
        this.game = game;
    }

    // The methods from here to the transport's may be called from any thread.

    @Override
    public long id() {
        return id;
    }

    @Override
    public @Nullable String userId() {
        return userId;
    }

    /** The address of the connection that logged in, or null if it is exempt from the limits per address. */
    public @Nullable Subnet address() {
        return address;
    }

    public SessionHost host() {
        return host;
    }

    /** Whether the connection has dropped, and the client may still resume. */
    public boolean isSuspended() {
        return link.isSuspended();
    }

    @Override
    public boolean isTransferring() {
        return orders.isTransferring();
    }

    /** See {@link ClientLink#isCongested}. */
    public boolean isCongested() {
        return link.isCongested();
    }

    /** Nothing reaches a client after the game has disconnected it, although its connection takes a moment to close. */
    public void send(byte[] frame, boolean reliable) {
        if (!orders.isEnded()) {
            link.send(frame, reliable);
        }
    }

    @Override
    public void send(Message message) {
        if (!loginUndecided) {
            countSent(1);
            send(message.frame(), message.isReliable());
        }
    }

    /** Whether the game has yet to admit the login, or has refused it. The client gets none of its messages then. */
    public boolean isLoginUndecided() {
        return loginUndecided;
    }

    public void setLoginUndecided(boolean undecided) {
        loginUndecided = undecided;
    }

    /** Sends the client {@code joined}. If that ends a transfer, the client is first told that it is not an answer. */
    public void sendJoined(byte[] frame) {
        if (orders.hasBegunTransfer()) {
            send(Frames.notice(Frames.Notice.TRANSFERRED, ""), true);
        }
        send(frame, true);
        orders.completeTransfer();
    }

    /** Ends the session by the game's choice, and drops its unread frames. Returns false if that was done before. */
    public boolean end(String reason) {
        if (!orders.end(reason)) {
            return false;
        }
        host.disconnect(this, reason);
        return true;
    }

    /** Does the part of {@link #end} that belongs on the client's own node. It does not wait for the client to hang up. */
    public void hangUp(String reason) {
        if (link instanceof ResumableLink resumable) {
            resumable.keepReason(reason);
        }
        link.send(Frames.notice(Frames.Notice.DISCONNECTED, reason), true);
        closeLink(reason);
        disconnect();
    }

    /** Counts messages that game logic has sent on this thread, for {@link HandledFrame#delivered}. */
    public static void countSent(int messages) {
        SENT.get()[0] += messages;
    }

    /** The running total of {@link #countSent} on this thread. */
    public static long sentOnThisThread() {
        return SENT.get()[0];
    }

    /** Closes the connection. The session ends after its remaining frames, and cannot resume. */
    public void closeLink(String reason) {
        link.close(reason);
    }

    @Override
    public PlainValue data() {
        return Objects.requireNonNullElse(data, PlainValue.EMPTY_TABLE);
    }

    @Override
    public void setData(PlainValue table) {
        if (table.type() != PlainValue.Type.TABLE
                || table.sizeBytes() - PlainValue.EMPTY_TABLE.sizeBytes() > PlainValue.MAX_SHARED_BYTES) {
            throw new ArgumentException(
                    "table",
                    "a player's data must be a table of at most " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB");
        }
        replaceData(table);
    }

    @Override
    public synchronized void setData(String key, @Nullable Object value) {
        setData(data().with(key, value));
    }

    /** Returns null until game logic first sets the data. */
    public @Nullable PlainValue dataOrNull() {
        return data;
    }

    /** If the game has no memory for the value, the session ends. Dropping the value instead could lift a ban. */
    public void replaceData(@Nullable PlainValue data) {
        boolean fits =
                !(game instanceof ScriptGame scripts) || scripts.resizePlayerData(sizeOf(this.data), sizeOf(data));
        this.data = data;
        if (!fits) {
            link.close("the server is short of memory for this connection's data");
        }
    }

    private static long sizeOf(@Nullable PlainValue data) {
        return data == null ? 0 : data.sizeBytes();
    }

    /** Has the owner read the session's frames, unless a task already holds the session. */
    public void wake() {
        if (held.compareAndSet(false, true)) {
            returnToOwner();
        }
    }

    /** Has the owner read the join's frame before the client's unread ones. It replaces one that is still unread. */
    public void inject(MatchJoin join) {
        frames.inject(join);
        wake();
    }

    // The transport calls these methods.

    /** Takes one or more whole frames, whose lengths the transport has checked. */
    public void receive(byte[] message) {
        inbox.add(message);
        wake();
    }

    /** While this is true, the transport should stop reading until {@link ClientLink#resumeReading} is called. */
    public boolean isFull() {
        return inbox.isFull();
    }

    /** How much heap the unread frames take. May be called from any thread. */
    public long unreadBytes() {
        return inbox.bytes();
    }

    /** Frees the unread frames of a session that is being ended. From any thread. */
    public void discardUnread() {
        inbox.discard();
        if (isResumable()) {
            // Frames are now missing, so the session must not resume, even if its connection had already dropped.
            disconnect();
        }
    }

    /**
     * Says that nothing more will be received from this connection. A second call does nothing.
     *
     * @param dropped false if either side meant to end the session
     */
    public void linkEnded(ClientLink ended, boolean dropped) {
        if (link instanceof ResumableLink resumable) {
            resumable.linkEnded(ended, dropped);
        } else {
            disconnect();
        }
    }

    /** Ends the session once its frames have been read. */
    public void disconnect() {
        disconnected = true;
        wake();
    }

    // Only the task that holds the session calls the remaining methods.

    /** Who reads the session's frames: its room, or something else while it is in no room of this node. */
    public SessionOwner owner() {
        return owner;
    }

    /** The id of the room that the session plays in, on any node, or 0. */
    public long roomId() {
        return owner.roomId();
    }

    public void setOwner(SessionOwner owner) {
        this.owner = owner;
    }

    /** Passes the session to its owner, which goes on reading its frames. */
    public void returnToOwner() {
        owner.postRead(this);
    }

    /**
     * Makes the session idle, after its inbox was found empty. It wakes again if anything has happened since.
     *
     * @param seenSuspended what the caller last saw of {@link #isSuspended}
     */
    public void release(boolean seenSuspended) {
        backlogStartNanos = NO_BACKLOG;
        held.set(false);
        if (inbox.hasNewMessage()
                || disconnected
                || isResumePending()
                || host.awaitsEmptyInbox()
                || frames.hasInjected()
                || orders.hasWaitingTransfer()
                || isSuspended() != seenSuspended) {
            wake();
        }
    }

    /**
     * Call it before a step in which a guard may make the session wait. It ends a session that has gone from one such step
     * to the next for too long. The end of a connection is seen only after its last frame, so a client could otherwise
     * send thousands of joins, hang up, and keep its session for hours.
     */
    public void limitBacklog(long nowNanos) {
        if (backlogStartNanos == NO_BACKLOG) {
            backlogStartNanos = nowNanos;
        } else if (nowNanos - backlogStartNanos >= TimeUnit.SECONDS.toNanos(MAX_BACKLOG_SECONDS)) {
            closeLink("too many frames are waiting for the game");
            frames.dropPutBack();
            discardUnread();
        }
    }

    public @Nullable SyncState syncState() {
        return syncState;
    }

    public void setSyncState(SyncState syncState) {
        this.syncState = syncState;
    }

    /** The injected join that the session is making, or null if it makes none, or another. */
    public @Nullable MatchJoin matchJoin() {
        return isTransferring() ? null : frames.matchJoin();
    }

    /** Ask this before {@link SessionFrames#next}. If it was true by then, an empty inbox will stay empty. */
    public boolean isDisconnected() {
        return disconnected;
    }

    public boolean isResumable() {
        return link instanceof ResumableLink;
    }

    /** Whether a new connection waits to take over, and the old one will add nothing more to the inbox. */
    public boolean isResumePending() {
        return link instanceof ResumableLink resumable && resumable.isResumePending();
    }

    /** Switches to the new connection. Call it if a resume was pending and the inbox was then found empty. */
    public boolean completeResume() {
        return link instanceof ResumableLink resumable && resumable.completeResume();
    }

    /** Must see each frame first. Returns true if it was a {@code confirm}, which needs no other handling. */
    public boolean handleResumeProtocol(ByteBuffer frame) {
        // An injected frame is no sign that the client has its new token.
        return frames.matchJoin() == null
                && link instanceof ResumableLink resumable
                && resumable.onFrame(Frames.kindOf(frame), Frames.bodyOf(frame));
    }

    /**
     * Records the room that a join has taken the session out of, or 0 once the client knows where it is.
     *
     * @return the previous value
     */
    public long swapLeftRoomId(long roomId) {
        long last = leftRoomId;
        leftRoomId = roomId;
        return last;
    }

    /**
     * Records the frame that made the session move. The interceptor is told of it wherever the session ends up.
     *
     * @return the previous value
     */
    public @Nullable HandledFrame swapUnreported(@Nullable HandledFrame frame) {
        HandledFrame last = unreported;
        unreported = frame;
        return last;
    }

    ClientLink link() {
        return link;
    }

    void makeResumable(ResumableLink resumable) {
        link = resumable;
    }
}
