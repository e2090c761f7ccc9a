package citadel.engine.scheduler;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Measures one thread's turns in processor time, to within a millisecond, so that a collector pause or a busy machine is
 * charged to no room. Reading that time is a system call, which is made at most once a millisecond.
 */
final class TurnClock {
    private static final long PRECISION_NANOS = 1_000_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final ThreadLocal<TurnClock> CURRENT = ThreadLocal.withInitial(TurnClock::new);

    private long readAtNanos;
    private long processorNanos;

    private TurnClock() {
        read(System.nanoTime());
    }

    /** Returns the calling thread's clock, for a turn that begins now. */
    static TurnClock start(long nowNanos) {
        TurnClock clock = CURRENT.get();
        if (nowNanos - clock.readAtNanos > PRECISION_NANOS) {
            clock.read(nowNanos);
        }
        return clock;
    }

    /** Returns the cost of the turn in nanoseconds. */
    long stop(long startNanos) {
        long now = System.nanoTime();
        long elapsed = now - startNanos;
        if (elapsed <= PRECISION_NANOS) {
            return elapsed;
        }
        long before = processorNanos;
        read(now);
        return Math.min(elapsed, processorNanos - before);
    }

    private void read(long nowNanos) {
        readAtNanos = nowNanos;
        processorNanos = THREADS.getCurrentThreadCpuTime();
    }
}
