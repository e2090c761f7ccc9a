package citadel.engine.limits;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;
import org.slf4j.spi.NOPLoggingEventBuilder;

/**
 * A log line that a stranger can cause at will. It is written once a minute at most, with the count of those left out
 * since the last time. Thread-safe.
 */
public final class RepeatedLine {
    private static final long PERIOD_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Logger log;
    private final Level level;
    private final LongSupplier nanoClock;
    private long dueAtNanos;
    private long repeats;

    public RepeatedLine(Logger log, Level level) {
        this(log, level, System::nanoTime);
    }

    RepeatedLine(Logger log, Level level, LongSupplier nanoClock) {
        this.log = log;
        this.level = level;
        this.nanoClock = nanoClock;
        this.dueAtNanos = nanoClock.getAsLong();
    }

    /** The line to fill in and log, which goes nowhere unless it is due. */
    public synchronized LoggingEventBuilder next() {
        long now = nanoClock.getAsLong();
        if (now - dueAtNanos < 0) {
            repeats++;
            return NOPLoggingEventBuilder.singleton();
        }
        dueAtNanos = now + PERIOD_NANOS;
        LoggingEventBuilder line =
                repeats == 0 ? log.atLevel(level) : log.atLevel(level).addKeyValue("repeats", repeats);
        repeats = 0;
        return line;
    }
}
