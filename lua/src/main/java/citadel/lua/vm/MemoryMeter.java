package citadel.lua.vm;

import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Holds a state to its limit of live memory.
 *
 * <p>Garbage is free. The thread's allocation counter, which also sees what host functions make, only decides when to
 * take another look at what the state can reach. Looks come further apart as the state grows, which keeps their cost in
 * proportion to the work done. A state that has stopped allocating is {@linkplain #lookIfStale looked at} once more.
 */
final class MemoryMeter {
    static final String EXHAUSTED = "out of memory: the script kept growing past its limit and is no longer run";

    private static final long MIN_BYTES_BETWEEN_LOOKS = 256L << 10;
    private static final long MIN_NANOS_BETWEEN_LOOKS = TimeUnit.SECONDS.toNanos(1);
    private static final long MAX_NANOS_BETWEEN_LOOKS = TimeUnit.MINUTES.toNanos(1);
    /** The looks by the clock of all states together take about one part in this many of one core's time. */
    private static final long NANOS_PER_NANO_OF_LOOKING = 50;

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
    /** Its latest size that was within the limits. It may keep that much, however the pool fills afterwards. */
    private long granted;

    private long allowed;
    private boolean limitedByPool;
    private long staleAtNanos = System.nanoTime();
    private long allocatedSinceLook;
    private long nextLookAfter = MIN_BYTES_BETWEEN_LOOKS;

    /** A state that a failed call has left over its limit may run on, as long as it stays below this. */
    private long tolerated;

    /** Each further failure leaves it a little larger. Past this, it is exhausted. */
    private long lastResort = Long.MAX_VALUE;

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
        allocatedSinceLook += now - last[0];
        last[0] = now;
    }

    boolean isLookDue(long pendingBytes) {
        return pendingBytes > nextLookAfter - allocatedSinceLook;
    }

    void beginCall() {
        liveAtCallStart = live;
    }

    /** What a look found in the middle of a call may have been only its locals, which must not stay charged. */
    void endCall() {
        if (live - liveAtCallStart > MIN_BYTES_BETWEEN_LOOKS / 8) {
            update();
        }
    }

    /** Between calls. It stops nothing: a state that is found over its limit fails when it next grows. */
    void lookIfStale() {
        if (allocatedSinceLook > 0 && System.nanoTime() - staleAtNanos >= 0) {
            update();
        }
    }

    /** Gives the bytes that the state reaches, or ends the call if they and those about to be taken are too many. */
    long look(long pendingBytes) {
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
        // Counted from now, or another state could be promised the same memory.
        shareAt(live + pendingBytes);
        granted = live <= allowed ? live : granted;
        return live - host;
    }

    /** After a call that ran out of memory, when its locals are gone. */
    void recover() {
        update();
        if (live > allowed) {
            tolerated = live + nextLookAfter;
            lastResort = Math.min(lastResort, 2 * live);
            exhausted = live > lastResort || pool.isOverdrawn();
        }
    }

    boolean isExhausted() {
        return exhausted;
    }

    /** After the host has let go of what the state held. Returns whether it may run again. */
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
        long pause = NANOS_PER_NANO_OF_LOOKING * pool.stateCount() * (now - start);
        staleAtNanos = now + Math.max(MIN_NANOS_BETWEEN_LOOKS, Math.min(pause, MAX_NANOS_BETWEEN_LOOKS));
        if (live <= allowed) {
            granted = live;
            tolerated = 0;
            lastResort = Long.MAX_VALUE;
        }
        long headroom = Math.min(allowed - live, pool.headroomOfEach());
        long spacing = Math.max(Math.min(4 * live, headroom), live / (live > allowed ? 32 : 8));
        nextLookAfter = Math.max(spacing, MIN_BYTES_BETWEEN_LOOKS / (limitedByPool ? 8 : 1));
        countAllocations();
        allocatedSinceLook = 0;
    }
}
