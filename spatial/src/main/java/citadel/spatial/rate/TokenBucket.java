package citadel.spatial.rate;

import java.time.Duration;

/**
 * A rate limit that fills steadily, up to a burst. It starts full. Either pass the time with each {@link #take(long,
 * long) take}, or call {@link #refill} as time goes by. Not thread-safe.
 */
public final class TokenBucket {
    private final double perSecond;
    private final double burst;
    private double tokens;
    private long filledAtNanos;

    /** A bucket for a caller that refills it. */
    public TokenBucket(double perSecond, double burst) {
        this(perSecond, burst, 0);
    }

    public TokenBucket(double perSecond, double burst, long nowNanos) {
        this.perSecond = perSecond;
        this.burst = burst;
        this.tokens = burst;
        this.filledAtNanos = nowNanos;
    }

    /** A bucket whose burst is the count for one period. */
    public static TokenBucket perPeriod(int count, Duration period, long nowNanos) {
        return new TokenBucket(count * 1e9 / period.toNanos(), count, nowNanos);
    }

    public void refill(double elapsedSeconds) {
        tokens = Math.min(burst, tokens + perSecond * elapsedSeconds);
    }

    /** Refills for the time since the last call, and then takes all of the amount or nothing. */
    public boolean take(long amount, long nowNanos) {
        return has(amount, nowNanos) && take((double) amount);
    }

    /** Refills for the time since the last call, and says whether the amount is there. */
    public boolean has(long amount, long nowNanos) {
        refill((nowNanos - filledAtNanos) / 1e9);
        filledAtNanos = nowNanos;
        return tokens >= amount;
    }

    /** Takes all of the amount, or returns false and takes nothing. */
    public boolean take(double amount) {
        if (tokens < amount) {
            return false;
        }
        tokens -= amount;
        return true;
    }
}
