package citadel.engine.session;

import citadel.engine.settings.Subnet;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sessions that wait for their clients, by age and by the address that logged in. Not thread-safe. */
final class SuspendedSessions {
    private final int maxInAll;
    private final int maxPerAddress;
    /** Oldest first, as is each address's set. */
    private final Map<ResumableLink, Long> sinceNanos = new LinkedHashMap<>();
    /** The key null has the sessions that are exempt from the limit per address, such as those from loopback. */
    private final Map<@Nullable Subnet, Set<ResumableLink>> byAddress = new HashMap<>();

    SuspendedSessions(int maxInAll, int maxPerAddress) {
        this.maxInAll = maxInAll;
        this.maxPerAddress = maxPerAddress;
    }

    void add(ResumableLink link, long nowNanos) {
        sinceNanos.put(link, nowNanos);
        byAddress
                .computeIfAbsent(link.session.address(), unused -> new LinkedHashSet<>())
                .add(link);
    }

    void remove(ResumableLink link) {
        sinceNanos.remove(link);
        byAddress.computeIfPresent(link.session.address(), (unused, held) -> {
            held.remove(link);
            return held.isEmpty() ? null : held;
        });
    }

    int size() {
        return sinceNanos.size();
    }

    /** Returns the oldest, if it has waited that long. */
    @Nullable
    ResumableLink longerThan(Duration grace, long nowNanos) {
        if (sinceNanos.isEmpty()) {
            return null;
        }
        Map.Entry<ResumableLink, Long> oldest = sinceNanos.entrySet().iterator().next();
        return nowNanos - oldest.getValue() < grace.toNanos() ? null : oldest.getKey();
    }

    /** Returns the oldest of an address that is over its limit or, if there are too many in all, of the largest address. */
    @Nullable
    ResumableLink surplus() {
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
