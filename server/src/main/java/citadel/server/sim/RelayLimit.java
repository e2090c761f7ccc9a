package citadel.server.sim;

import citadel.server.limits.TokenBucket;
import citadel.server.room.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Limits the positions that one place relays, since each goes to every member. The senders have equal shares, so that
 * past the limit all are thinned out alike. For the place's strand.
 */
final class RelayLimit {
    private static final int DELIVERIES_PER_SECOND = 200_000;
    /** A frame counts once more for each of these. */
    private static final int BYTES_PER_DELIVERY = 1024;

    private static final long NANOS_PER_DELIVERY = 1_000_000_000 / DELIVERIES_PER_SECOND;
    /** How far a sender may be ahead of its share. */
    private static final long BURST_NANOS = Duration.ofMillis(500).toNanos();

    /** The shares alone are no limit, since a new sender's first frame is always within its share. */
    private final TokenBucket total;
    /** For each sender, the time up to which it has used its share. */
    private final Map<Session, Long> usedUntilNanos = new HashMap<>();

    RelayLimit(long nowNanos) {
        total = TokenBucket.perPeriod(DELIVERIES_PER_SECOND, Duration.ofSeconds(1), nowNanos);
    }

    /** Counts the frame if it may pass. */
    boolean allows(Session sender, int receivers, int bytes, long nowNanos) {
        long deliveries = receivers * (1L + bytes / BYTES_PER_DELIVERY);
        long aheadNanos = Math.max(0, usedUntilNanos.computeIfAbsent(sender, unseen -> nowNanos) - nowNanos);
        if (aheadNanos >= BURST_NANOS || !total.take(deliveries, nowNanos)) {
            return false;
        }
        usedUntilNanos.put(sender, nowNanos + aheadNanos + deliveries * usedUntilNanos.size() * NANOS_PER_DELIVERY);
        return true;
    }

    void forget(Session sender) {
        usedUntilNanos.remove(sender);
    }
}
