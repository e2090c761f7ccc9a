package citadel.engine.limits;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;
import org.slf4j.spi.NOPLoggingEventBuilder;

/**
 * Keeps a log line that can recur without end from flooding the log. The line is written at most once in a period for
 * each of its causes, with {@code repeats=N} for the times that were left out. Thread-safe.
 */
public final class RepeatedLine {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration FOREVER = Duration.ofDays(36_500);
    /** Overflow rule: causes past the limit share this key, whose period is a minute at most. */
    private static final Object OTHER_CAUSES = new Object();

    private static final class Cause {
        long dueAtNanos;
        long repeats;

        @Nullable
        UnaryOperator<LoggingEventBuilder> latest;
    }

    private final Logger log;
    private final Level level;
    private final long periodNanos;
    private final int maxCauses;
    private final LongSupplier nanoClock;
    private final Map<Object, Cause> causes = new LinkedHashMap<>();

    /** A line with one cause, written once a minute at most. */
    public RepeatedLine(Logger log, Level level) {
        this(log, level, MINUTE, 1, System::nanoTime);
    }

    public RepeatedLine(Logger log, Level level, Duration period, int maxCauses, LongSupplier nanoClock) {
        this.log = log;
        this.level = level;
        this.periodNanos = period.toNanos();
        this.maxCauses = maxCauses;
        this.nanoClock = nanoClock;
    }

    /** A line that is written once for each cause, and not again until {@link #reset}. */
    public static RepeatedLine oncePerCause(Logger log, Level level, int maxCauses) {
        return new RepeatedLine(log, level, FOREVER, maxCauses, System::nanoTime);
    }

    /** Returns the line to fill in and log. It goes nowhere unless it is due. */
    public LoggingEventBuilder next() {
        return next("");
    }

    /** As {@link #next()}, for one of several causes, which are compared with {@code equals}. */
    public synchronized LoggingEventBuilder next(Object cause) {
        Object key = keyOf(cause);
        Cause known = causes.get(key);
        long now = nanoClock.getAsLong();
        if (known != null && now - known.dueAtNanos < 0) {
            known.repeats++;
            return NOPLoggingEventBuilder.singleton();
        }
        return begin(key, causes.computeIfAbsent(key, first -> new Cause()), now);
    }

    /**
     * Writes the first line of a cause at once, and only counts later ones. {@link #flushDue} writes the latest of those
     * with the count, so the count is not lost when the cause goes away.
     *
     * @param line sets the message and the fields, which the count follows. It is kept until the next flush.
     */
    public synchronized void report(Object cause, UnaryOperator<LoggingEventBuilder> line) {
        Cause known = causes.get(keyOf(cause));
        if (known == null) {
            line.apply(next(cause)).log();
        } else {
            known.repeats++;
            known.latest = line;
        }
    }

    /** Writes the reports whose period is over, and forgets the causes that did not recur in it. */
    public synchronized void flushDue() {
        long now = nanoClock.getAsLong();
        causes.values().removeIf(cause -> cause.repeats == 0 && now - cause.dueAtNanos >= 0);
        flush(now, false);
    }

    /** Writes every report that has so far only been counted. */
    public synchronized void flushAll() {
        flush(nanoClock.getAsLong(), true);
    }

    /** Forgets all causes, as when the failing thing works again. Returns whether there were any. */
    public synchronized boolean reset() {
        boolean hadAny = !causes.isEmpty();
        causes.clear();
        return hadAny;
    }

    private void flush(long now, boolean all) {
        causes.forEach((key, cause) -> {
            UnaryOperator<LoggingEventBuilder> line = cause.latest;
            if (line != null && (all || now - cause.dueAtNanos >= 0)) {
                long repeats = cause.repeats;
                cause.repeats = 0;
                line.apply(begin(key, cause, now))
                        .addKeyValue("repeats", repeats)
                        .log();
            }
        });
    }

    private Object keyOf(Object cause) {
        return causes.size() < maxCauses || causes.containsKey(cause) ? cause : OTHER_CAUSES;
    }

    private LoggingEventBuilder begin(Object key, Cause cause, long now) {
        cause.dueAtNanos = now + (key == OTHER_CAUSES ? Math.min(periodNanos, MINUTE.toNanos()) : periodNanos);
        LoggingEventBuilder line =
                cause.repeats == 0 ? log.atLevel(level) : log.atLevel(level).addKeyValue("repeats", cause.repeats);
        cause.repeats = 0;
        cause.latest = null;
        return line;
    }
}
