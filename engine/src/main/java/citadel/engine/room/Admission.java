package citadel.engine.room;

import citadel.api.RoomSpec;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes a join to one room from its arrival to a granted seat or a refusal. It asks the room's lease, its {@link Seats}
 * and its logic, in that order. For that room's strand, and each method holds the session that it is given.
 */
final class Admission {
    private final LocalRoom room;
    private final RoomManager manager;
    private final Seats seats;
    private final RoomLease lease;

    Admission(LocalRoom room, Seats seats, RoomLease lease) {
        this.room = room;
        this.seats = seats;
        this.lease = lease;
        manager = room.manager;
    }

    void checkJoin(Session session, JoinRequest request) {
        assert room.strand.isOwner();
        Runnable withoutSeat = checkSeat(session, request);
        if (withoutSeat != null) {
            withoutSeat.run();
            return;
        }
        room.ensureCreated();
        CompletableFuture<Boolean> verdict = room.logic().allowJoin(session);
        if (verdict.isDone()) {
            applyVerdict(session, request, verdict.join());
        } else {
            // No seat is kept meanwhile, or clients that the game will refuse could keep out those that it would admit.
            room.postStepAfter(verdict, room.strand, session, (allowed, never) -> {
                Runnable overtaken = allowed || room.isClosed() ? checkSeat(session, request) : null;
                if (overtaken == null) {
                    applyVerdict(session, request, allowed);
                } else {
                    room.forget(session);
                    overtaken.run();
                }
            });
        }
    }

    /** Returns null if there is a seat for the session, and otherwise the step that passes the session on without one. */
    private @Nullable Runnable checkSeat(Session session, JoinRequest request) {
        if (!room.hasLogic() || room.isClosed() || (request instanceof JoinRequest.ByName && room.hasLostName())) {
            // Start again behind the lobby's current tasks. By then it has sent the creator here, or has freed
            // the name.
            return () -> manager.lobby().postStep(session, () -> session.host().join(session, request));
        }
        RoomSpec spec = room.logic().spec();
        String leaseRefusal = lease.refusal(request);
        if (session.owner() == room) {
            return () -> rejoin(session, request, spec);
        } else if (Seats.isHiddenFrom(spec, session, request)) {
            return () -> manager.refuse(session, request, JoinRefusal.NO_SUCH_ROOM);
        } else if (leaseRefusal != null) {
            return () -> manager.refuse(session, request, JoinRefusal.CUT_OFF, leaseRefusal);
        }
        JoinRefusal refusal = seats.refusal(spec, session, request);
        return refusal == null ? null : () -> manager.refuse(session, request, refusal);
    }

    /** Answers a member that asks for this room. A kick that has come since it asked must not be undone. */
    private void rejoin(Session session, JoinRequest request, RoomSpec spec) {
        if (!session.orders.stopsFrames()) {
            session.sendJoined(Frames.joined(room.id, spec.map(), spec.mode()));
        } else if (!request.isTransfer()) {
            session.send(Frames.rejected(request.kind(), JoinRefusal.NOT_ALLOWED.text), true);
        }
        room.readFrames(session);
    }

    private void applyVerdict(Session session, JoinRequest request, boolean allowed) {
        if (allowed && !session.orders.isEnded()) {
            grantSeat(session, request);
        } else {
            room.forget(session);
            manager.refuse(session, request, JoinRefusal.NOT_ALLOWED);
        }
    }

    void grantSeat(Session session, JoinRequest request) {
        seats.grant(session);
        room.logic().saveData(session);
        room.confirmSeat(
                session, () -> session.owner().postMove(session, room, () -> room.enter(session, request)), () -> {
                    room.freeSeat(session);
                    session.host().reject(session, request, "");
                });
    }
}
