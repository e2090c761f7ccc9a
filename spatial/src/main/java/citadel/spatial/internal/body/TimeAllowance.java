package citadel.spatial.internal.body;

/**
 * The travel time that a player may still spend, in seconds. It grows only as time passes, so sending faster gains
 * nothing. Reports can be delayed and then arrive together, so enough is saved up for such a burst. A single report can
 * spend little of it, unless reports have lately been far apart.
 */
public final class TimeAllowance {
    /** What a player starts with, and what any one report may spend. */
    static final double JITTER = 0.25;
    /** The longest delay that is made up for. */
    static final double STALL = 2.25;
    /** Allows for a client's clock that runs a little fast, and for rounding in its positions. */
    private static final double DRIFT = 1.01;

    /**
     * How fast the remembered gap shrinks. It is slow, so a client that reports seldom can keep making long moves while
     * a queue drains.
     */
    private static final double GAP_FADE = 0.125;

    private double seconds = JITTER;
    /** The longest recent time between two reports. */
    private double gap;

    /** Call this after a teleport. Saved time is kept, because delayed reports may still arrive. */
    public void refresh() {
        seconds = Math.max(seconds, JITTER);
    }

    /** Adds the time since the last report, whether or not that report was accepted. */
    public void earn(double elapsed) {
        gap = Math.max(gap - GAP_FADE * elapsed, Math.min(elapsed, STALL));
        seconds = Math.min(seconds + DRIFT * elapsed, JITTER + STALL);
    }

    public boolean covers(double cost) {
        return cost <= Math.min(seconds, JITTER + gap);
    }

    double seconds() {
        return seconds;
    }

    public void spend(double cost) {
        seconds = Math.max(0, seconds - cost);
    }
}
