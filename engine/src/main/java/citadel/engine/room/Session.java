package citadel.engine.room;

import citadel.api.Logic.HandledFrame;
import citadel.api.Message;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.LogicRunner;
import citadel.engine.settings.Subnet;
import citadel.engine.wire.Frames;
import citadel.spatial.rate.TokenBucket;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A client that has logged in, which may {@linkplain Resumption outlive its connection}. It is either at rest or in the hands of exactly one place, which reads its frames or takes
 * one step of a join and hands it on. The end of the connection is acted on only after its last frame, so it can never
 * overtake a join.
 */
public final class Session implements Player {
    private final long id;
    private final @Nullable String userId;
    private final @Nullable Subnet address;
    private final Inbox inbox;
    private final GameHost game;
    private final AtomicBoolean inHand = new AtomicBoolean(true);
    /** The connection, or the resumption that stands in front of it. */
    private volatile ClientLink link;

    /** Set for a visitor, which stands for a session of another node. */
    private final @Nullable RemoteSession visit;

    private volatile boolean disconnected;
    private volatile @Nullable PlainValue data;

    // These belong to whichever place has the session in hand.
    private SessionOwner home;
    /** Frames that were counted as read, and that a room on another node has sent back. */
    private @Nullable Deque<ByteBuffer> putBack;

    private long displacedFrom;
    private long framesRead;
    private @Nullable Object syncState;
    private @Nullable HandledFrame unreported;

    /** For the lobby's strand. Null until the session first creates a room. */
    @Nullable
    RoomQuota quota;

    /** For the directory's strand. Null until the session first lists rooms. */
    @Nullable
    TokenBucket listings;

    /** For the locator's strand. Null until the session first asks where a room is. */
    @Nullable
    TokenBucket locatings;

    Session(long id, @Nullable String userId, ClientLink link, SessionOwner home, GameHost game) {
        this.game = game;
        this.id = id;
        this.userId = userId;
        this.link = link;
        this.address = link.address();
        this.inbox = new Inbox(() -> link().resumeReading());
        this.home = home;
        this.visit = home instanceof RemoteSession from ? from : null;
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public @Nullable String userId() {
        return userId;
    }

    /** Whether the connection has dropped, and the client may still resume. May be called from any thread. */
    public boolean isSuspended() {
        return visit != null ? visit.isSuspended() : link instanceof Resumption resumption && resumption.isSuspended();
    }

    /** May be called from any thread. */
    public void send(byte[] frame, boolean reliable) {
        link.send(frame, reliable);
    }

    @Override
    public void send(Message message) {
        LogicRunner.countSent(1);
        link.send(message.frame(), message.isReliable());
    }

    @Override
    public PlainValue data() {
        return Objects.requireNonNullElse(data, PlainValue.EMPTY_TABLE);
    }

    @Override
    public void setData(PlainValue table) {
        if (table.type() != PlainValue.Type.TABLE
                || table.sizeBytes() - PlainValue.EMPTY_TABLE.sizeBytes() > PlainValue.MAX_SHARED_BYTES) {
            throw new IllegalArgumentException(
                    "a player's data must be a table of at most " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB");
        }
        replaceData(table);
    }

    @Override
    public synchronized void setData(String key, @Nullable Object value) {
        setData(data().with(key, value));
    }

    /** Null until game logic first sets it. */
    @Nullable
    PlainValue dataOrNull() {
        return data;
    }

    /** A value that the game has no memory for ends the session. Dropping it instead could lift a ban. */
    void replaceData(@Nullable PlainValue data) {
        boolean fits = game.resizePlayerData(this.data, data);
        this.data = data;
        if (!fits) {
            link.close("the server is short of memory for this connection's data");
        }
    }

    /** What transform sync keeps with the connection from room to room. Only for the place that has it in hand. */
    public @Nullable Object syncState() {
        return syncState;
    }

    public void setSyncState(@Nullable Object syncState) {
        this.syncState = syncState;
    }

    /** For the transport: takes one or more whole frames, whose lengths it has checked. */
    public void receive(byte[] message) {
        inbox.add(message);
        wake();
    }

    /** For the transport, which should stop reading until {@link ClientLink#resumeReading} while this is true. */
    public boolean isFull() {
        return inbox.isFull();
    }

    /** For the transport, on any thread: the heap that its unread frames take. */
    public long unreadBytes() {
        return inbox.bytes();
    }

    /** For the transport, on any thread, when it ends the session for want of memory. */
    public void discardUnread() {
        inbox.discard();
        if (link instanceof Resumption) {
            // With frames missing it must not resume, even if its connection had dropped before this.
            disconnect();
        }
    }

    /**
     * For the transport: nothing more will be received from this connection. Saying so again does nothing.
     *
     * @param dropped false if either side meant to end the session
     */
    public void linkEnded(ClientLink ended, boolean dropped) {
        if (link instanceof Resumption resumption) {
            resumption.linkEnded(ended, dropped);
        } else {
            disconnect();
        }
    }

    /** The session ends once its frames have been read. */
    void disconnect() {
        disconnected = true;
        wake();
    }

    /** That of the connection which logged in. */
    @Nullable
    Subnet address() {
        return address;
    }

    ClientLink link() {
        return link;
    }

    /** Null unless the client has asked to be able to resume. */
    @Nullable
    Resumption resumption() {
        return link instanceof Resumption resumption ? resumption : null;
    }

    /** Shows a frame, from its kind on, to the resumption if there is one. True if that has dealt with it. */
    boolean resumptionTakes(ByteBuffer frame) {
        return link instanceof Resumption resumption && resumption.takes(Frames.kindOf(frame), Frames.bodyOf(frame));
    }

    void makeResumable(Resumption resumption) {
        link = resumption;
    }

    /** Whether a new connection waits to take over, and the old one will add nothing more to the inbox. */
    boolean isClaimed() {
        return link instanceof Resumption resumption && resumption.isClaimed();
    }

    /** The next frame from its kind on, or null. */
    @Nullable
    ByteBuffer nextFrame() {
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

    /** As {@link #nextFrame}, without taking it. Leave its position as it is. */
    @Nullable
    ByteBuffer peekFrame() {
        return hasFramesPutBack() ? Objects.requireNonNull(putBack).peek() : inbox.peek();
    }

    /** Has these frames read next, in their order. */
    void putBack(List<ByteBuffer> frames) {
        if (!frames.isEmpty()) {
            Deque<ByteBuffer> all = new ArrayDeque<>(frames);
            if (putBack != null) {
                all.addAll(putBack);
            }
            putBack = all;
        }
    }

    boolean hasFramesPutBack() {
        return putBack != null && !putBack.isEmpty();
    }

    /** Notes the room that a join takes it out of, or 0 once the client knows where it is. Returns the last note. */
    long displacedFrom(long roomId) {
        long last = displacedFrom;
        displacedFrom = roomId;
        return last;
    }

    @Nullable
    RemoteSession visit() {
        return visit;
    }

    /** Whether a visitor's own node waits for an answer, and so will add nothing more to the inbox. */
    boolean isCalled() {
        return visit != null && visit.isCalled();
    }

    long framesRead() {
        return framesRead;
    }

    boolean isDisconnected() {
        return disconnected;
    }

    /** Its room, or the stay that stands for it. In no room it is the lobby, {@link NewSessions} or a visitor's visit. */
    SessionOwner home() {
        return home;
    }

    void setHome(SessionOwner home) {
        this.home = home;
    }

    /** Swaps the frame that has set the session on its way, which the interceptor at the other end is to hear of. */
    @Nullable
    HandledFrame swapUnreported(@Nullable HandledFrame frame) {
        HandledFrame last = unreported;
        unreported = frame;
        return last;
    }

    /** Puts the session down, once its inbox has been found empty. */
    void rest() {
        inHand.set(false);
        if (inbox.hasNewMessage() || disconnected || isClaimed() || isCalled()) {
            wake();
        }
    }

    /** Has the session served, unless it is in hand already. */
    void wake() {
        if (inHand.compareAndSet(false, true)) {
            home.resume(this);
        }
    }
}
