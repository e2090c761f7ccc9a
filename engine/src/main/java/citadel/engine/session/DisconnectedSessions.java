package citadel.engine.session;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The game's reasons for the sessions that it has ended, by resume token. A client whose connection was down or dead at
 * the time learns the reason when it tries to resume. Thread-safe. Overflow rule: the oldest is forgotten.
 */
final class DisconnectedSessions {
    private static final int MAX_TOKENS = 10_000;

    private record Entry(String reason, long sinceNanos) {}

    private final long graceNanos;
    private final LongSupplier nanoClock;

    /** Oldest first. */
    private final Map<String, Entry> byToken = new LinkedHashMap<>();

    DisconnectedSessions(long graceNanos, LongSupplier nanoClock) {
        this.graceNanos = graceNanos;
        this.nanoClock = nanoClock;
    }

    synchronized void add(String token, String reason) {
        byToken.put(token, new Entry(reason, nanoClock.getAsLong()));
        expire();
    }

    synchronized @Nullable String reasonFor(String token) {
        Entry entry = byToken.get(token);
        return entry == null ? null : entry.reason;
    }

    synchronized void expire() {
        Iterator<Entry> entries = byToken.values().iterator();
        while (entries.hasNext()
                && (nanoClock.getAsLong() - entries.next().sinceNanos >= graceNanos || byToken.size() > MAX_TOKENS)) {
            entries.remove();
        }
    }
}
