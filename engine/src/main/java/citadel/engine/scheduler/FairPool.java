package citadel.engine.scheduler;

import java.util.Comparator;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Threads that give the next turn to whoever has had the least processor time: start-time fair queuing (Goyal, Vin and
 * Cheng, 1996), with some credit for sleepers. So a room that needs less than an equal share is served first, however
 * many busier ones wait. The queue holds each strand once at most, so only work that comes after shutdown is discarded.
 */
final class FairPool extends ThreadPoolExecutor {
    /** How much unused time can be saved up. */
    private static final long CREDIT_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** A newcomer starts this far behind, or a steady supply of them would keep everyone else waiting. */
    private static final long DEBIT_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** The only kind of task. It needs no lock, because only the thread that may queue it touches its fields. */
    abstract static class Turn implements Runnable {
        private @Nullable FairPool pool;
        /** The processor time that it has had, in the pool's virtual time. */
        private long usedNanos;

        final void charge(long nanos) {
            usedNanos += nanos;
        }
    }

    /** The pool's virtual time: the most that any turn had used when it began. The next turn repairs a lost update. */
    private volatile long virtualNanos;

    FairPool(int threads, ThreadFactory factory) {
        super(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new PriorityBlockingQueue<>(16, Comparator.comparingLong(task -> ((Turn) task).usedNanos)),
                factory,
                new DiscardPolicy());
    }

    @Override
    public void execute(Runnable task) {
        Turn turn = (Turn) task;
        long now = virtualNanos;
        turn.usedNanos = turn.pool == this ? Math.max(turn.usedNanos, now - CREDIT_NANOS) : now + DEBIT_NANOS;
        turn.pool = this;
        super.execute(turn);
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
        long used = ((Turn) task).usedNanos;
        if (used > virtualNanos) {
            virtualNanos = used;
        }
    }
}
