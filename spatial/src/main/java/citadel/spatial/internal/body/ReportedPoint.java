package citadel.spatial.internal.body;

/**
 * Which point of its body a client reports. Unless that is known to be its feet, the checks must allow for its centre,
 * which gives its feet that much more height. A wrong guess of feet would refuse honest jumps, so the guess is dropped
 * if the client holds steady at the height of a centre before it has walked anywhere. The {@link #lift} is the engine's
 * own guess, which also serves sight and shots.
 */
final class ReportedPoint {
    /** The highest that a client's centre is above the ground, in player heights. Engines' capsules are up to 2 m. */
    static final double HIGHEST_CENTRE = 0.6;

    // In player heights.
    private static final double HIGHEST_FEET = 0.15;
    private static final double LOWEST_CENTRE = 0.3;
    private static final double STEADY = 0.005;
    private static final double CONVINCING_WALK = 2;

    private double lift;
    private boolean certain;
    private boolean seenAtFeet;
    /** How far the point has gone along the ground, in player heights. */
    private double walked;

    private double lastShare = Double.NaN;

    /** @param certain whether the game has said so, and it is no guess */
    void set(double lift, boolean certain) {
        this.lift = lift;
        this.certain = certain;
    }

    /** How far the point is believed to be above the feet. */
    double lift() {
        return lift;
    }

    /** The most that the point may be above the feet. */
    double highestLift(double height) {
        return lift == 0 && (certain || seenAtFeet) ? 0 : HIGHEST_CENTRE * height;
    }

    /**
     * Learns from an accepted report over the map's own surface. An obstacle may have moved since the client saw it.
     *
     * @param gap the report's height above that surface
     * @param move how far the player has moved; a repeated position may be where the server put the client
     */
    void learn(double gap, double move, double height) {
        double share = gap / height;
        if (share <= HIGHEST_FEET && move > 0) {
            seenAtFeet = true;
            walked += lastShare <= HIGHEST_FEET ? move / height : 0;
        } else if (share >= LOWEST_CENTRE && share <= HIGHEST_CENTRE && Math.abs(share - lastShare) < STEADY) {
            seenAtFeet &= walked >= CONVINCING_WALK;
        }
        lastShare = share;
    }
}
