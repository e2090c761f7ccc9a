package citadel.engine.room;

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
    private final Map<Resumption, Long> sinceNanos = new LinkedHashMap<>();
    /** Under null are those that count against no address, such as loopback's. */
    private final Map<@Nullable Subnet, Set<Resumption>> byAddress = new HashMap<>();

    SuspendedSessions(int maxInAll, int maxPerAddress) {
        this.maxInAll = maxInAll;
        this.maxPerAddress = maxPerAddress;
    }

    void add(Resumption resumption, long nowNanos) {
        sinceNanos.put(resumption, nowNanos);
        byAddress
                .computeIfAbsent(resumption.session.address(), unused -> new LinkedHashSet<>())
                .add(resumption);
    }

    void remove(Resumption resumption) {
        sinceNanos.remove(resumption);
        byAddress.computeIfPresent(resumption.session.address(), (unused, held) -> {
            held.remove(resumption);
            return held.isEmpty() ? null : held;
        });
    }

    int size() {
        return sinceNanos.size();
    }

    /** The oldest, if it has waited that long. */
    @Nullable
    Resumption longerThan(Duration grace, long nowNanos) {
        if (sinceNanos.isEmpty()) {
            return null;
        }
        Map.Entry<Resumption, Long> oldest = sinceNanos.entrySet().iterator().next();
        return nowNanos - oldest.getValue() < grace.toNanos() ? null : oldest.getKey();
    }

    /** The oldest of an address that is over its limit or, if there are too many in all, of one that holds most. */
    @Nullable
    Resumption surplus() {
        if (size() <= Math.min(maxInAll, maxPerAddress)) {
            return null;
        }
        int most = 0;
        for (Map.Entry<@Nullable Subnet, Set<Resumption>> held : byAddress.entrySet()) {
            if (held.getKey() != null && held.getValue().size() > maxPerAddress) {
                return held.getValue().iterator().next();
            }
            most = Math.max(most, held.getValue().size());
        }
        if (size() > maxInAll) {
            for (Resumption resumption : sinceNanos.keySet()) {
                Set<Resumption> held = byAddress.get(resumption.session.address());
                if (held != null && held.size() == most) {
                    return resumption;
                }
            }
        }
        return null;
    }
}
