package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Logic.HandledFrame;
import citadel.api.Player;
import citadel.api.RpcReply;
import citadel.engine.logic.LogicRunner;
import citadel.engine.logic.RoomServices;
import citadel.engine.scheduler.Strand;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The lobby or a room: reads the frames of the sessions that live in it. */
abstract class AbstractRoom extends SessionOwner implements RoomServices {
    private static final Logger LOG = LoggerFactory.getLogger(AbstractRoom.class);

    private static final long NO_TICK = Long.MIN_VALUE;

    /** Concurrent because the lobby gains members on the network's threads. */
    final Map<Long, Session> members = new ConcurrentSkipListMap<>();

    private final Collection<Player> memberView = Collections.unmodifiableCollection(members.values());
    private final AtomicBoolean wakeWaiting = new AtomicBoolean();
    /** When the tick that waits must have ended, on the lobby's clock. */
    private final AtomicLong tickDeadline = new AtomicLong(NO_TICK);

    private final Runnable wakeTask = this::wakeNow;
    private volatile boolean wakesBetweenTicks;
    private long replies;

    AbstractRoom(Executor lane, RoomMeters meters) {
        super(lane, meters);
    }

    abstract Lobby lobby();

    abstract LogicRunner logic();

    /** Which of the {@link Lobby#SHIFTS} it ticks in. */
    abstract int shift();

    /** A closed room sends its members to the lobby, and a closed lobby drops their frames. */
    abstract boolean isClosed();

    /** @param deadlineNanos when the next tick is due, if this wake is for a tick */
    abstract void wake(boolean tick, long deadlineNanos);

    /** Called each time before the session's frames are read here. */
    void receive(Session session) {}

    /** The strand on which its next frame is to be read: this place's own, or a {@linkplain Strand#newQueue queue} of it. */
    Strand queueFor(Session session) {
        return strand;
    }

    @Override
    final boolean isDoneWith(Session session) {
        return member(session.id()) == null;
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
        return lobby().beatNanos(shift());
    }

    @Override
    public void wakeBetweenTicks(boolean wanted) {
        wakesBetweenTicks = wanted;
    }

    @Override
    public void reportRefusedMove() {
        meters.count(Refusal.MOVE);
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
    public boolean isOwnThread() {
        return strand.isOwner();
    }

    @Override
    public void post(Runnable task) {
        strand.post(task);
    }

    /** From any thread. Overflow rule: a tick that has not begun gives way to this one, and the result is then true. */
    final boolean postWake(boolean tick, long deadlineNanos) {
        boolean skipped = tick && tickDeadline.getAndSet(deadlineNanos) != NO_TICK;
        if ((tick || wakesBetweenTicks) && wakeWaiting.compareAndSet(false, true)) {
            try {
                strand.post(wakeTask);
            } catch (OutOfMemoryError e) {
                // Otherwise it would never tick again. A second wake is harmless.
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

    /** Where a session goes that leaves its room. */
    final SessionOwner outside(Session session) {
        RemoteSession visit = session.visit();
        return visit != null ? visit : lobby();
    }

    @Override
    final void serve(Session session) {
        assert strand.isOwner() && session.home() == this;
        if (isClosed() && this != lobby()) {
            SessionOwner outside = outside(session);
            leave(session, outside, () -> outside.serve(session));
            return;
        }
        receive(session);
        reportArrival(session);
        do {
            Strand queue = queueFor(session);
            if (!queue.isOwner()) {
                take(queue, session, () -> serve(session));
                return;
            }
            // Read first: if the connection had ended by now, an empty inbox is empty for good.
            boolean disconnected = session.isDisconnected();
            boolean claimed = session.isClaimed();
            boolean called = session.isCalled();
            ByteBuffer frame = session.nextFrame();
            if (frame == null) {
                if (disconnected) {
                    leave(session, lobby(), () -> lobby().remove(session));
                } else if (called) {
                    Objects.requireNonNull(session.visit()).answer();
                } else {
                    if (claimed) {
                        takeOver(session);
                    }
                    session.rest();
                }
                return;
            }
            if (!isClosed()
                    && !session.resumptionTakes(frame)
                    && !read(session, Short.toUnsignedInt(frame.getShort()), frame)) {
                return;
            }
        } while (!strand.turnIsOver());
        resume(session);
    }

    private void takeOver(Session session) {
        Resumption resumption = session.resumption();
        if (resumption != null && resumption.takeOver()) {
            logic().roomWorld().resumed(session);
        }
    }

    private void reportArrival(Session session) {
        HandledFrame frame = session.swapUnreported(null);
        if (frame != null && !isClosed() && logic().interceptsFrames()) {
            logic().afterFrame(session, frame);
        }
    }

    /** As {@link #dispatch}, between the two calls to the interceptor. */
    private boolean read(Session session, int kind, ByteBuffer body) {
        if (!logic().interceptsFrames() || kind == MessageKind.LOGIN) {
            return dispatch(session, kind, body);
        }
        byte[] bytes = Frames.read(body.duplicate(), body.remaining());
        boolean passed = logic().allowFrame(session, kind, bytes);
        long before = replies + LogicRunner.sentOnThisThread();
        // Once the session has been handed on it may not be touched. A frame that hands it on has one answer.
        session.swapUnreported(new HandledFrame(kind, ByteBuffer.wrap(bytes), false, 1));
        if (passed && !dispatch(session, kind, body)) {
            return false;
        }
        session.swapUnreported(null);
        logic().afterFrame(
                        session,
                        new HandledFrame(
                                kind,
                                ByteBuffer.wrap(bytes),
                                !passed,
                                replies + LogicRunner.sentOnThisThread() - before));
        return true;
    }

    private void reply(Session session, byte[] frame) {
        session.send(frame, true);
        replies++;
    }

    /** Acts on one frame and returns whether the session is still in hand. A body that is too short is dropped. */
    private boolean dispatch(Session session, int kind, ByteBuffer body) {
        if (!MessageKind.isReserved(kind)) {
            logic().onMessage(session, kind, Frames.read(body, body.remaining()));
            return true;
        }
        if (MessageKind.isWorldInput(kind)) {
            logic().roomWorld().receive(session, kind, body);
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
                if (this instanceof LocalRoom room) {
                    room.leaveOnRequest(session);
                    return false;
                }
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
        RpcReply reply;
        if (name.length > lobby().nameBytes()) {
            reply = RpcReply.error(refuseName("RPC method"));
        } else if (BuiltInRpcs.isOwnMethod(method)) {
            RemoteSession visit = session.visit();
            if (visit != null) {
                visit.handBack(null);
            } else {
                BuiltInRpcs.answer(lobby(), session, requestId, method, body);
            }
            return false;
        } else {
            reply = logic().onRpc(session, method, Frames.read(body, body.remaining()));
        }
        reply(session, Frames.rpcReply(requestId, reply));
        return true;
    }

    private String refuseName(String whose) {
        meters.count(Refusal.NAME_BYTES);
        return whose + " name is longer than " + lobby().nameBytes() + " bytes";
    }

    private boolean joinByName(Session session, byte @Nullable [] name) {
        if (name == null) {
            return true;
        }
        if (!BuiltInRpcs.isShortEnough(name, lobby().nameBytes())) {
            reply(session, Frames.rejected(MessageKind.JOIN_BY_NAME, refuseName("room")));
            return true;
        }
        join(session, new JoinRequest.ByName(new RoomName(name)));
        return false;
    }

    private void join(Session session, JoinRequest request) {
        logic().saveData(session);
        lobby().route(session, request);
    }
}
