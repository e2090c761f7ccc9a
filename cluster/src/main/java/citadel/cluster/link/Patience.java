package citadel.cluster.link;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * A time limit that runs only while its own event loop does. It counts beats and never reads a clock, so a pause of this
 * process, however long, costs one beat, and the socket is read before the next. On the event loop.
 */
final class Patience {
    private static final int BEATS = 10;

    private final ScheduledFuture<?> beating;
    private int beats;

    /** It runs out between the limit and a tenth more. */
    Patience(ScheduledExecutorService loop, Duration limit, Runnable onBeat, Runnable onEnd) {
        long period = limit.toNanos() / BEATS;
        beating = loop.scheduleWithFixedDelay(
                () -> (++beats > BEATS ? onEnd : onBeat).run(), period, period, TimeUnit.NANOSECONDS);
    }

    void renew() {
        beats = 0;
    }

    void cancel() {
        beating.cancel(false);
    }
}
