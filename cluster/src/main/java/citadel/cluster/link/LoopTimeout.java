package citadel.cluster.link;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * A timeout that runs only while its event loop does. It counts timer ticks and never reads a clock. A pause of this
 * process, however long, therefore costs one tick, and the socket is read before the next. Used on the loop only.
 */
final class LoopTimeout {
    private static final int TICKS = 10;

    private final ScheduledFuture<?> timer;
    private int ticks;

    LoopTimeout(ScheduledExecutorService loop, Duration limit, Runnable onExpiry) {
        this(loop, limit, () -> {}, onExpiry);
    }

    /** It expires between the limit and a tenth more, and calls {@code onTick} ten times before that. */
    LoopTimeout(ScheduledExecutorService loop, Duration limit, Runnable onTick, Runnable onExpiry) {
        long period = limit.toNanos() / TICKS;
        timer = loop.scheduleWithFixedDelay(
                () -> (++ticks > TICKS ? onExpiry : onTick).run(), period, period, TimeUnit.NANOSECONDS);
    }

    void renew() {
        ticks = 0;
    }

    void cancel() {
        timer.cancel(false);
    }
}
