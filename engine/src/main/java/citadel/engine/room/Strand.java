package citadel.engine.room;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks one at a time and in order, in short turns on a shared pool. The thread that has the turn owns the state
 * behind the strand. A room pinned to one thread would instead share the fate of every other room on that thread.
 *
 * <p>The mailbox is bounded by its senders: it holds one task for each session, one tick, one look from the
 * {@link RoomInspector}, the notices of a stop, one notice for each room that closes, and a few signals from another node.
 */
final class Strand {
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** Told of each turn's processor time, at its end and on the strand. */
    interface Bill {
        /** Returns how much of the time counts against the strand's share of its lane. */
        long charge(long nanos);
    }

    private final Queue<Runnable> mailbox = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private final FairPool.Turn turn = new FairPool.Turn() {
        @Override
        public void run() {
            takeTurn();
        }
    };
    private final InternalErrors errors;
    private final Bill bill;
    private volatile Executor lane;
    private @Nullable Thread owner;
    private long turnStart;
    private boolean laneChanged;

    Strand(Executor lane, InternalErrors errors, Bill bill) {
        this.errors = errors;
        this.bill = bill;
        this.lane = lane;
    }

    /** A strand whose turns are tasks of this one, so that all that waits in it has one place in this mailbox. */
    Strand newQueue() {
        return new Strand(this::post, errors, nanos -> 0);
    }

    /** May be called from any thread. */
    void post(Runnable task) {
        mailbox.add(task);
        schedule();
    }

    /** Ends this turn after the running task, and takes later ones on another lane. */
    void moveTo(Executor next) {
        assert isOwner();
        laneChanged |= next != lane;
        lane = next;
    }

    /** A task with more to do should post itself again once this is true. */
    boolean turnIsOver() {
        return laneChanged || System.nanoTime() - turnStart > TURN_NANOS;
    }

    boolean isOwner() {
        return Thread.currentThread().equals(owner);
    }

    private void schedule() {
        if (!scheduled.get() && scheduled.compareAndSet(false, true)) {
            try {
                lane.execute(turn);
            } catch (OutOfMemoryError e) {
                // The next task tries again. Otherwise the strand would wait for ever for a turn that was never queued.
                scheduled.set(false);
                throw e;
            }
        }
    }

    private void takeTurn() {
        owner = Thread.currentThread();
        try {
            runTasks();
        } finally {
            owner = null;
            scheduled.set(false);
            if (!mailbox.isEmpty()) {
                schedule();
            }
        }
    }

    private void runTasks() {
        turnStart = System.nanoTime();
        laneChanged = false;
        TurnClock clock = TurnClock.start(turnStart);
        try {
            for (Runnable task = mailbox.poll(); task != null; task = turnIsOver() ? null : mailbox.poll()) {
                task.run();
            }
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            errors.report("a task of a room is abandoned", e);
        } finally {
            turn.charge(bill.charge(clock.stop(turnStart)));
        }
    }
}
