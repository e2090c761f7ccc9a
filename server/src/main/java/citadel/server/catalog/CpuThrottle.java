package citadel.server.catalog;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Says how long a load should rest, so that it takes only the processor time that the rest of the server leaves. Thread
 * priorities would be simpler, but Java ignores them on Linux. For one thread at a time.
 */
final class CpuThrottle {
    /** The share of all cores to stay below. Ticks come in bursts, and need some slack to be on time. */
    private static final double MOST_USE = 0.75;
    /** The share of time that a load always works, so that it ends however busy the server is. */
    private static final double LEAST_DUTY = 0.1;

    private static final long WINDOW_NANOS = Duration.ofMillis(200).toNanos();
    private static final long LONGEST_REST_NANOS = Duration.ofMillis(500).toNanos();

    private final int cores;
    private final int threads;
    private final LongSupplier othersCpuNanos;
    private long windowStartNanos;
    private long othersAtWindowStart;
    private double duty = 1;

    /** @param othersCpuNanos the processor time used so far by all of the process but the load */
    CpuThrottle(int cores, int threads, LongSupplier othersCpuNanos, long nowNanos) {
        this.cores = cores;
        this.threads = threads;
        this.othersCpuNanos = othersCpuNanos;
        windowStartNanos = nowNanos;
        othersAtWindowStart = othersCpuNanos.getAsLong();
    }

    long restNanos(long workedNanos, long nowNanos) {
        if (nowNanos - windowStartNanos >= WINDOW_NANOS) {
            long others = othersCpuNanos.getAsLong();
            double busyCores = (double) (others - othersAtWindowStart) / (nowNanos - windowStartNanos);
            duty = Math.max(LEAST_DUTY, Math.min(1, (MOST_USE * cores - busyCores) / threads));
            windowStartNanos = nowNanos;
            othersAtWindowStart = others;
        }
        return Math.min(Math.round(workedNanos * (1 / duty - 1)), LONGEST_REST_NANOS);
    }
}
