package citadel.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Measures memory, in bytes. */
final class Heap {
    private static final int SAMPLE_MILLIS = 40;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Heap() {}

    static long live() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getCollectionUsage() != null)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    /** The most that is live at any of the full collections that are forced while the work runs. */
    static long peakLive(Callable<?> work) throws Exception {
        FutureTask<?> task = new FutureTask<>(work);
        new Thread(task).start();
        long peak = 0;
        while (true) {
            try {
                task.get(SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
                return peak;
            } catch (TimeoutException stillRunning) {
                peak = Math.max(peak, live());
            }
        }
    }

    static long allocatedByThisThread() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }
}
