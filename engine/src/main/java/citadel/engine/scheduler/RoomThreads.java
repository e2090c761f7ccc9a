package citadel.engine.scheduler;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Owns the thread pools behind the {@link RoomLanes}, and the ticker thread. */
public final class RoomThreads implements AutoCloseable {
    private final List<ExecutorService> pools = new ArrayList<>();
    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor(named("ticker"));
    private final RoomLanes lanes;

    public RoomThreads() {
        int cores = Runtime.getRuntime().availableProcessors();
        // There is one extra thread, because a slow lobby hook can hold one for a long time.
        lanes = new RoomLanes(
                pool("room", cores + 1),
                pool("room-opening", cores + 1),
                pool("room-heavy", cores),
                pool("room-slow", (cores + 1) / 2));
    }

    public RoomLanes lanes() {
        return lanes;
    }

    /** Repeats a short task on the ticker thread. */
    public void repeat(Duration delay, Duration period, InternalErrors errors, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                // The executor would never run the task again, and its rooms would stand still for good.
                errors.report("a tick is skipped", e);
            }
        };
        var unused = ticker.scheduleAtFixedRate(guarded, delay.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        ticker.shutdownNow();
        pools.forEach(ExecutorService::shutdownNow);
    }

    private ExecutorService pool(String name, int threads) {
        ExecutorService pool = new FairPool(threads, named(name));
        pools.add(pool);
        return pool;
    }

    private static ThreadFactory named(String name) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(task, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }
}
