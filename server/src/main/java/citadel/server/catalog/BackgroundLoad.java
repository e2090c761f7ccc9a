package citadel.server.catalog;

import citadel.map.GameMap;
import citadel.spatial.BakeProgress;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Loads one map while rooms are running, for a reload or a preview. It uses half the cores, pauses when the rooms need
 * more than the other half, and stops before it fills the heap. Loads take turns, so a small map overtakes a long bake.
 */
public final class BackgroundLoad {
    private static final long TURN_NANOS = Duration.ofMillis(200).toNanos();

    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int THREADS = Math.max(1, CORES / 2);

    private final Semaphore turn;
    private final List<Thread> workers = new CopyOnWriteArrayList<>();
    private final CpuThrottle throttle;
    private volatile boolean cancelled;
    private long turnStartNanos;
    private long workStartNanos;

    /** @param turn a fair semaphore with one permit, which all loads share */
    BackgroundLoad(Semaphore turn) {
        this.turn = turn;
        throttle = new CpuThrottle(CORES, THREADS, this::othersCpuNanos, System.nanoTime());
    }

    /** Runs the work on threads of its own. Call it once. */
    public void start(Runnable work) {
        // The baker's parallel steps stay in the pool that they start in, and this one adds no thread while some wait.
        ForkJoinPool pool = new ForkJoinPool(
                THREADS, this::newThread, null, false, 0, THREADS, 1, full -> true, 1, TimeUnit.MINUTES);
        pool.execute(() -> {
            takeTurn();
            try {
                work.run();
            } finally {
                end();
                pool.shutdown();
            }
        });
    }

    /** Makes {@link #open} throw a {@link CancellationException} soon. Safe on any thread. */
    public void cancel() {
        cancelled = true;
    }

    /** Throws an {@link OutOfMemoryError} if allocating this many bytes would leave too little heap for the rooms. */
    public static void requireHeap(long bytes) {
        new HeapGuard().require(bytes);
    }

    /** Opens a level without the cache. Call it from the work. The progress is that of each agent's bake in turn. */
    public OpenedLevel open(GameMap map, BakeProgress progress) {
        return open(map.name(), map, BakeCache.none(), new HeapGuard(), bake -> progress);
    }

    OpenedLevel open(
            String name, GameMap map, BakeCache cache, HeapGuard heap, Function<String, BakeProgress> progress) {
        checkpoint();
        heap.requireFor(map);
        return LevelOpener.open(name, map, cache, progress.andThen(reported -> (done, total) -> {
            checkpoint();
            heap.require(0);
            reported.report(done, total);
        }));
    }

    /** The work calls this often. It blocks while the rooms or other loads need the processor. */
    synchronized void checkpoint() {
        long now = System.nanoTime();
        LockSupport.parkNanos(throttle.restNanos(now - workStartNanos, now));
        workStartNanos = System.nanoTime();
        if (!cancelled && System.nanoTime() - turnStartNanos > TURN_NANOS) {
            turn.release();
            takeTurn();
        }
        if (cancelled) {
            throw new CancellationException();
        }
    }

    private synchronized void takeTurn() {
        turn.acquireUninterruptibly();
        turnStartNanos = System.nanoTime();
        workStartNanos = turnStartNanos;
    }

    /** After a failure the baker's other threads may reach one more checkpoint, and must not release the turn again. */
    private synchronized void end() {
        cancelled = true;
        turn.release();
    }

    private long othersCpuNanos() {
        long process = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime();
        return process
                - workers.stream()
                        .mapToLong(worker ->
                                Math.max(0, ManagementFactory.getThreadMXBean().getThreadCpuTime(worker.getId())))
                        .sum();
    }

    private ForkJoinWorkerThread newThread(ForkJoinPool pool) {
        ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
        thread.setName("map-loader");
        workers.add(thread);
        return thread;
    }
}
