package citadel.engine.room;

import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.Subnet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Limits the sessions, in all and for each address. The limits on connections do not, since a session outlives its
 * connection while it is suspended or its hooks wait their turn. Safe on any thread.
 */
final class SessionCount {
    private final long maxInAll;
    private final long maxPerAddress;
    private final Map<Subnet, Integer> byAddress = new HashMap<>();
    private int count;

    SessionCount(EngineSettings settings) {
        maxInAll = (long) settings.limits().connections() + settings.rooms().suspendedSessions();
        maxPerAddress = 2L * settings.limits().connectionsPerAddress();
    }

    /** Counts a session, or returns the limit that refuses it. The address is null for a client that is exempt. */
    synchronized @Nullable Refusal add(@Nullable Subnet address) {
        if (isFull()) {
            return Refusal.CONNECTIONS;
        }
        if (byAddress.getOrDefault(address, 0) >= maxPerAddress) {
            return Refusal.CONNECTIONS_PER_ADDRESS;
        }
        count++;
        if (address != null) {
            byAddress.merge(address, 1, Integer::sum);
        }
        return null;
    }

    synchronized void remove(@Nullable Subnet address) {
        count--;
        byAddress.computeIfPresent(address, (same, held) -> held == 1 ? null : held - 1);
    }

    synchronized boolean isFull() {
        return count >= maxInAll;
    }

    synchronized int get() {
        return count;
    }
}
