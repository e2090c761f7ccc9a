package citadel.engine.logic;

import citadel.spatial.rate.TokenBucket;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Limits the positions that one room relays, since each goes to every member. The senders have equal shares, so that
 * past the limit all lose the same part of their positions. For the room's thread.
 */
final class RelayLimit {
    private static final int DELIVERIES_PER_SECOND = 200_000;
    /** A frame counts as one more delivery for every so many bytes. */
    private static final int BYTES_PER_DELIVERY = 1024;

    private static final long NANOS_PER_DELIVERY = 1_000_000_000 / DELIVERIES_PER_SECOND;
    /** How far a sender may be ahead of its share. */
    private static final long BURST_NANOS = Duration.ofMillis(500).toNanos();
    /** A sender that leaves its share unused for so long gives it up to the others. */
    private static final long QUIET_NANOS = Duration.ofSeconds(1).toNanos();

    /** The shares alone would not limit the total, since a new sender's first frame is always within its share. */
    private final TokenBucket total;
    /** By participant id, the time up to which each sender has used its share. Leaving does not clear it. */
    private final Map<Long, Long> usedUntilNanos = new HashMap<>();

    private long expiredAtNanos;

    RelayLimit(long nowNanos) {
        total = TokenBucket.perPeriod(DELIVERIES_PER_SECOND, Duration.ofSeconds(1), nowNanos);
        expiredAtNanos = nowNanos;
    }

    /** Counts the frame if it may pass. */
    boolean allows(long sender, int members, int bytes, long nowNanos) {
        if (nowNanos - expiredAtNanos > QUIET_NANOS) {
            expiredAtNanos = nowNanos;
            usedUntilNanos.values().removeIf(until -> nowNanos - until > QUIET_NANOS);
        }
        long deliveries = members * (1L + bytes / BYTES_PER_DELIVERY);
        long aheadNanos = Math.max(0, usedUntilNanos.computeIfAbsent(sender, unseen -> nowNanos) - nowNanos);
        if (aheadNanos >= BURST_NANOS || !total.take(deliveries, nowNanos)) {
            return false;
        }
        // Senders that come and go must not shrink the shares without end.
        int shares = Math.min(usedUntilNanos.size(), members);
        usedUntilNanos.put(sender, nowNanos + aheadNanos + deliveries * shares * NANOS_PER_DELIVERY);
        return true;
    }
}
