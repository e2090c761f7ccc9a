package citadel.cluster.redis;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import citadel.engine.limits.RepeatedLine;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;
import org.slf4j.spi.NOPLoggingEventBuilder;

/** A thread that polls a {@link ChangeFeed}, so that no other thread has to wait for Redis. */
public final class FeedPoller {
    private static final Logger LOG = LoggerFactory.getLogger(FeedPoller.class);

    public interface Step {
        /** Returns true to be run again without a pause. */
        boolean run() throws RedisFailure;
    }

    private final String subject;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final RepeatedLine failures = new RepeatedLine(LOG, Level.WARN);
    private final RepeatedLine faults = new RepeatedLine(LOG, Level.ERROR);
    /** Whether a failure has been logged and the recovery has not. Used on the poller's thread. */
    private boolean warned;

    /** The subject names the thread, and appears in the log. */
    public FeedPoller(String subject) {
        this.subject = subject;
    }

    public void start(Duration pause, Step step) {
        Thread thread = new Thread(() -> repeat(pause, step), subject.replace(' ', '-'));
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits for a step that is under way, which Redis's time-out bounds. */
    public void stop() {
        stopping.countDown();
        stopped.join();
    }

    private void repeat(Duration pause, Step step) {
        try {
            long nanos = 0;
            while (!stopping.await(nanos, NANOSECONDS)) {
                nanos = attempt(step) ? 0 : pause.toNanos();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stopped.complete(null);
        }
    }

    private boolean attempt(Step step) {
        try {
            boolean again = step.run();
            if (warned) {
                warned = false;
                LOG.info("the {} reaches Redis again", subject);
            }
            return again;
        } catch (RedisFailure e) {
            LoggingEventBuilder line = failures.next();
            warned |= !(line instanceof NOPLoggingEventBuilder);
            line.addKeyValue("cause", e.getMessage()).log("the " + subject + " is waiting for Redis");
        } catch (RuntimeException | VirtualMachineError e) {
            faults.next().setCause(e).log("internal error in the " + subject);
        }
        return false;
    }
}
