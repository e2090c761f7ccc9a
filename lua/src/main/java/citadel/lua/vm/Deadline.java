package citadel.lua.vm;

import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.util.function.LongSupplier;

/**
 * Decides whether a call has used up its budget.
 *
 * <p>What counts is the thread's processor time, so a collector pause or a busy machine does not fail a call. Reading that is a
 * system call, which is left until the call has run for a millisecond: most hooks never get there.
 */
final class Deadline {
    /** Times are in nanoseconds. */
    record Clocks(LongSupplier wall, LongSupplier threadCpu) {
        static final Clocks SYSTEM =
                new Clocks(System::nanoTime, ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
    }

    private static final long UNMETERED_NANOS = 1_000_000;

    /** A call that waits more than it computes still ends, after this many budgets and the grace below. */
    private static final int WALL_BUDGETS = 10;

    private static final long WALL_GRACE_NANOS = 2_000_000_000L;

    /** How many times one call may take its budget again from the {@link WarmUpTime}. */
    private static final int MAX_EXTENSIONS = 7;

    private final Clocks clocks;
    private long budget = Budget.NONE.nanos();
    private long wallStart;
    private boolean metering;
    private long cpuStart;
    private int extensions;
    private WarmUpTime warmUp = new WarmUpTime();

    Deadline(Clocks clocks) {
        this.clocks = clocks;
    }

    void start(Budget newBudget, WarmUpTime ofProgram) {
        warmUp = ofProgram;
        budget = newBudget.nanos();
        wallStart = clocks.wall().getAsLong();
        metering = false;
        extensions = 0;
    }

    void excludeTime(long nanos) {
        cpuStart += nanos;
    }

    boolean hasPassed() {
        if (budget == Budget.NONE.nanos()) {
            return false;
        }
        long elapsed = clocks.wall().getAsLong() - wallStart;
        if (!metering && elapsed >= UNMETERED_NANOS) {
            metering = true;
            cpuStart = clocks.threadCpu().getAsLong();
        }
        if (!metering || elapsed < budget) {
            return false;
        }
        if ((elapsed - WALL_GRACE_NANOS) / WALL_BUDGETS >= budget) {
            return true;
        }
        long used = clocks.threadCpu().getAsLong() - cpuStart;
        while (used >= budget && extensions < MAX_EXTENSIONS) {
            long granted = warmUp.take(budget);
            cpuStart += granted;
            used -= granted;
            extensions++;
        }
        return used >= budget;
    }

    String describe() {
        return BigDecimal.valueOf(budget, 6).stripTrailingZeros().toPlainString() + " ms";
    }
}
