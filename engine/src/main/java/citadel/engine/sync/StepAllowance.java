package citadel.engine.sync;

/**
 * Keeps a simulated player's steps in time with the clock. Its client can never get ahead of the clock, and the server
 * steps a player who falls too far behind. Times are in seconds.
 */
final class StepAllowance {
    /** The least {@code lag} that counts. Even a client on a perfect link sends several steps at once. */
    static final double MIN_LAG = 0.1;

    /** The share of {@code lag} that the server leaves to a silent client, since its next inputs will come unevenly. */
    private static final double RESERVE = 0.25;

    /** The most time beyond {@code lag} that is made up after the room itself has stalled. */
    private static final double CATCH_UP = 0.25;

    private final double step;
    /** The time up to which the player has been stepped. */
    private double reached;

    private boolean silent = true;

    StepAllowance(double step, double now) {
        this.step = step;
        reached = now;
    }

    /** Takes one step for the client, unless that would put it ahead of the clock. */
    boolean take(double now) {
        silent = false;
        // The margin covers the rounding of many added steps.
        if (reached + step > now + 1e-6) {
            return false;
        }
        reached += step;
        return true;
    }

    /** Takes the steps that the server must run now in the client's place, and returns how many there are. */
    int takeOverdue(double now, double lag) {
        double most = Math.max(lag, MIN_LAG) + step;
        silent |= now - reached > most;
        if (!silent) {
            return 0;
        }
        reached = Math.max(reached, now - most - CATCH_UP);
        int steps = (int) Math.max(0, (now - reached - RESERVE * most) / step);
        reached += steps * step;
        return steps;
    }
}
