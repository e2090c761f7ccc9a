package citadel.spatial.internal.body;

import citadel.spatial.collision.Hit;
import org.jspecify.annotations.Nullable;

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

    /** Learns from an accepted move to a height, and the surface below it. Obstacles may have moved, so they do not count. */
    void learn(double reported, @Nullable Hit below, double belowHeight, double height) {
        double gap = below == null ? Double.NaN : (reported - belowHeight) / height;
        if (below != null && below.obstacle() == 0 && gap <= HIGHEST_FEET) {
            seenAtFeet = true;
        } else if (gap >= LOWEST_CENTRE && gap <= HIGHEST_CENTRE && Math.abs(gap - lastGap) < STEADY) {
            seenAtFeet = false;
        }
        lastGap = gap;
    }
}
