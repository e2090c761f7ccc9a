package citadel.engine.room;

import citadel.api.Departure;
import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.RoomLogic.EndReason;
import citadel.api.RoomSpec;
import citadel.engine.logic.RoomRunner;
import citadel.engine.scheduler.LaneSelector;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import citadel.engine.session.SessionOwner;
import citadel.engine.session.SessionQuota;
import citadel.engine.wire.Frames;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A room on this node.
 *
 * <p>A join takes three steps. This room {@linkplain #checkJoin checks} it and grants a seat. The session's old owner
 * lets it go. Then the session {@linkplain #enter enters}. So a refused client stays where it was, and a seat counts as
 * taken from the moment it is granted.
 */
public final class LocalRoom extends AbstractRoom {
    /** A longer turn, in processor time, moves the room to the heavy lane. A healthy room should not wait longer. */
    private static final long LONG_TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private enum Phase {
        /** The logic has not been told of the room yet. */
        OPENING,
        CREATED,
        STARTED,
        CLOSED
    }

    final long id;
    final String name;
    final TickTimes tickTimes = new TickTimes();

    private final RoomSpec spec;
    private final RoomLease lease;
    private final SessionQuota creatorsQuota;

    private final LaneSelector lane;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private @Nullable RoomRunner logic;
    private volatile Phase phase = Phase.OPENING;
    private int grantedSeats;
    private boolean drainNotified;

    LocalRoom(RoomManager manager, long id, String name, RoomSpec spec, RoomLease lease, SessionQuota creatorsQuota) {
        super(
                manager,
                manager.lanes().opening(),
                new ConcurrentSkipListMap<>(),
                manager.registry().emptiestTickGroup());
        this.id = id;
        this.name = name;
        this.spec = spec;
        this.lease = lease;
        this.creatorsQuota = creatorsQuota;
        lane = new LaneSelector(manager.lanes(), manager.nanoTime());
    }

    /** Passes a held session to this room, which lets it in or refuses it. May be called from any thread. */
    public void postJoin(Session session, JoinRequest request) {
        postStep(session, () -> checkJoin(session, request));
    }

    /** Runs the action when the room has closed, or at once if it already has. May be called from any thread. */
    public void whenClosed(Runnable action) {
        var unused = closed.thenRun(action);
    }

    @Override
    public boolean isLobby() {
        return false;
    }

    @Override
    public void reportOverrun() {
        super.reportOverrun();
        long now = manager.nanoTime();
        lane.overran(now);
        strand.moveTo(lane.at(now));
    }

    @Override
    protected long chargeTurn(long nanos) {
        if (nanos > LONG_TURN_NANOS && phase != Phase.OPENING) {
            manager.meters.longTurns.increment();
            long now = manager.nanoTime();
            lane.tookLongTurn(now);
            strand.moveTo(lane.at(now));
        }
        return nanos;
    }

    @Override
    RoomRunner logic() {
        return Objects.requireNonNull(logic);
    }

    @Override
    protected long roomId() {
        return id;
    }

    /** Whether another room of the cluster has taken the name. May be called from any thread. */
    public boolean hasLostName() {
        return lease.hasLostName();
    }

    @Override
    public boolean isClosed() {
        return phase == Phase.CLOSED;
    }

    @Override
    void wake(boolean tick, long deadlineNanos) {
        if (!isRunning()) {
            if (isClosed() && logic != null) {
                logic.tickAfterEnd();
            }
            return;
        }
        long start = manager.nanoTime();
        logic().wake(tick, deadlineNanos);
        long end = manager.nanoTime();
        manager.meters.wakes.record(end - start, TimeUnit.NANOSECONDS);
        tickTimes.addWake(end - start, tick);
        if (tick && end > deadlineNanos) {
            manager.meters.lateTicks.increment();
        }
        strand.moveTo(lane.at(end));
    }

    /** Called by the ticker. A room that is still starting up has no ticks due. */
    void advance(boolean tick, long deadlineNanos) {
        if (isRunning()) {
            if (tick) {
                manager.meters.ticks.increment();
            }
            if (postWake(tick, deadlineNanos)) {
                manager.meters.lateTicks.increment();
            }
        } else if (tick && isClosed()) {
            postWake(true, deadlineNanos);
        }
    }

    /** A room that is still opening is told of the drain later, right after {@code onCreate}. */
    void notifyDrain() {
        if (isRunning() && manager.shutdown().isDraining() && !drainNotified) {
            drainNotified = true;
            logic().onDrain(manager.shutdown().drainTimeLeft());
        }
    }

    private boolean isRunning() {
        Phase now = phase;
        return now == Phase.CREATED || now == Phase.STARTED;
    }

    /** Starts the logic. Nobody can join before this has run, so the creator gets the first seat. */
    void open(Session creator, JoinRequest request) {
        strand.moveTo(manager.lanes().regular());
        lease.onNameLost(() -> post(this::updateDirectory));
        Runnable abort = () -> post(() -> close(EndReason.SERVER_CLOSED));
        try {
            logic = RoomRunner.open(manager.game(), this, new RoomRunner.Identity(id, name, spec, abort));
        } catch (GameException e) {
            manager.refuse(creator, request, JoinRefusal.ROOM_FAILED, String.valueOf(e.getMessage()));
            return;
        } finally {
            if (logic == null) {
                close(EndReason.FINAL_DEPARTURE);
            }
        }
        grantSeat(creator, request);
    }

    private void checkJoin(Session session, JoinRequest request) {
        assert strand.isOwner();
        Runnable withoutSeat = checkSeat(session, request);
        if (withoutSeat != null) {
            withoutSeat.run();
            return;
        }
        ensureCreated();
        CompletableFuture<Boolean> verdict = logic().allowJoin(session);
        if (verdict.isDone()) {
            applyVerdict(session, request, verdict.join());
        } else {
            // No seat is kept meanwhile, or clients that the game will refuse could keep out those that it would admit.
            postStepAfter(verdict, strand, session, (allowed, never) -> {
                Runnable overtaken = allowed || isClosed() ? checkSeat(session, request) : null;
                if (overtaken == null) {
                    applyVerdict(session, request, allowed);
                } else {
                    forget(session);
                    overtaken.run();
                }
            });
        }
    }

    /** Returns null if there is a seat for the session, and otherwise the step that passes the session on without one. */
    private @Nullable Runnable checkSeat(Session session, JoinRequest request) {
        if (logic == null || isClosed() || (request instanceof JoinRequest.ByName && hasLostName())) {
            // Start again behind the lobby's current tasks. By then it has sent the creator here, or has freed the
            // name.
            return () -> manager.lobby().postStep(session, () -> session.host().join(session, request));
        }
        String leaseRefusal = lease.refusal(request);
        if (session.owner() == this) {
            return () -> rejoin(session, request);
        } else if (!spec.listed() && request instanceof JoinRequest.ById) {
            // Ids count from 1, so anyone could find a private room by trying them all.
            return () -> manager.refuse(session, request, JoinRefusal.NO_SUCH_ROOM);
        } else if (leaseRefusal != null) {
            return () -> manager.refuse(session, request, JoinRefusal.CUT_OFF, leaseRefusal);
        } else if (isFull()) {
            return () -> manager.refuse(session, request, JoinRefusal.ROOM_FULL);
        }
        return null;
    }

    /** Answers a member that asks for this room. A kick that has come since it asked must not be undone. */
    private void rejoin(Session session, JoinRequest request) {
        if (!session.orders.stopsFrames()) {
            session.sendJoined(Frames.joined(id, spec.map(), spec.mode()));
        } else if (!request.isTransfer()) {
            session.send(Frames.rejected(request.kind(), JoinRefusal.NOT_ALLOWED.text), true);
        }
        readFrames(session);
    }

    private void applyVerdict(Session session, JoinRequest request, boolean allowed) {
        if (allowed && !session.orders.isEnded()) {
            grantSeat(session, request);
        } else {
            forget(session);
            manager.refuse(session, request, JoinRefusal.NOT_ALLOWED);
        }
    }

    private boolean isFull() {
        int players = members.size() + grantedSeats + 1;
        return (spec.maxPlayers() > 0 && players > spec.maxPlayers())
                || !logic().replication().hasSpaceFor(players);
    }

    @Override
    public void readFrames(Session session) {
        if (isClosed() || session.orders.removal() != null) {
            SessionOwner outside = session.host().ownerOutsideRooms();
            leave(session, Departure.of(Departure.Cause.LEFT), outside, () -> outside.readFrames(session));
        } else {
            super.readFrames(session);
        }
    }

    @Override
    boolean onLeaveFrame(Session session) {
        SessionOwner outside = session.host().ownerOutsideRooms();
        leave(session, Departure.of(Departure.Cause.LEFT), outside, () -> {
            session.send(Frames.left(id), true);
            outside.readFrames(session);
        });
        return false;
    }

    @Override
    public void leave(Session session, Departure departure, SessionOwner next, Runnable then) {
        assert strand.isOwner();
        session.setOwner(session.host().ownerOutsideRooms());
        try {
            removeMember(session, Objects.requireNonNullElse(session.orders.removal(), departure));
            forget(session);
        } finally {
            session.orders.setRemoval(null);
            closeIfEmpty();
        }
        next.postStep(session, then);
    }

    @Override
    public boolean remove(Player player, Departure departure) {
        Session session = member(player.id());
        if (session == null || isClosed() || session.orders.removal() != null) {
            return false;
        }
        session.orders.setRemoval(departure);
        // This does not wait to hold the session, which may be in another room's guard. It is passed on when next read.
        post(() -> {
            try {
                removeMember(session, departure);
            } finally {
                session.wake();
                closeIfEmpty();
            }
        });
        return true;
    }

    private void removeMember(Session session, Departure departure) {
        if (members.remove(session.id(), session)) {
            updateDirectory();
            logic().depart(session, departure, isClosed());
        }
    }

    /** Takes back the seat of a session that will not enter after all. */
    public void freeSeat(Session session) {
        grantedSeats--;
        turnAway(session);
    }

    private void turnAway(Session session) {
        try {
            forget(session);
        } finally {
            closeIfEmpty();
        }
    }

    void close(EndReason reason) {
        if (isClosed()) {
            return;
        }
        boolean created = phase != Phase.OPENING;
        phase = Phase.CLOSED;
        manager.registry().removeInfo(id);
        lease.release();
        try {
            if (created) {
                logic().onEnd(reason);
            }
        } finally {
            CompletableFuture<Void> disposed =
                    logic == null ? CompletableFuture.completedFuture(null) : logic.dispose();
            String why = logic == null ? null : logic.closeReason();
            if (why != null && !why.isEmpty()) {
                broadcast(Frames.notice(Frames.Notice.ROOM_CLOSED, why), true, null);
            }
            broadcast(Frames.roomClosed(id), true, null);
            manager.lobby().post(() -> manager.factory().remove(this, creatorsQuota, disposed));
            // Each member moves to the lobby when its frames are next read.
            members.values().forEach(Session::wake);
            closed.complete(null);
        }
    }

    private void grantSeat(Session session, JoinRequest request) {
        grantedSeats++;
        logic().saveData(session);
        session.owner().postTransfer(session, this, () -> enter(session, request));
    }

    private void closeIfEmpty() {
        if (members.isEmpty() && grantedSeats == 0) {
            close(EndReason.FINAL_DEPARTURE);
        }
    }

    private void enter(Session session, JoinRequest request) {
        assert strand.isOwner();
        if (isClosed()) {
            manager.refuse(session, request, JoinRefusal.NO_SUCH_ROOM);
            return;
        }
        grantedSeats--;
        if (lease.refusal(request) == null) {
            ensureCreated();
        }
        // Ask again, because the lease can lapse while the hook runs.
        String leaseRefusal = lease.refusal(request);
        if (leaseRefusal != null) {
            turnAway(session);
            manager.refuse(session, request, JoinRefusal.CUT_OFF, leaseRefusal);
            return;
        }
        session.swapLeftRoomId(0);
        members.put(session.id(), session);
        session.setOwner(this);
        updateDirectory();
        logic().replication().arrived(session);
        if (phase == Phase.CREATED) {
            phase = Phase.STARTED;
            logic().onStart();
        }
        logic().onJoin(session);
        session.sendJoined(Frames.joined(id, spec.map(), spec.mode()));
        logic().replication().welcomed(session);
        postRead(session);
    }

    /** Runs {@code onCreate} as late as possible, so that the hooks of the creator's old room come first. */
    private void ensureCreated() {
        if (phase == Phase.OPENING) {
            phase = Phase.CREATED;
            logic().onCreate();
            notifyDrain();
        }
    }

    private void updateDirectory() {
        if (isRunning()) {
            String shown = hasLostName() ? "" : name;
            manager.registry()
                    .putInfo(new RoomInfo(
                            id, shown, spec.map(), spec.mode(), members.size(), spec.maxPlayers(), spec.listed()));
        }
    }

    private void forget(Session session) {
        logic().saveData(session);
        logic().forget(session);
    }
}
