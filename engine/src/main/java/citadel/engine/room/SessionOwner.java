package citadel.engine.room;

import citadel.engine.scheduler.Strand;
import java.util.concurrent.Executor;

/**
 * What can have a session in hand: a {@link AbstractRoom}, {@link NewSessions}, or one end of the way to a room on another
 * node. A method that is given a session has it in hand, and ends by handing it on, resuming it or putting it to rest. Unless noted, methods
 * run on the strand.
 */
abstract class SessionOwner {
    final Strand strand;
    final RoomMeters meters;

    SessionOwner(Executor lane, RoomMeters meters) {
        this.strand = new Strand(lane, meters.errors, this::chargeTurn);
        this.meters = meters;
    }

    /** Reads the frames of a session whose home this is. */
    abstract void serve(Session session);

    /** Takes the session out of its room, if it is in one, and goes on with {@code then} at {@code next}. */
    abstract void leave(Session session, SessionOwner next, Runnable then);

    /** Whether nothing more is to be done for a session whose home this is. */
    abstract boolean isDoneWith(Session session);

    /** The room that a session whose home this is plays in, or 0. From any thread. */
    long roomId() {
        return 0;
    }

    /** See {@link Strand.CostPolicy}. */
    long chargeTurn(long nanos) {
        return nanos;
    }

    /** From any thread that has the session in hand: runs the session's next step here. */
    final void take(Session session, Runnable step) {
        take(strand, session, step);
    }

    /** The same, on another strand that works for this station. */
    final void take(Strand worker, Session session, Runnable step) {
        worker.post(() -> {
            try {
                step.run();
            } catch (RuntimeException | VirtualMachineError | LinkageError e) {
                meters.errors.report("closing connection " + session.id(), e);
                session.link().close("internal error");
                // A session that nobody has in hand would keep its seat for ever.
                if (session.home() != this || !isDoneWith(session)) {
                    session.home().resume(session);
                }
            }
        });
    }

    /** From any thread that has the session in hand, which has a seat at {@code next}: has it {@link #leave} for that. */
    final void giveUp(Session session, SessionOwner next, Runnable then) {
        take(session, () -> {
            if (roomId() != 0) {
                session.displacedFrom(roomId());
            }
            leave(session, next, then);
        });
    }

    /** From any thread that has the session in hand: goes on reading its frames here. */
    final void resume(Session session) {
        take(session, () -> serve(session));
    }
}
