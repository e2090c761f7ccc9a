package citadel.engine.sync;

import citadel.api.PlayerLimits;

/**
 * Keeps a simulated player's steps in time with the clock. Its client can never get ahead of the clock, and the server
 * steps a player who falls too far behind. Times are in seconds.
 */
final class StepAllowance {
    /** The least {@code lag} that counts. Even a client on a perfect link sends several steps at once. */
    static final double MIN_LAG = 0.1;

    /** The share of {@code lag} that the server leaves to a silent client, since its next inputs will come unevenly. */
    private static final double RESERVE = 0.25;

    /**
     * A room that wakes this late has stalled. The inputs that have waited for it then get as long again to be read, so
     * that the client is not blamed.
     */
    private static final double STALL = 0.25;

    /** The most time beyond {@code lag} that is made up after a stall. */
    private static final double LONGEST_STALL = 2;

    /** A client that has been behind by some time for this long has lost that time, and is not merely delayed. */
    private static final double SETTLING = 1;

    private final double step;
    private final double wakePeriod;
    /** The time up to which the player has been stepped. */
    private double reached = Double.NEGATIVE_INFINITY;

    private boolean silent;
    /** The least that the client has been behind since {@link #watchedSince}. */
    private double leastBehind;

    private double watchedSince;
    private double calledAt;
    private double excusedUntil;

    /** @param wakePeriod the longest that a room which is on time goes without calling {@link #takeOverdue} */
    StepAllowance(double step, double wakePeriod) {
        this.wakePeriod = wakePeriod;
        this.step = step;
    }

    /** Starts to count for a new body. Time that the player's last body has used is not given again. */
    void start(double now, double lag) {
        reached = Math.max(reached, now - RESERVE * most(lag));
        silent = true;
        calledAt = now;
        leastBehind = 0;
    }

    /** Whether no body has used it for so long that a new allowance would be the same. */
    boolean isStale(double now) {
        return now - reached > 2 * PlayerLimits.MAX_LAG;
    }

    /** Takes one step for the client, unless that would put it ahead of the clock. */
    boolean take(double now) {
        silent = false;
        // The margin covers the rounding of many added steps.
        if (reached + step > now + 1e-6) {
            return false;
        }
        reached += step;
        leastBehind = Math.min(leastBehind, now - reached);
        return true;
    }

    /**
     * Forgets time that the client has lost for good, as in a long frame, so that all of {@code lag} is left for delays.
     * Call it after an input, and never during a fall, which lost time would slow.
     */
    void forgetLostTime(double now, double lag) {
        if (now - watchedSince >= SETTLING) {
            reached += Math.max(0, leastBehind - RESERVE * most(lag));
            leastBehind = now - reached;
            watchedSince = now;
        }
    }

    /** Takes the steps that the server must run now in the client's place, and returns how many there are. */
    int takeOverdue(double now, double lag) {
        double most = most(lag);
        if (now - calledAt > wakePeriod + STALL) {
            excusedUntil = now + STALL;
        }
        calledAt = now;
        silent |= now - reached > most + (now < excusedUntil ? LONGEST_STALL : 0);
        if (!silent) {
            return 0;
        }
        reached = Math.max(reached, now - most - LONGEST_STALL);
        int steps = (int) Math.max(0, (now - reached - RESERVE * most) / step);
        reached += steps * step;
        leastBehind = 0;
        return steps;
    }

    private double most(double lag) {
        return Math.max(lag, MIN_LAG) + step;
    }
}
