package citadel.server.catalog;

import citadel.map.GameMap;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import java.util.concurrent.Semaphore;

/**
 * The load of a level that is no part of the catalog. It takes turns with reloads and leaves the rooms their processor
 * time and memory as those do, but it neither reads nor writes the cache.
 */
public final class SideJob {
    private final LoadJob job;

    SideJob(Semaphore turn) {
        job = new LoadJob(turn);
    }

    /** Runs the work on threads of its own. Call it once. */
    public void start(Runnable work) {
        job.start(work);
    }

    /** From any thread. {@link #open} then throws a {@link java.util.concurrent.CancellationException}. */
    public void cancel() {
        job.cancel();
    }

    /** Throws an {@link OutOfMemoryError} if so much more would leave too little for the rooms. */
    public static void requireHeap(long bytes) {
        new HeapRoom().require(bytes);
    }

    /** For the work to call. The progress is that of each agent's bake in turn. */
    public OpenedLevel open(GameMap map, BakeProgress progress) {
        job.checkpoint();
        HeapRoom heap = new HeapRoom();
        heap.requireFor(map);
        return LevelOpener.open(
                map.name(),
                map,
                null,
                (sized, logged) -> Baker.bake(sized, (done, total) -> {
                    job.checkpoint();
                    heap.require(0);
                    progress.report(done, total);
                }));
    }
}
