package citadel.server.metrics;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Finds out whether the server still works, by sending a small task through each of some threads. The task takes memory
 * as a join does, so a full heap fails it too.
 */
public final class StallDetector {
    /** About what opening a room allocates. */
    private static final int PROBE_BYTES = 128 << 10;

    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final List<Executor> executors;
    private final LongSupplier nanoClock;
    private final LongSupplier pauseNanos;
    private volatile long passedAtNanos;

    // These belong to the thread that calls probe().
    private CompletableFuture<?> running = CompletableFuture.completedFuture(null);
    private long lastNanos;
    private long lastPauseNanos;

    public static StallDetector of(List<Executor> executors) {
        return new StallDetector(executors, System::nanoTime, () -> 0);
    }

    /** As {@link #of}, and it is also a stall if the process spends most of its time collecting garbage. */
    public static StallDetector ofThreadsAndCollector(List<Executor> executors) {
        return new StallDetector(executors, System::nanoTime, StallDetector::collectorPauseNanos);
    }

    /** @param pauseNanos how long the collector has stopped the process, in all */
    StallDetector(List<Executor> executors, LongSupplier nanoClock, LongSupplier pauseNanos) {
        this.executors = executors;
        this.nanoClock = nanoClock;
        this.pauseNanos = pauseNanos;
        lastNanos = nanoClock.getAsLong();
        lastPauseNanos = pauseNanos.getAsLong();
        passedAtNanos = lastNanos;
    }

    /** To be called about once a second, always from one thread. It never blocks. */
    public void probe() {
        long now = nanoClock.getAsLong();
        long paused = pauseNanos.getAsLong();
        // With a heap that is nearly full, a small task still gets through between collections, but no real work does.
        boolean mostlyCollecting = paused - lastPauseNanos > (now - lastNanos) / 2;
        lastNanos = now;
        lastPauseNanos = paused;
        if (running.isDone() && !mostlyCollecting) {
            CompletableFuture<byte[]> chain = CompletableFuture.completedFuture(new byte[PROBE_BYTES]);
            for (Executor executor : executors) {
                chain = chain.thenApplyAsync(bytes -> bytes, executor);
            }
            running = chain.thenRun(() -> passedAtNanos = nanoClock.getAsLong());
        }
    }

    /** Whether no probe has got through for five seconds. From any thread. */
    public boolean isStalled() {
        return nanoClock.getAsLong() - passedAtNanos > STALL_NANOS;
    }

    /** Collectors that work beside the program report that time under names of their own. */
    private static long collectorPauseNanos() {
        return TimeUnit.MILLISECONDS.toNanos(ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith("Cycles"))
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum());
    }
}
