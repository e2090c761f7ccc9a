package citadel.engine.room;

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

/** The real threads behind {@link Lanes}, and the one that keeps time. */
public final class RoomThreads implements AutoCloseable {
    private final List<ExecutorService> pools = new ArrayList<>();
    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor(named("ticker"));
    private final Lanes lanes;

    public RoomThreads() {
        int cores = Runtime.getRuntime().availableProcessors();
        // The extra thread stands in for the one that a slow lobby can hold.
        lanes = new Lanes(
                pool("room", cores + 1),
                pool("room-opening", cores + 1),
                pool("room-heavy", cores),
                pool("room-slow", (cores + 1) / 2));
    }

    public Lanes lanes() {
        return lanes;
    }

    /** Ticks at one period, and between ticks wakes the places that have actors at the other. */
    public void startTicking(Lobby lobby, Duration tickPeriod, Duration snapshotPeriod) {
        long tick = tickPeriod.toNanos();
        long snapshot = snapshotPeriod.toNanos();
        for (int shift = 0; shift < Lobby.SHIFTS; shift++) {
            long offset = shift * Math.min(tick, snapshot) / Lobby.SHIFTS;
            beatEvery(lobby, shift, offset, tick, true);
            if (snapshot % tick != 0) {
                beatEvery(lobby, shift, offset, snapshot, false);
            }
        }
    }

    private void beatEvery(Lobby lobby, int shift, long offsetNanos, long periodNanos, boolean tick) {
        AtomicLong nanos = new AtomicLong();
        long start = lobby.nanoTime() + offsetNanos;
        repeat(lobby, offsetNanos + periodNanos, periodNanos, () -> {
            long due = nanos.addAndGet(periodNanos);
            lobby.beat(shift, due, tick, start + due + periodNanos);
        });
    }

    /** Runs a short task on the thread that keeps time. */
    public void repeat(Lobby lobby, Duration period, Runnable task) {
        repeat(lobby, period.toNanos(), period.toNanos(), task);
    }

    private void repeat(Lobby lobby, long delayNanos, long periodNanos, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                // The executor would never run the task again, and its rooms would stand still for good.
                lobby.meters.errors.report("a tick is skipped", e);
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
