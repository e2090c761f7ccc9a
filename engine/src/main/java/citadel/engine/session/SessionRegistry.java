package citadel.engine.session;

import citadel.engine.metrics.Metrics;
import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.Subnet;
import io.micrometer.core.instrument.Counter;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * This node's sessions, and the limits on their number. The limits on connections are not enough, because a session
 * outlives its connection while it is suspended or while its hooks wait their turn. Thread-safe.
 */
public final class SessionRegistry {
    private final long maxInAll;
    private final long maxPerAddress;
    private final Counter refusedInAll;
    private final Counter refusedPerAddress;
    private final Map<Long, Session> byId = new ConcurrentSkipListMap<>();
    private final Map<Subnet, Integer> countByAddress = new HashMap<>();
    private int count;

    public SessionRegistry(EngineSettings settings, Metrics metrics) {
        maxInAll = (long) settings.limits().connections() + settings.rooms().suspendedSessions();
        maxPerAddress = 2L * settings.limits().connectionsPerAddress();
        refusedInAll = metrics.refusals("connections");
        refusedPerAddress = metrics.refusals("connections_per_address");
    }

    /** Counts a new session against the limits. Returns false if one of them refuses it. */
    public synchronized boolean admit(Session session) {
        Subnet address = session.address();
        if (isFull() || countByAddress.getOrDefault(address, 0) >= maxPerAddress) {
            (isFull() ? refusedInAll : refusedPerAddress).increment();
            return false;
        }
        count++;
        if (address != null) {
            countByAddress.merge(address, 1, Integer::sum);
        }
        return true;
    }

    /** Makes an admitted session visible in {@link #byId}, and so to the lobby's broadcasts. */
    public void publish(Session session) {
        byId.put(session.id(), session);
    }

    public synchronized void remove(Session session) {
        byId.remove(session.id());
        count--;
        countByAddress.computeIfPresent(session.address(), (address, held) -> held == 1 ? null : held - 1);
    }

    /** A live, read-only view in ascending order of id. */
    public Map<Long, Session> byId() {
        return Collections.unmodifiableMap(byId);
    }

    public synchronized boolean isFull() {
        return count >= maxInAll;
    }

    /** The admitted sessions, published or not. */
    public synchronized int count() {
        return count;
    }
}
