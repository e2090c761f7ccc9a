package citadel.engine.room;

import citadel.api.Departure;
import citadel.api.GameException;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.RoomLogic.EndReason;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.engine.logic.RoomRunner;
import citadel.engine.scheduler.LaneSelector;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import citadel.engine.session.SessionOwner;
import citadel.engine.session.SessionQuota;
import citadel.engine.wire.Frames;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A room on this node.
 *
 * <p>A join takes three steps. The room's {@link Admission} checks it and grants a seat. The session's old owner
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

    private final RoomSpec firstSpec;
    private final Seats seats;
    private final Admission admission;
    private final RoomLease lease;
    private final SessionQuota creatorsQuota;

    private final LaneSelector lane;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile @Nullable RoomRunner logic;
    private volatile Phase phase = Phase.OPENING;

    /** See {@link NewRoom#generation}. It is 0 once a player has entered. */
    private int generation;

    private boolean drainNotified;

    LocalRoom(RoomManager manager, long id, String name, RoomSpec spec, RoomLease lease, SessionQuota creatorsQuota) {
        super(
                manager,
                manager.lanes().opening(),
                new ConcurrentSkipListMap<>(),
                manager.registry().emptiestTickGroup());
        this.id = id;
        this.name = name;
        firstSpec = spec;
        seats = new Seats(spec, members, players -> logic().replication().hasSpaceFor(players), manager.nanoTime());
        this.lease = lease;
        admission = new Admission(this, seats, lease);
        this.creatorsQuota = creatorsQuota;
        lane = new LaneSelector(manager.lanes(), manager.nanoTime());
    }

    /** Passes a held session to this room, which lets it in or refuses it. May be called from any thread. */
    public void postJoin(Session session, JoinRequest request) {
        postStep(session, () -> admission.checkJoin(session, request));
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
    public void onSpecChanged() {
        updateDirectory();
    }

    @Override
    public CompletableFuture<Long> createRoom(String name, RoomSpec spec) {
        return manager.calls().create(new NewRoom(name, spec, generation + 1));
    }

    @Override
    public CompletableFuture<PlainValue> deliver(RoomRef to, List<PlainValue> messages) {
        return manager.calls().ask(to, new RoomCall.Messages(new RoomRef(name, id, null), messages));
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
        if (seats.expire(end)) {
            updateDirectory();
        }
        closeIfEmpty(EndReason.JOIN_TIMEOUT);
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
        try {
            startLogic();
        } catch (GameException e) {
            manager.refuse(creator, request, JoinRefusal.ROOM_FAILED, String.valueOf(e.getMessage()));
            return;
        }
        admission.grantSeat(creator, request);
    }

    /** Starts a room that has no creator, and completes {@code opened} as {@link RoomCalls#create} says. */
    void openEmpty(NewRoom wanted, CompletableFuture<Long> opened) {
        generation = wanted.generation();
        seats.awaitAnyone();
        try {
            startLogic();
            ensureCreated();
            updateDirectory();
            opened.complete(id);
        } catch (GameException e) {
            Reason reason = manager.game().isUnloaded(firstSpec.map()) ? Reason.BAD_MAP : Reason.ROOM_FAILED;
            opened.completeExceptionally(new RoomException(reason, e.getMessage()));
        } finally {
            opened.completeExceptionally(new RoomException(Reason.ROOM_FAILED));
        }
    }

    private void startLogic() throws GameException {
        strand.moveTo(manager.lanes().regular());
        lease.onNameLost(() -> post(this::updateDirectory));
        Runnable abort = () -> post(() -> close(EndReason.SERVER_CLOSED));
        try {
            logic = RoomRunner.open(manager.game(), this, new RoomRunner.Identity(id, name, firstSpec, abort));
        } finally {
            if (logic == null) {
                close(EndReason.FINAL_DEPARTURE);
            }
        }
    }

    /** False until the room's first task has run. May be called from any thread. */
    boolean hasLogic() {
        return logic != null;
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
            closeIfEmpty(EndReason.FINAL_DEPARTURE);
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
                closeIfEmpty(EndReason.FINAL_DEPARTURE);
            }
        });
        return true;
    }

    private void removeMember(Session session, Departure departure) {
        if (members.remove(session.id(), session)) {
            seats.left(manager.nanoTime());
            updateDirectory();
            logic().depart(session, departure, isClosed());
        }
    }

    /** Takes back the seat of a session that will not enter after all. */
    public void freeSeat(Session session) {
        seats.takeBack(session);
        updateDirectory();
        try {
            forget(session);
        } finally {
            closeIfEmpty(EndReason.FINAL_DEPARTURE);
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

    private void closeIfEmpty(EndReason reason) {
        if (seats.isEmpty() && !(isRunning() && seats.awaitsPlayers(manager.nanoTime(), drainNotified))) {
            close(reason);
        }
    }

    void enter(Session session, JoinRequest request) {
        assert strand.isOwner();
        if (isClosed()) {
            manager.refuse(session, request, JoinRefusal.NO_SUCH_ROOM);
            return;
        }
        if (lease.refusal(request) == null) {
            ensureCreated();
        }
        // Ask again, because the lease can lapse while the hook runs.
        String leaseRefusal = lease.refusal(request);
        if (leaseRefusal != null) {
            freeSeat(session);
            manager.refuse(session, request, JoinRefusal.CUT_OFF, leaseRefusal);
            return;
        }
        session.swapLeftRoomId(0);
        seats.entered(session);
        members.put(session.id(), session);
        session.setOwner(this);
        updateDirectory();
        logic().replication().arrived(session);
        if (phase == Phase.CREATED) {
            phase = Phase.STARTED;
            generation = 0;
            manager.factory().onFirstEntry(this);
            logic().onStart();
        }
        logic().onJoin(session);
        session.sendJoined(Frames.joined(id, firstSpec.map(), firstSpec.mode()));
        logic().replication().welcomed(session);
        postRead(session);
    }

    /** Runs {@code onCreate} as late as possible, so that the hooks of the creator's old room come first. */
    void ensureCreated() {
        if (phase == Phase.OPENING) {
            phase = Phase.CREATED;
            logic().onCreate();
            notifyDrain();
        }
    }

    private void updateDirectory() {
        if (isRunning()) {
            manager.registry().putInfo(info());
        }
    }

    RoomInfo info() {
        return seats.describe(id, hasLostName() ? "" : name, logic().spec());
    }

    void forget(Session session) {
        logic().saveData(session);
        logic().forget(session);
    }
}
