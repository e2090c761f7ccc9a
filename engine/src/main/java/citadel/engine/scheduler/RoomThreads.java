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
import java.util.concurrent.atomic.AtomicLong;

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

    /** Ticks at one period. At the other it wakes the worlds that have actors, so that they send snapshots. */
    public void startTicking(TickTarget target, Duration tickPeriod, Duration snapshotPeriod) {
        long tick = tickPeriod.toNanos();
        long snapshot = snapshotPeriod.toNanos();
        for (int group = 0; group < TickTarget.GROUPS; group++) {
            long offset = group * Math.min(tick, snapshot) / TickTarget.GROUPS;
            advanceEvery(target, group, offset, tick, true);
            if (snapshot % tick != 0) {
                advanceEvery(target, group, offset, snapshot, false);
            }
        }
    }

    private void advanceEvery(TickTarget target, int group, long offsetNanos, long periodNanos, boolean tick) {
        AtomicLong nanos = new AtomicLong();
        long start = target.nanoTime() + offsetNanos;
        repeat(target, offsetNanos + periodNanos, periodNanos, () -> {
            long due = nanos.addAndGet(periodNanos);
            target.advance(group, due, tick, start + due + periodNanos);
        });
    }

    /** Repeats a short task on the ticker thread. */
    public void repeat(TickTarget target, Duration period, Runnable task) {
        repeat(target, period.toNanos(), period.toNanos(), task);
    }

    private void repeat(TickTarget target, long delayNanos, long periodNanos, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                // The executor would never run the task again, and its rooms would stand still for good.
                target.errors().report("a tick is skipped", e);
            }
        };
        var unused = ticker.scheduleAtFixedRate(guarded, delayNanos, periodNanos, TimeUnit.NANOSECONDS);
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
