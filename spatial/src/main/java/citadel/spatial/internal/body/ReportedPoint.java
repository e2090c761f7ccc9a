package citadel.spatial.internal.body;

/**
 * Which point of its body a client reports. Unless that is known to be its feet, the checks must allow for its centre,
 * which gives its feet that much more height. A wrong guess of feet would refuse honest jumps, so the guess is dropped
 * as soon as the client holds steady at the height of a centre.
 */
final class ReportedPoint {
    /** The highest that a client's centre is above the ground, in player heights. Engines' capsules are up to 2 m. */
    static final double HIGHEST_CENTRE = 0.6;

    // In player heights.
    private static final double HIGHEST_FEET = 0.15;
    private static final double LOWEST_CENTRE = 0.3;
    private static final double STEADY = 0.005;

    private double lift;
    private boolean certain;
    private boolean seenAtFeet;
    private double lastGap = Double.NaN;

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
     * Learns from an accepted report.
     *
     * @param gap its height above the map's surface, in player heights; NaN if it is over an obstacle, which may have moved
     * @param moved false if it repeats the last position, which may be where the server put the client
     */
    void learn(double gap, boolean moved) {
        if (gap <= HIGHEST_FEET && moved) {
            seenAtFeet = true;
        } else if (gap >= LOWEST_CENTRE && gap <= HIGHEST_CENTRE && Math.abs(gap - lastGap) < STEADY) {
            seenAtFeet = false;
        }
        lastGap = gap;
    }
}
