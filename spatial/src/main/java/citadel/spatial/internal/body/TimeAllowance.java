package citadel.spatial.internal.body;

/**
 * The travel time that a player may still spend, in seconds. It grows only as time passes, so sending faster gains
 * nothing. While reports keep arriving, only enough for jitter is kept. More is saved during a silence, for the burst
 * of delayed reports that follows it, and fades if it is not used.
 */
public final class TimeAllowance {
    /** The longest time between two reports that is no silence. */
    static final double REPORT_PERIOD = 0.1;

    /** How much the delay of reports may change with no silence to show it. */
    private static final double JITTER = 0.3;

    /** Allows for a client's clock that runs a little fast, and for rounding in its positions. */
    private static final double DRIFT = 1.01;

    /** How much of a silence is forgotten in each second of reports. A queue may take a while to drain. */
    private static final double FADE = 0.25;

    private double seconds = JITTER;
    /** The recent silences, added up. */
    private double stalled;

    /** Adds the time since the last report, whether or not that report was accepted. */
    public void earn(double elapsed, double lag) {
        double usual = Math.min(elapsed, REPORT_PERIOD);
        stalled = Math.min(lag, Math.max(0, stalled - FADE * usual) + elapsed - usual);
        seconds = Math.min(seconds + DRIFT * (elapsed - usual), delay(lag)) + DRIFT * usual;
    }

    /** How much later than usual the last report may have been. */
    double delay(double lag) {
        return Math.min(lag, JITTER + stalled);
    }

    public boolean covers(double cost) {
        return cost <= seconds;
    }

    double seconds() {
        return seconds;
    }

    public void spend(double cost) {
        seconds = Math.max(0, seconds - cost);
    }
}
