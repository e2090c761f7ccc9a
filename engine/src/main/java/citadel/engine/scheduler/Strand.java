package citadel.engine.scheduler;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks one at a time and in order, in short turns on a shared pool. The thread that has the turn owns the state
 * behind the strand. If rooms were pinned to threads instead, a slow room would delay every room on its thread.
 *
 * <p>The mailbox is bounded by its senders: it holds one task for each session and each late answer, one tick, one request from the
 * console, a limited number of calls to the room, the notices of a shutdown, one notice for each room that closes, and a few messages from another node.
 */
public final class Strand {
    /** A lane on which time does not end a turn, so that the order of tasks is the same on every machine. For tests. */
    public interface UntimedLane extends Executor {}

    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final Queue<Runnable> mailbox = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private final FairPool.Turn turn = new FairPool.Turn() {
        @Override
        public void run() {
            takeTurn();
        }
    };
    private final InternalErrors errors;
    private final LongUnaryOperator costPolicy;
    private volatile Executor lane;
    private @Nullable Thread owner;
    private long turnStart;
    private boolean laneChanged;

    /** Makes a strand that is charged for all the time it uses. */
    public Strand(Executor lane, InternalErrors errors) {
        this(lane, errors, nanos -> nanos);
    }

    /** @param costPolicy is given each turn's processor time, on the strand, and returns the part that is charged */
    public Strand(Executor lane, InternalErrors errors, LongUnaryOperator costPolicy) {
        this.errors = errors;
        this.costPolicy = costPolicy;
        this.lane = lane;
    }

    /** Makes a strand whose turns run as tasks of this one. However long its queue, it takes one slot in this mailbox. */
    public Strand newQueue() {
        return new Strand(lane instanceof UntimedLane ? (UntimedLane) this::post : this::post, errors, nanos -> 0);
    }

    /** May be called from any thread. */
    public void post(Runnable task) {
        mailbox.add(task);
        schedule();
    }

    /** Ends this turn after the running task, and takes later ones on another lane. */
    public void moveTo(Executor next) {
        assert isOwner();
        laneChanged |= next != lane;
        lane = next;
    }

    /** A task with more to do should post itself again once this is true. */
    public boolean turnIsOver() {
        return laneChanged || (System.nanoTime() - turnStart > TURN_NANOS && !(lane instanceof UntimedLane));
    }

    /** Whether the calling thread is running a turn of this strand. */
    public boolean isOwner() {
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
            turn.charge(costPolicy.applyAsLong(clock.stop(turnStart)));
        }
    }
}
