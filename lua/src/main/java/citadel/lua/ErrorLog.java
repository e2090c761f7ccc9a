package citadel.lua;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * Logs a script's fault at once, and then only counts it: one line at most for each period tells how often it came
 * again. Shared by all states, since they run the same code and so have the same faults. Thread-safe.
 */
final class ErrorLog {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorLog.class);
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final int MAX_DISTINCT = 64;

    private static final class Tally {
        Fault latest;
        long loggedAtNanos;
        long repeats;

        Tally(Fault first, long nowNanos) {
            latest = first;
            loggedAtNanos = nowNanos;
        }
    }

    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private final LongSupplier nanoClock;

    ErrorLog(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    synchronized void report(Fault fault) {
        String key = fault.key();
        if (tallies.size() >= MAX_DISTINCT && !tallies.containsKey(key)) {
            key = "all the rest";
        }
        Tally tally = tallies.get(key);
        if (tally == null) {
            tallies.put(key, new Tally(fault, nanoClock.getAsLong()));
            describe(fault).log(fault.shortMessage());
        } else {
            tally.latest = fault;
            tally.repeats++;
        }
    }

    /** Logs the counts whose period is over, and forgets the faults that did not come again. */
    synchronized void logDueRepeats() {
        long now = nanoClock.getAsLong();
        tallies.values().removeIf(tally -> tally.repeats == 0 && now - tally.loggedAtNanos >= PERIOD_NANOS);
        for (Tally tally : tallies.values()) {
            if (now - tally.loggedAtNanos >= PERIOD_NANOS) {
                logRepeats(tally);
            }
        }
    }

    synchronized void logAllRepeats() {
        tallies.values().stream().filter(tally -> tally.repeats > 0).forEach(this::logRepeats);
    }

    private void logRepeats(Tally tally) {
        describe(tally.latest).addKeyValue("repeats", tally.repeats).log(tally.latest.shortMessage());
        tally.repeats = 0;
        tally.loggedAtNanos = nanoClock.getAsLong();
    }

    private static LoggingEventBuilder describe(Fault fault) {
        LoggingEventBuilder line = LOG.atLevel(fault.level()).addKeyValue("hook", fault.hook());
        if (fault.roomId() != 0) {
            line = line.addKeyValue("room", fault.roomId());
        }
        if (fault.calls().size() > 1) {
            line = line.addKeyValue("calls", String.join(" < ", fault.calls()));
        }
        return fault.cause() == null ? line : line.setCause(fault.cause());
    }
}
