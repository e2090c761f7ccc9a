package citadel.engine.scheduler;

import io.micrometer.core.instrument.Counter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each of the server's own faults once, and counts them all. A fault is known by its class and its line. */
public final class InternalErrors {
    private static final Logger LOG = LoggerFactory.getLogger(InternalErrors.class);
    /** Overflow rule: further kinds of fault are only counted. */
    private static final int MAX_DISTINCT = 1000;

    private final Counter count;
    private final Set<String> logged = new HashSet<>();

    public InternalErrors(Counter count) {
        this.count = count;
    }

    /** May be called from any thread. */
    public synchronized void report(String consequence, Throwable error) {
        count.increment();
        try {
            if (logged.size() < MAX_DISTINCT && logged.add(error.getClass().getName() + lineOf(error))) {
                LOG.error(
                        "internal error; {}. Repeats are counted in citadel_internal_errors_total", consequence, error);
            }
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
