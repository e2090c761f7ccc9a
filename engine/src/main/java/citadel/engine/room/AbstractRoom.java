package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Departure;
import citadel.api.Logic.HandledFrame;
import citadel.api.Player;
import citadel.api.RpcReply;
import citadel.engine.logic.LogicRunner;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.RoomServices;
import citadel.engine.session.Session;
import citadel.engine.session.SessionOwner;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the lobby and a room have in common: members, ticks, and reading the frames of the sessions that they own. */
abstract class AbstractRoom extends SessionOwner implements RoomServices {
    private static final Logger LOG = LoggerFactory.getLogger(AbstractRoom.class);

    private static final long NO_TICK = Long.MIN_VALUE;

    final RoomManager manager;
    /** Which of the ticker's groups this ticks in. */
    final int tickGroup;

    final Map<Long, Session> members;

    final IncomingCalls incomingCalls = new IncomingCalls(this);

    private final Collection<Player> memberView;
    private final AtomicBoolean wakeWaiting = new AtomicBoolean();
    /** The {@link RoomManager#nanoTime} by which the waiting tick must have ended. */
    private final AtomicLong tickDeadline = new AtomicLong(NO_TICK);

    private final Runnable wakeTask = this::wakeNow;
    private volatile boolean wakesBetweenTicks;
    private long replies;

    AbstractRoom(RoomManager manager, Executor lane, Map<Long, Session> members, int tickGroup) {
        super(lane, manager.errors());
        this.manager = manager;
        this.members = members;
        this.tickGroup = tickGroup;
        memberView = Collections.unmodifiableCollection(members.values());
    }

    /** A closed room sends its members to the lobby, and a closed lobby drops their frames. From any thread. */
    public abstract boolean isClosed();

    abstract LogicRunner logic();

    /**
     * Steps the world, and runs the logic's tick if one is due.
     *
     * @param deadlineNanos when the next tick is due, if this wake is for a tick
     */
    abstract void wake(boolean tick, long deadlineNanos);

    /** Handles the client's {@code leave}, and returns whether the caller still holds the session. */
    abstract boolean onLeaveFrame(Session session);

    /** The strand that must read the session's next frame: this room's own, or a {@linkplain Strand#newQueue queue} of it. */
    Strand queueFor(Session session) {
        return strand;
    }

    @Override
    public Collection<Player> members() {
        return memberView;
    }

    @Override
    public @Nullable Session member(long id) {
        return members.get(id);
    }

    @Override
    public long worldNanos() {
        return manager.worldNanos(tickGroup);
    }

    @Override
    public void wakeBetweenTicks(boolean wanted) {
        wakesBetweenTicks = wanted;
    }

    @Override
    public void reportRefusedMove() {
        manager.meters.refusedMoves.increment();
    }

    @Override
    public void reportOverrun() {
        manager.meters.overruns.increment();
    }

    @Override
    public int broadcast(byte[] frame, boolean reliable, @Nullable Player except) {
        int receivers = 0;
        for (Session member : members.values()) {
            if (member != except) {
                member.send(frame, reliable);
                receivers++;
            }
        }
        return receivers;
    }

    @Override
    public @Nullable String node() {
        return manager.router().node();
    }

    @Override
    public boolean isOwnThread() {
        return strand.isOwner();
    }

    @Override
    public void post(Runnable task) {
        strand.post(task);
    }

    /**
     * Posts a {@link #wake}, from any thread. Overflow rule: this tick replaces one that has not begun.
     *
     * @return whether a tick was skipped in that way
     */
    final boolean postWake(boolean tick, long deadlineNanos) {
        boolean skipped = tick && tickDeadline.getAndSet(deadlineNanos) != NO_TICK;
        if ((tick || wakesBetweenTicks) && wakeWaiting.compareAndSet(false, true)) {
            try {
                strand.post(wakeTask);
            } catch (OutOfMemoryError e) {
                // Otherwise the room would never tick again. A second wake is harmless.
                wakeWaiting.set(false);
                throw e;
            }
        }
        return skipped;
    }

    private void wakeNow() {
        wakeWaiting.set(false);
        long deadline = tickDeadline.getAndSet(NO_TICK);
        wake(deadline != NO_TICK, deadline);
    }

    /** Tells the world and the logic that a suspended member has a connection again. */
    public final void onResumed(Session member) {
        logic().replication().resumed(member);
        reportConnection(member, false);
    }

    /** Saves what a script has changed in the data of a held member, which is about to ask for another room. */
    public final void saveData(Session member) {
        logic().saveData(member);
    }

    /** Runs the hook for a lost or regained connection, if one is due. Returns whether it was. */
    private boolean reportConnection(Session member, boolean suspended) {
        return !isClosed() && !member.orders.stopsFrames() && logic().players.reportConnection(member, suspended);
    }

    /** Whether the session is on its way out of this room, so that the room may read no more of its frames. */
    private boolean isLeaving(Session session) {
        return session.orders.removal() != null || logic().isClosing();
    }

    @Override
    public void readFrames(Session session) {
        assert strand.isOwner() && session.owner() == this;
        reportArrival(session);
        if (!session.isSuspended()) {
            // A session that left the lobby with no connection may have resumed in a room.
            reportConnection(session, false);
        }
        do {
            if (isLeaving(session)) {
                break;
            }
            Strand queue = queueFor(session);
            if (!queue.isOwner()) {
                postStep(queue, session, () -> readFrames(session));
                return;
            }
            if (session.orders.nextTransfer() != null) {
                join(session, session.orders.beginTransfer());
                return;
            }
            // Check these before the inbox. If one was already true, an empty inbox will stay empty.
            boolean disconnected = session.isDisconnected();
            boolean resumePending = session.isResumePending();
            boolean hostWaits = session.host().awaitsEmptyInbox();
            // This comes last, so that it is true if the first three show a resume.
            boolean suspended = session.isSuspended();
            ByteBuffer frame = session.frames.next();
            // A drop comes after the frames of the lost connection.
            if (frame == null && suspended && reportConnection(session, true)) {
                continue;
            }
            if (frame == null) {
                if (disconnected) {
                    Departure departure = session.orders.departure(Departure.Cause.CONNECTION_ENDED);
                    leave(
                            session,
                            departure,
                            manager.lobby(),
                            () -> manager.lobby().postLogout(session));
                } else if (hostWaits) {
                    session.host().onEmptyInbox(session);
                } else if (resumePending && session.completeResume()) {
                    onResumed(session);
                    continue;
                } else {
                    session.release(suspended);
                }
                return;
            }
            if (!isClosed() && !session.handleResumeProtocol(frame) && !read(session, frame, queue)) {
                return;
            }
        } while (!strand.turnIsOver());
        postRead(session);
    }

    /** Tells the interceptor of the frame that brought the session here, if there was one. */
    private void reportArrival(Session session) {
        HandledFrame frame = session.swapUnreported(null);
        if (frame != null && !isClosed() && logic().interceptsFrames()) {
            logic().afterFrame(session, frame);
        }
    }

    /** As {@link #dispatch}, with the interceptor. While that waits, the session stays held and its frames stay unread. */
    private boolean read(Session session, ByteBuffer frame, Strand queue) {
        int kind = Short.toUnsignedInt(frame.getShort());
        if (!logic().interceptsFrames() || kind == MessageKind.LOGIN) {
            return dispatch(session, kind, frame);
        }
        byte[] bytes = Frames.read(frame.duplicate(), frame.remaining());
        CompletableFuture<Boolean> verdict = logic().allowFrame(session, kind, bytes);
        if (verdict.isDone() && !(verdict.join() && session.orders.stopsFrames())) {
            return applyVerdict(session, kind, frame, bytes, verdict.join());
        }
        session.limitBacklog(manager.nanoTime());
        postStepAfter(verdict, queue, session, (passed, never) -> {
            if (isClosed() || session.orders.stopsFrames()) {
                // The lobby gets this frame along with the others that the room has not read.
                session.frames.putBack(List.of(frame.position(frame.position() - Frames.KIND_BYTES)));
                readFrames(session);
            } else if (applyVerdict(session, kind, frame, bytes, passed)) {
                readFrames(session);
            }
        });
        return false;
    }

    /** Dispatches the frame if it has passed, and then tells the interceptor what became of it. */
    private boolean applyVerdict(Session session, int kind, ByteBuffer body, byte[] bytes, boolean passed) {
        long before = replies + Session.sentOnThisThread();
        // If the frame passes the session on, we may not touch it afterwards. So record the frame now, with its one
        // reply.
        session.swapUnreported(new HandledFrame(kind, ByteBuffer.wrap(bytes), false, 1));
        if (passed && !dispatch(session, kind, body)) {
            return false;
        }
        session.swapUnreported(null);
        logic().afterFrame(
                        session,
                        new HandledFrame(
                                kind, ByteBuffer.wrap(bytes), !passed, replies + Session.sentOnThisThread() - before));
        return true;
    }

    private void reply(Session session, byte[] frame) {
        session.send(frame, true);
        replies++;
    }

    /** Handles one frame and returns whether the caller still holds the session. A body that is too short is dropped. */
    private boolean dispatch(Session session, int kind, ByteBuffer body) {
        if (!MessageKind.isReserved(kind)) {
            logic().onMessage(session, kind, Frames.read(body, body.remaining()));
            return true;
        }
        if (MessageKind.isWorldInput(kind)) {
            logic().simulation().receive(session, kind, body);
            return true;
        }
        if (kind == MessageKind.JOIN_BY_NAME) {
            return joinByName(session, Frames.readString(body));
        }
        if (body.remaining() < Long.BYTES) {
            return true;
        }
        long id = body.getLong();
        switch (kind) {
            case MessageKind.RPC -> {
                return answer(session, id, body);
            }
            case MessageKind.MAP_READY -> LOG.debug("connection {} has loaded the map of room {}", session.id(), id);
            case MessageKind.JOIN_BY_ID -> {
                join(session, new JoinRequest.ById(id));
                return false;
            }
            case MessageKind.LEAVE -> {
                return onLeaveFrame(session);
            }
            default -> LOG.trace("dropped a frame of reserved kind {} from connection {}", kind, session.id());
        }
        return true;
    }

    /** As {@link #dispatch}, for an RPC. The server's own methods come before the logic's. */
    private boolean answer(Session session, long requestId, ByteBuffer body) {
        byte[] name = Frames.readString(body);
        if (name == null) {
            return true;
        }
        String method = new String(name, UTF_8);
        if (name.length > manager.nameBytes) {
            reply(session, Frames.rpcReply(requestId, RpcReply.error(refuseName("RPC method"))));
        } else if (BuiltInRpcs.isBuiltIn(method)) {
            session.host().callBuiltIn(session, requestId, method, body);
            return false;
        } else {
            CompletableFuture<RpcReply> reply = logic().onRpc(session, method, Frames.read(body, body.remaining()));
            replies++;
            if (reply.isDone()) {
                session.send(Frames.rpcReply(requestId, reply.join()), true);
            } else {
                // The session is not held meanwhile, so that the player can go on moving.
                var unused = reply.thenAccept(late -> session.send(Frames.rpcReply(requestId, late), true));
            }
        }
        return true;
    }

    private String refuseName(String whose) {
        manager.meters.count(JoinRefusal.NAME_TOO_LONG);
        return whose + " name is longer than " + manager.nameBytes + " bytes";
    }

    private boolean joinByName(Session session, byte @Nullable [] name) {
        if (name == null) {
            return true;
        }
        if (!ControlFrames.isShortEnough(name, manager.nameBytes)) {
            reply(session, Frames.rejected(MessageKind.JOIN_BY_NAME, refuseName("room")));
            return true;
        }
        join(session, new JoinRequest.ByName(name));
        return false;
    }

    private void join(Session session, JoinRequest request) {
        logic().saveData(session);
        session.host().join(session, request);
    }
}
