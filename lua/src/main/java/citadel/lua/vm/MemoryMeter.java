package citadel.lua.vm;

import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Holds a state to its limit of live memory.
 *
 * <p>Garbage does not count. The thread's allocation counter, which also sees what host functions make, only decides
 * when to measure again what the state can reach. Measurements come further apart as the state grows, which keeps their
 * cost in proportion to the work done. A state that has stopped allocating is {@linkplain #measureIfStale measured} once
 * more.
 */
final class MemoryMeter {
    static final String EXHAUSTED = "out of memory: the script kept growing past its limit and is no longer run";

    private static final long MIN_BYTES_BETWEEN_MEASUREMENTS = 256L << 10;
    private static final long MIN_NANOS_BETWEEN_MEASUREMENTS = TimeUnit.SECONDS.toNanos(1);
    private static final long MAX_NANOS_BETWEEN_MEASUREMENTS = TimeUnit.MINUTES.toNanos(1);
    /** Spaces the timed measurements so that those of all states together take about a fiftieth of one core. */
    private static final long NANOS_PER_NANO_OF_MEASURING = 50;

    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Per thread, not per state, so that the arguments a host makes just before a call count toward that call. */
    private static final ThreadLocal<long[]> LAST_READING = ThreadLocal.withInitial(() -> new long[1]);

    private final MemoryPool pool;
    private final LongSupplier measure;
    private final LongSupplier hostBytes;
    /** What the state reaches and what its host holds for it. Only the first counts against the state's own limit. */
    private long live;

    private long liveAtCallStart;
    private long host;
    /** The state's latest size that was within the limits. It may keep that much, even if the pool fills later. */
    private long granted;

    private long allowed;
    private boolean limitedByPool;
    private long staleAtNanos = System.nanoTime();
    private long allocatedSinceMeasured;
    /** The state is measured when it may have used up its headroom, but not before it has allocated this much. */
    private long minSpacing = MIN_BYTES_BETWEEN_MEASUREMENTS;

    private long headroom;

    /** A state that a failed call has left over its limit may run on, as long as it stays below this. */
    private long tolerated;

    /** Each further failed call can leave the state a little larger. Above this size it is no longer run. */
    private long exhaustedAbove = Long.MAX_VALUE;

    private boolean exhausted;
    private boolean closed;

    MemoryMeter(MemoryPool pool, LongSupplier measure, LongSupplier hostBytes) {
        this.hostBytes = hostBytes;
        this.pool = pool;
        this.measure = measure;
        pool.join();
    }

    void countAllocations() {
        long[] last = LAST_READING.get();
        long now = THREADS.getCurrentThreadAllocatedBytes();
        allocatedSinceMeasured += now - last[0];
        last[0] = now;
    }

    boolean isMeasurementDue(long pendingBytes) {
        // The pool may have filled since the last measurement, so its headroom is read anew.
        long spacing = Math.max(minSpacing, Math.min(headroom, pool.headroomOfEach()));
        return pendingBytes > spacing - allocatedSinceMeasured;
    }

    void beginCall() {
        liveAtCallStart = live;
    }

    /** Measures again if the call grew the state, since that may have been only locals that are now garbage. */
    void endCall() {
        if (live - liveAtCallStart > MIN_BYTES_BETWEEN_MEASUREMENTS / 8) {
            update();
        }
    }

    /** Call it between calls. It stops nothing: a state that is found over its limit fails when it next grows. */
    void measureIfStale() {
        if (allocatedSinceMeasured > 0 && System.nanoTime() - staleAtNanos >= 0) {
            update();
        }
    }

    /** Gives the bytes that the state reaches, or ends the call if they and those about to be taken are too many. */
    long enforce(long pendingBytes) {
        update();
        if (pendingBytes > Math.max(allowed, tolerated) - live) {
            String limit = BigDecimal.valueOf(((limitedByPool ? allowed : pool.stateBytes) * 10) >> 20, 1)
                            .stripTrailingZeros()
                            .toPlainString()
                    + " MiB";
            pool.refusals.count(limitedByPool);
            throw new Abort(
                    Outcome.Kind.OUT_OF_MEMORY,
                    !limitedByPool
                            ? "out of memory: a script may hold " + limit
                            : "out of memory: limits.total_script_memory_bytes leaves this script " + limit
                                    + "; raise it or -Xmx");
        }
        // The pending bytes count at once, or another state could be promised the same memory.
        shareAt(live + pendingBytes);
        headroom -= pendingBytes;
        granted = live <= allowed ? live : granted;
        return live - host;
    }

    /** Call it after a call has run out of memory, when its locals are gone. */
    void recover() {
        update();
        if (live > allowed) {
            tolerated = live + minSpacing;
            exhaustedAbove = Math.min(exhaustedAbove, 2 * live);
            exhausted = live > exhaustedAbove || pool.isOverdrawn();
        }
    }

    boolean isExhausted() {
        return exhausted;
    }

    /** Call it after the host has released what the state held. Returns whether the state may run again. */
    boolean revive() {
        update();
        exhausted = live > allowed;
        return !exhausted;
    }

    void close() {
        if (!closed) {
            closed = true;
            pool.leave(live);
        }
    }

    /** Records a new size, and gives the most that the pool leaves this state. */
    private long shareAt(long bytes) {
        long previous = live;
        live = bytes;
        return closed ? Long.MAX_VALUE : pool.report(previous, bytes);
    }

    private void update() {
        long start = System.nanoTime();
        host = hostBytes.getAsLong();
        long share = Math.max(shareAt(measure.getAsLong() + host), granted);
        limitedByPool = share < pool.stateBytes + host;
        allowed = Math.min(share, pool.stateBytes + host);
        long now = System.nanoTime();
        long pause = NANOS_PER_NANO_OF_MEASURING * pool.stateCount() * (now - start);
        staleAtNanos = now + Math.max(MIN_NANOS_BETWEEN_MEASUREMENTS, Math.min(pause, MAX_NANOS_BETWEEN_MEASUREMENTS));
        if (live <= allowed) {
            granted = live;
            tolerated = 0;
            exhaustedAbove = Long.MAX_VALUE;
        }
        headroom = allowed - live;
        minSpacing =
                Math.max(live / (live > allowed ? 32 : 8), MIN_BYTES_BETWEEN_MEASUREMENTS / (limitedByPool ? 8 : 1));
        countAllocations();
        allocatedSinceMeasured = 0;
    }
}
