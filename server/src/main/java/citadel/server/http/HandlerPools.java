package citadel.server.http;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Runs handlers on two pools. {@link Workload#LIGHT} keeps threads of its own, so that {@code /health} does not depend
 * on starting one. The other workloads share a pool that grows and shrinks, and their limits bound its size.
 */
final class HandlerPools implements AutoCloseable {
    private final ExecutorService light =
            Executors.newFixedThreadPool(Workload.LIGHT.maxRunning, new DefaultThreadFactory("http-light", true));
    private final ExecutorService shared = Executors.newCachedThreadPool(new DefaultThreadFactory("http-work", true));
    private final Map<Workload, Quota> quotas = new ConcurrentHashMap<>();

    /** Returns false if too many requests of this workload are already waiting. Safe on any thread. */
    boolean offer(Workload workload, Runnable job) {
        return quotas.computeIfAbsent(workload, Quota::new).offer(job, workload.maxWaiting);
    }

    /** Runs the rest of a request that {@link #offer} took. It is never refused, since it may already have had effects. */
    void resume(Workload workload, Runnable job) {
        quotas.computeIfAbsent(workload, Quota::new).offer(job, Integer.MAX_VALUE);
    }

    @Override
    public void close() {
        light.shutdownNow();
        shared.shutdownNow();
    }

    private final class Quota {
        private final Workload workload;
        private final Queue<Runnable> waiting = new ArrayDeque<>();
        private int running;

        Quota(Workload workload) {
            this.workload = workload;
        }

        synchronized boolean offer(Runnable job, int maxWaiting) {
            if (running == workload.maxRunning) {
                return waiting.size() < maxWaiting && waiting.add(job);
            }
            (workload == Workload.LIGHT ? light : shared).execute(() -> runFrom(job));
            running++;
            return true;
        }

        private void runFrom(Runnable first) {
            try {
                for (Runnable job = first; job != null; job = next()) {
                    job.run();
                }
            } catch (RuntimeException | Error e) {
                replaceThread();
                throw e;
            }
        }

        /** Gives up this thread's place if nothing is waiting, or if the server has stopped. */
        private synchronized @Nullable Runnable next() {
            Runnable job = shared.isShutdown() ? null : waiting.poll();
            if (job == null) {
                running--;
            }
            return job;
        }

        private synchronized void replaceThread() {
            Runnable job = next();
            if (job != null) {
                running--;
                offer(job, workload.maxWaiting);
            }
        }
    }
}
