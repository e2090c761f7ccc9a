package citadel.engine.session;

import citadel.api.Departure;
import citadel.engine.scheduler.InternalErrors;
import citadel.engine.scheduler.Strand;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the frames of the sessions that it owns: a room, the lobby, or in a cluster one end of a forwarded session.
 *
 * <p>A method that is given a session holds it. It must end by passing the session to another task or by {@linkplain
 * Session#release releasing} it, and must not touch it afterwards. Methods run on the owner's strand unless they say
 * otherwise.
 */
public abstract class SessionOwner {
    public final Strand strand;
    private final InternalErrors errors;

    protected SessionOwner(Executor lane, InternalErrors errors) {
        this.strand = new Strand(lane, errors, this::chargeTurn);
        this.errors = errors;
    }

    /** Reads the waiting frames of a session that this owns. */
    public abstract void readFrames(Session session);

    /** Takes the session out of its room, if it is in one. Then runs {@code then} as a step of {@code next}. */
    public abstract void leave(Session session, Departure departure, SessionOwner next, Runnable then);

    /** Whether a session that this owns has had its last step, so that a failed step needs no clean-up. */
    protected boolean hasFinished(Session session) {
        return false;
    }

    /** The id of the room that this owner's sessions play in, or 0. May be called from any thread. */
    protected long roomId() {
        return 0;
    }

    /** Returns how much of a turn's processor time counts against this owner's share of its lane. */
    protected long chargeTurn(long nanos) {
        return nanos;
    }

    /** Passes a held session to a task on this owner's strand. May be called from any thread. */
    public final void postStep(Session session, Runnable step) {
        postStep(strand, session, step);
    }

    /** Passes a held session to a task on another strand that works for this owner. May be called from any thread. */
    public final void postStep(Strand worker, Session session, Runnable step) {
        worker.post(() -> {
            try {
                step.run();
            } catch (RuntimeException | VirtualMachineError | LinkageError e) {
                errors.report("closing connection " + session.id(), e);
                session.closeLink("internal error");
                // The failed step did not pass the session on. Without another step it would keep its seat forever.
                if (session.owner() != this || !hasFinished(session)) {
                    session.returnToOwner();
                }
            }
        });
    }

    /** Posts a step when a result is ready, which is given either the value or the failure. From any thread. */
    public final <T> void postStepAfter(
            CompletableFuture<T> result, Strand worker, Session session, BiConsumer<T, @Nullable Throwable> step) {
        var unused =
                result.whenComplete((value, failure) -> postStep(worker, session, () -> step.accept(value, failure)));
    }

    /** Posts a step that {@linkplain #readFrames reads} a held session's frames. May be called from any thread. */
    public final void postRead(Session session) {
        postStep(session, () -> readFrames(session));
    }

    /**
     * Decides what a held session does with the seat that it has at this owner. It takes the seat at once, unless it must
     * wait for the rest of its party.
     *
     * @param giveBack frees the seat and refuses the join
     */
    public final void confirmSeat(Session session, Runnable take, Runnable giveBack) {
        MatchJoin join = session.matchJoin();
        if (join == null) {
            take.run();
        } else {
            postStepAfter(
                    join.onSeatGranted(roomId()),
                    strand,
                    session,
                    (isTaken, never) -> (isTaken ? take : giveBack).run());
        }
    }

    /** Posts a step in which a held session {@linkplain #leave leaves} for its seat at {@code next}. From any thread. */
    public final void postMove(Session session, SessionOwner next, Runnable then) {
        postStep(session, () -> {
            if (roomId() != 0) {
                session.swapLeftRoomId(roomId());
            }
            Departure.Cause cause = session.isTransferring() ? Departure.Cause.TRANSFERRED : Departure.Cause.LEFT;
            leave(session, session.orders.departure(cause), next, then);
        });
    }
}
