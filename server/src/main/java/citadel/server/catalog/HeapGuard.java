package citadel.server.catalog;

import citadel.map.GameMap;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

/**
 * Stops one load before it fills the heap. Java gives its {@link OutOfMemoryError} to whichever thread asks next, and
 * that could be a room's. Garbage counts as used, since a collection to tell it apart would pause every room. Safe on
 * any thread.
 */
final class HeapGuard {
    /** The share of the heap that a load may always fill. */
    private static final double USUAL_LIMIT = 0.85;

    private static final double HIGHEST_LIMIT = 0.95;
    /** A lower bound on what loading needs, so that no map that would fit is refused. */
    private static final int BYTES_PER_TRIANGLE = 200;

    /** Only the pools of long-lived objects have thresholds. The others are mostly garbage. */
    private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();

    /** A load may take half of what is free at its start, so the garbage of a refused map does not stop a small one. */
    private final double limit = Math.max(USUAL_LIMIT, Math.min((1 + shareWith(0)) / 2, HIGHEST_LIMIT));

    void requireFor(GameMap map) {
        require(BYTES_PER_TRIANGLE * (long) map.collision().triangleCount());
    }

    void require(long bytes) {
        if (shareWith(bytes) > limit) {
            throw new OutOfMemoryError("the rest of the heap is kept for the rooms");
        }
    }

    private static double shareWith(long bytes) {
        long used = bytes;
        long max = 0;
        for (MemoryPoolMXBean pool : POOLS) {
            MemoryUsage usage = pool.getUsage();
            used += usage.getUsed();
            max = Math.max(max, usage.getMax());
        }
        return (double) used / (max > 0 ? max : Runtime.getRuntime().maxMemory());
    }
}
