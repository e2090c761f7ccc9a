package citadel.engine.session;

import citadel.engine.metrics.Metrics;
import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.Subnet;
import io.micrometer.core.instrument.Counter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that wait for their clients, by age and by the address that logged in. Thread-safe, and it never calls a
 * {@link ResumableLink}. Overflow rule: the sessions beyond the limits end at the next tick.
 */
final class SuspendedSessions {
    private final int maxInAll;
    private final int maxPerAddress;
    private final long graceNanos;
    private final LongSupplier nanoClock;
    private final Counter refusals;
    /** Oldest first, as is each address's set. */
    private final Map<ResumableLink, Long> sinceNanos = new LinkedHashMap<>();
    /** The key null has the sessions that are exempt from the limit per address, such as those from loopback. */
    private final Map<@Nullable Subnet, Set<ResumableLink>> byAddress = new HashMap<>();

    SuspendedSessions(EngineSettings settings, Metrics metrics, LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        maxInAll = settings.rooms().suspendedSessions();
        maxPerAddress = settings.limits().connectionsPerAddress();
        graceNanos = settings.rooms().resumeGrace().toNanos();
        refusals = metrics.refusals("suspended_sessions");
        metrics.gauge("citadel.suspended.sessions", "Dropped clients that may still resume", this::size);
    }

    synchronized void add(ResumableLink link) {
        sinceNanos.put(link, nanoClock.getAsLong());
        byAddress
                .computeIfAbsent(link.session.address(), unused -> new LinkedHashSet<>())
                .add(link);
    }

    synchronized void remove(ResumableLink link) {
        sinceNanos.remove(link);
        byAddress.computeIfPresent(link.session.address(), (unused, held) -> {
            held.remove(link);
            return held.isEmpty() ? null : held;
        });
    }

    private synchronized int size() {
        return sinceNanos.size();
    }

    /** Removes and returns a session whose time is up, or for which there is no space. */
    synchronized @Nullable ResumableLink pollExpired() {
        if (sinceNanos.isEmpty()) {
            return null;
        }
        Map.Entry<ResumableLink, Long> oldest = sinceNanos.entrySet().iterator().next();
        boolean timeIsUp = nanoClock.getAsLong() - oldest.getValue() >= graceNanos;
        ResumableLink expired = timeIsUp ? oldest.getKey() : surplus();
        if (expired != null) {
            remove(expired);
            refusals.increment(timeIsUp ? 0 : 1);
        }
        return expired;
    }

    /** Returns the oldest of an address that is over its limit or, if there are too many in all, of the largest address. */
    private @Nullable ResumableLink surplus() {
        if (size() <= Math.min(maxInAll, maxPerAddress)) {
            return null;
        }
        int most = 0;
        for (Map.Entry<@Nullable Subnet, Set<ResumableLink>> held : byAddress.entrySet()) {
            if (held.getKey() != null && held.getValue().size() > maxPerAddress) {
                return held.getValue().iterator().next();
            }
            most = Math.max(most, held.getValue().size());
        }
        if (size() > maxInAll) {
            for (ResumableLink link : sinceNanos.keySet()) {
                Set<ResumableLink> held = byAddress.get(link.session.address());
                if (held != null && held.size() == most) {
                    return link;
                }
            }
        }
        return null;
    }
}
