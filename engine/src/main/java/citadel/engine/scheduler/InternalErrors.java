package citadel.engine.scheduler;

import citadel.engine.limits.RepeatedLine;
import io.micrometer.core.instrument.Counter;
import java.util.Arrays;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs each of the server's own faults once, and counts them all. A fault is known by its class and its line. */
public final class InternalErrors {
    private static final int MAX_DISTINCT = 1000;

    private final Counter count;
    private final RepeatedLine log =
            RepeatedLine.oncePerCause(LoggerFactory.getLogger(InternalErrors.class), Level.ERROR, MAX_DISTINCT);

    public InternalErrors(Counter count) {
        this.count = count;
    }

    /** May be called from any thread. */
    public void report(String consequence, Throwable error) {
        count.increment();
        try {
            log.next(error.getClass().getName() + lineOf(error))
                    .setCause(error)
                    .log("internal error; {}. Repeats are counted in citadel_internal_errors_total", consequence);
        } catch (OutOfMemoryError e) {
            // The caller must go on, or a ticker would stay stopped once there is memory again.
        }
    }

    /** Finds the first line of our own code in the trace, because many faults are thrown from the same line of a library. */
    private static String lineOf(Throwable error) {
        return Arrays.stream(error.getStackTrace())
                .filter(call -> call.getClassName().startsWith("citadel."))
                .findFirst()
                .map(StackTraceElement::toString)
                .orElse("");
    }
}
