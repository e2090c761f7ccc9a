package citadel.engine.logic;

import citadel.api.runtime.ScriptHost.Fault;
import citadel.engine.limits.RepeatedLine;
import citadel.engine.logic.GameFault.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * Logs a fault of the game at once, and then only counts it: at most one line in each period tells how often it came
 * again. All rooms share it, since they run the same code and so have the same faults. Thread-safe.
 */
final class FaultLog {
    private static final Logger LOG = LoggerFactory.getLogger(FaultLog.class);
    private static final Duration PERIOD = Duration.ofSeconds(10);
    private static final int MAX_DISTINCT = 64;
    private static final int MAX_JAVA_CALLS = 20;

    /** This bounds what errors that quote a client can write to the disk, and hold in memory. */
    private static final int MAX_MESSAGE_LENGTH = 2000;

    private static final Pattern PLACE = Pattern.compile("^[^\\n]{1,1024}?:\\d+:|^[^\\d'\"]{0,80}");
    private static final Pattern LIBRARY_CLASS =
            Pattern.compile("(java|jdk|sun|citadel\\.(api|engine|spatial|map))\\.");

    /** The latest distinct faults, for the console. Thread-safe. */
    static final class Recent {
        private static final int MAX_CALL_LENGTH = 200;

        private record Key(Site site, String fault) {}

        private final Map<Key, GameFault> oldestFirst = new LinkedHashMap<>();
        private final int kept;

        /** @param kept past this number, the fault that was last seen the longest ago is dropped */
        Recent(int kept) {
            this.kept = kept;
        }

        void add(Site site, long roomId, Fault fault) {
            Key key = new Key(site, keyOf(fault));
            String message = shortMessage(fault);
            List<String> calls = fault.calls().stream()
                    .map(call -> shortened(call, MAX_CALL_LENGTH))
                    .toList();
            synchronized (this) {
                GameFault old = oldestFirst.remove(key);
                long count = old == null ? 1 : old.count() + 1;
                if (oldestFirst.size() == kept) {
                    oldestFirst.remove(oldestFirst.keySet().iterator().next());
                }
                oldestFirst.put(
                        key,
                        new GameFault(
                                site, roomId, fault.isWarning(), fault.hook(), message, calls, count, Instant.now()));
            }
        }

        synchronized List<GameFault> newestFirst() {
            List<GameFault> faults = new ArrayList<>(oldestFirst.values());
            Collections.reverse(faults);
            return faults;
        }
    }

    private final RepeatedLine errors;
    private final RepeatedLine warnings;

    FaultLog(LongSupplier nanoClock) {
        errors = new RepeatedLine(LOG, Level.ERROR, PERIOD, MAX_DISTINCT, nanoClock);
        warnings = new RepeatedLine(LOG, Level.WARN, PERIOD, MAX_DISTINCT, nanoClock);
    }

    /** Describes an exception from Java logic. Its place is the innermost line of the game's own code. */
    static Fault describe(String hook, Throwable thrown) {
        List<StackTraceElement> calls = Arrays.stream(thrown.getStackTrace())
                // Below the scheduler there is only the thread's own code, or a test framework.
                .takeWhile(call -> !call.getClassName().startsWith("citadel.engine.scheduler."))
                .filter(call -> !LIBRARY_CLASS.matcher(call.getClassName()).lookingAt())
                .limit(MAX_JAVA_CALLS)
                .toList();
        String place = calls.isEmpty() || calls.get(0).getLineNumber() < 0
                ? ""
                : calls.get(0).getFileName() + ":" + calls.get(0).getLineNumber() + ": ";
        List<String> trace = calls.stream().map(String::valueOf).toList();
        try {
            return new Fault(false, hook, place + thrown, trace, thrown);
        } catch (RuntimeException | StackOverflowError e) {
            // Its message is game code too. It is not passed on as the cause, since the logger would fail in the same
            // way.
            return new Fault(false, hook, place + thrown.getClass().getName(), trace, null);
        }
    }

    /**
     * The same for each repeat of a fault. The text after the file and line may hold a client's input, and so differ
     * every time. A fault with no line is known by its words up to the first number or quotation.
     */
    private static String keyOf(Fault fault) {
        Matcher place = PLACE.matcher(fault.message());
        return fault.isWarning() + fault.hook() + (place.find() ? place.group() : "");
    }

    private static String shortMessage(Fault fault) {
        return shortened(fault.message(), MAX_MESSAGE_LENGTH);
    }

    private static String shortened(String text, int maxLength) {
        return text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
    }

    /** @param roomId 0 outside any room */
    void report(long roomId, Fault fault) {
        (fault.isWarning() ? warnings : errors).report(keyOf(fault), line -> fill(line, roomId, fault));
    }

    /** Logs the counts whose period is over, and forgets the faults that did not come again. */
    void logDueRepeats() {
        errors.flushDue();
        warnings.flushDue();
    }

    void logAllRepeats() {
        errors.flushAll();
        warnings.flushAll();
    }

    private static LoggingEventBuilder fill(LoggingEventBuilder empty, long roomId, Fault fault) {
        LoggingEventBuilder line = empty.addKeyValue("hook", fault.hook());
        if (roomId != 0) {
            line = line.addKeyValue("room", roomId);
        }
        if (fault.calls().size() > 1) {
            line = line.addKeyValue("calls", String.join(" < ", fault.calls()));
        }
        return line.setCause(fault.cause()).setMessage(shortMessage(fault));
    }
}
