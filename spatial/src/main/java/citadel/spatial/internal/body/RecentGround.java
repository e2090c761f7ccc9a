package citadel.spatial.internal.body;

/**
 * The highest ground that has held one player in the last half second to a second. A player who has just jumped from a
 * step still counts as held by the floor beside it, and its jump must not be measured from there.
 */
final class RecentGround {
    private static final double PERIOD = 0.5;

    // The highest in this period and in the one before.
    private double newer = Double.NEGATIVE_INFINITY;
    private double older = Double.NEGATIVE_INFINITY;
    private double age;

    /** Negative infinity if there is none. */
    double height() {
        return Math.max(newer, older);
    }

    void add(double height) {
        newer = Math.max(newer, height);
    }

    /** Forgets all other ground. */
    void reset(double height) {
        newer = height;
        older = height;
    }

    void pass(double seconds) {
        age += seconds;
        if (age >= PERIOD) {
            older = seconds < PERIOD ? newer : Double.NEGATIVE_INFINITY;
            newer = Double.NEGATIVE_INFINITY;
            age = 0;
        }
    }
}
