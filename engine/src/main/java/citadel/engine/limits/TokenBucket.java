package citadel.engine.limits;

import java.time.Duration;

/** An allowance that fills at a steady rate, up to a burst. It starts full. Not thread-safe. */
public final class TokenBucket {
    private final double perNano;
    private final double burst;
    private double tokens;
    private long filledAtNanos;

    public TokenBucket(double perSecond, double burst, long nowNanos) {
        this.perNano = perSecond / 1e9;
        this.burst = burst;
        this.tokens = burst;
        this.filledAtNanos = nowNanos;
    }

    /** One that holds a period's worth. */
    public static TokenBucket perPeriod(int count, Duration period, long nowNanos) {
        return new TokenBucket(count * 1e9 / period.toNanos(), count, nowNanos);
    }

    /** Takes all of the amount, or nothing. */
    public boolean take(long amount, long nowNanos) {
        tokens = Math.min(burst, tokens + (nowNanos - filledAtNanos) * perNano);
        filledAtNanos = nowNanos;
        if (tokens < amount) {
            return false;
        }
        tokens -= amount;
        return true;
    }
}
