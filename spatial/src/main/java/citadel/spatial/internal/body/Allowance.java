package citadel.spatial.internal.body;

/**
 * The travelling time that a player has in hand, in seconds. It is earned only by the passing of time, so sending
 * faster cannot enlarge it. A player who seems slow may have reports held up on the way, so enough is saved for
 * those to come all at once. One report can spend little of it, unless reports have lately been far apart.
 */
final class Allowance {
    /** What a player starts with, and what any one report may spend. */
    static final double JITTER = 0.25;
    /** The longest delay that is made good. */
    static final double STALL = 2.25;
    /** For a client's clock that runs a little fast, and for rounding in its positions. */
    private static final double DRIFT = 1.01;

    /** Slow enough that a client which reports seldom keeps its stride while a queue drains. */
    private static final double GAP_FADE = 0.125;

    private double seconds = JITTER;
    /** The longest recent time between two reports. */
    private double gap;

    /** After a teleport. What was saved stays, since reports may still be held up. */
    void refresh() {
        seconds = Math.max(seconds, JITTER);
    }

    /** Takes in the time since the last report, whether or not that one was accepted. */
    void earn(double elapsed) {
        gap = Math.max(gap - GAP_FADE * elapsed, Math.min(elapsed, STALL));
        seconds = Math.min(seconds + DRIFT * elapsed, JITTER + STALL);
    }

    boolean covers(double cost) {
        return cost <= Math.min(seconds, JITTER + gap);
    }

    double seconds() {
        return seconds;
    }

    void spend(double cost) {
        seconds = Math.max(0, seconds - cost);
    }
}
