package citadel.engine.room;

import citadel.api.GameException;
import citadel.api.RoomLogic.EndReason;
import citadel.api.RoomSpec;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.RoomRunner;
import citadel.engine.scheduler.LaneSelector;
import citadel.engine.wire.Frames;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One room. A join takes three steps: this room grants a seat, the session's old home lets it go, and this room lets
 * it in. So a refused client stays where it was, and a seat counts as taken from the moment it is granted.
 */
final class LocalRoom extends AbstractRoom {
    /** In processor time. It is as long as a healthy room should have to wait for a thread. */
    private static final long LONG_TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private enum Phase {
        /** The logic has not been told of the room yet. */
        OPENING,
        CREATED,
        STARTED,
        CLOSED
    }

    /** Completes on the strand. */
    final CompletableFuture<Void> closed = new CompletableFuture<>();

    final TickTimes tickTimes = new TickTimes();

    /** For the lobby's strand. Null if the creator is of another node, which then keeps the quota. */
    @Nullable
    RoomQuota creatorsQuota;

    private final Lobby lobby;
    private final LaneSelector lane;
    private final long id;
    private final String name;
    private final RoomSpec spec;
    private final Registrar.Title title;
    private final int shift;
    private @Nullable RoomRunner logic;
    private volatile Phase phase = Phase.OPENING;
    private int grantedSeats;
    private boolean toldOfDrain;

    LocalRoom(Lobby lobby, long id, String name, RoomSpec spec, Registrar.Title title, int shift) {
        super(lobby.lanes().opening(), lobby.meters);
        this.title = title;
        this.shift = shift;
        this.lane = new LaneSelector(lobby.lanes(), lobby.nanoTime());
        this.lobby = lobby;
        this.id = id;
        this.name = name;
        this.spec = spec;
    }

    long id() {
        return id;
    }

    String name() {
        return name;
    }

    @Override
    public boolean isLobby() {
        return false;
    }

    @Override
    public void reportOverrun() {
        meters.overruns.increment();
        long now = lobby.nanoTime();
        lane.overran(now);
        strand.moveTo(lane.at(now));
    }

    @Override
    long chargeTurn(long nanos) {
        if (nanos > LONG_TURN_NANOS && phase != Phase.OPENING) {
            meters.longTurns.increment();
            long now = lobby.nanoTime();
            lane.tookLongTurn(now);
            strand.moveTo(lane.at(now));
        }
        return nanos;
    }

    private void abort() {
        strand.post(() -> close(EndReason.SERVER_CLOSED));
    }

    @Override
    Lobby lobby() {
        return lobby;
    }

    @Override
    RoomRunner logic() {
        return Objects.requireNonNull(logic);
    }

    @Override
    int shift() {
        return shift;
    }

    @Override
    long roomId() {
        return id;
    }

    /** From any thread. */
    boolean hasLostName() {
        return title.lost().isDone();
    }

    @Override
    boolean isClosed() {
        return phase == Phase.CLOSED;
    }

    @Override
    void wake(boolean tick, long deadlineNanos) {
        if (!isRunning()) {
            return;
        }
        long start = lobby.nanoTime();
        logic().wake(tick);
        long end = lobby.nanoTime();
        meters.wakes.record(end - start, TimeUnit.NANOSECONDS);
        tickTimes.addWake(end - start, tick);
        if (tick && end > deadlineNanos) {
            meters.lateTicks.increment();
        }
        strand.moveTo(lane.at(end));
    }

    /** From the ticker. A room that is still starting up owes no ticks. */
    void beat(boolean tick, long deadlineNanos) {
        if (isRunning()) {
            if (tick) {
                meters.ticks.increment();
            }
            if (postWake(tick, deadlineNanos)) {
                meters.lateTicks.increment();
            }
        }
    }

    /** A room that is still opening is told once it has been announced. */
    void tellOfDrain() {
        if (isRunning() && lobby.isDraining() && !toldOfDrain) {
            toldOfDrain = true;
            logic().onDrain(lobby.drainTimeLeft());
        }
    }

    private boolean isRunning() {
        Phase now = phase;
        return now == Phase.CREATED || now == Phase.STARTED;
    }

    /** The first task on the strand, so the creator has the first seat. */
    void open(GameHost game, Session creator, JoinRequest request) {
        strand.moveTo(lobby.lanes().regular());
        var unused = title.lost().thenRunAsync(this::describe, strand::post);
        try {
            logic = RoomRunner.open(game, this, new RoomRunner.Identity(id, name, spec, this::abort));
        } catch (GameException e) {
            lobby.refuse(creator, request, Refusal.ROOM_FAILED, String.valueOf(e.getMessage()));
            return;
        } finally {
            if (logic == null) {
                close(EndReason.FINAL_DEPARTURE);
            }
        }
        grantSeat(creator, request);
    }

    void apply(Session applicant, JoinRequest request) {
        assert strand.isOwner();
        if (logic == null || isClosed() || (request instanceof JoinRequest.ByName && hasLostName())) {
            // By way of the lobby, which has by then sent the creator here, or has freed the name.
            lobby.take(applicant, () -> lobby.route(applicant, request));
        } else if (applicant.home() == this) {
            applicant.send(Frames.joined(id, spec.map(), spec.mode()), true);
            serve(applicant);
        } else if (!spec.listed() && request instanceof JoinRequest.ById) {
            // Ids count from 1, so anyone could try them all.
            lobby.refuse(applicant, request, Refusal.NO_SUCH_ROOM, JoinRouter.NO_SUCH_ROOM);
        } else if (!mayAdmit(request)) {
            lobby.refuse(applicant, request, Refusal.CUT_OFF, lobby.registrar.refusal());
        } else if (isFull()) {
            lobby.refuse(applicant, request, Refusal.ROOM_FULL, "room is full");
        } else {
            announce();
            if (logic().allowJoin(applicant)) {
                grantSeat(applicant, request);
            } else {
                part(applicant);
                lobby.refuse(applicant, request, Refusal.JOIN_REFUSED, "join refused");
            }
        }
    }

    private boolean isFull() {
        int players = members.size() + grantedSeats + 1;
        return (spec.maxPlayers() > 0 && players > spec.maxPlayers())
                || !logic().roomWorld().hasSpaceFor(players);
    }

    void leaveOnRequest(Session session) {
        SessionOwner outside = outside(session);
        leave(session, outside, () -> {
            session.send(Frames.left(id), true);
            outside.serve(session);
        });
    }

    @Override
    void leave(Session session, SessionOwner next, Runnable then) {
        assert strand.isOwner();
        members.remove(session.id());
        session.setHome(outside(session));
        describe();
        try {
            if (!isClosed()) {
                logic().onLeave(session);
            }
            logic().roomWorld().departed(session);
            part(session);
        } finally {
            closeIfDeserted();
        }
        next.take(session, then);
    }

    /** For a session that was granted a seat, and will not enter. */
    void freeSeat(Session session) {
        grantedSeats--;
        turnAway(session);
    }

    private void turnAway(Session session) {
        try {
            part(session);
        } finally {
            closeIfDeserted();
        }
    }

    void close(EndReason ending) {
        if (isClosed()) {
            return;
        }
        boolean announced = phase != Phase.OPENING;
        phase = Phase.CLOSED;
        lobby.directory.remove(id);
        title.release();
        try {
            if (announced) {
                logic().onEnd(ending);
            }
        } finally {
            if (logic != null) {
                logic.dispose();
            }
            broadcast(Frames.roomClosed(id), true, null);
            lobby.strand.post(() -> lobby.unlist(this));
            // Each member moves to the lobby when it is next served.
            members.values().forEach(Session::wake);
            closed.complete(null);
        }
    }

    private void grantSeat(Session session, JoinRequest request) {
        grantedSeats++;
        logic().saveData(session);
        session.home().giveUp(session, this, () -> enter(session, request));
    }

    private boolean mayAdmit(JoinRequest request) {
        return request instanceof JoinRequest.ByName ? title.isGood() : lobby.registrar.admits();
    }

    private void closeIfDeserted() {
        if (members.isEmpty() && grantedSeats == 0) {
            close(EndReason.FINAL_DEPARTURE);
        }
    }

    private void enter(Session session, JoinRequest request) {
        assert strand.isOwner();
        if (isClosed()) {
            lobby.refuse(session, request, Refusal.NO_SUCH_ROOM, JoinRouter.NO_SUCH_ROOM);
            return;
        }
        grantedSeats--;
        if (mayAdmit(request)) {
            announce();
        }
        // Asked again, since a hook takes time.
        if (!mayAdmit(request)) {
            turnAway(session);
            lobby.refuse(session, request, Refusal.CUT_OFF, lobby.registrar.refusal());
            return;
        }
        session.displacedFrom(0);
        members.put(session.id(), session);
        session.setHome(this);
        describe();
        logic().roomWorld().arrived(session);
        if (phase == Phase.CREATED) {
            phase = Phase.STARTED;
            logic().onStart();
        }
        logic().onJoin(session);
        session.send(Frames.joined(id, spec.map(), spec.mode()), true);
        logic().roomWorld().welcomed(session);
        resume(session);
    }

    /** Put off until it is needed, so that the hooks of the creator's old room come first. */
    private void announce() {
        if (phase == Phase.OPENING) {
            phase = Phase.CREATED;
            logic().onCreate();
            tellOfDrain();
        }
    }

    private void describe() {
        if (isRunning()) {
            String shown = hasLostName() ? "" : name;
            lobby.directory.put(
                    new RoomInfo(id, shown, spec.map(), spec.mode(), members.size(), spec.maxPlayers(), spec.listed()));
        }
    }

    private void part(Session session) {
        logic().saveData(session);
        logic().forget(session);
    }
}
