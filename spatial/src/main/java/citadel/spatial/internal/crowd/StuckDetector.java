package citadel.spatial.internal.crowd;

import citadel.spatial.movement.CrowdEvent;

/** Detects that one walker is held up or stuck. */
final class StuckDetector {
    private static final int STUCK_STEPS = 60;
    /** How many radii a walker must advance before it is reported as stuck again. Shuffling in a queue is less. */
    private static final double UNSTUCK = 10;

    private static final int WEDGED_STEPS = 30;
    /** For this many steps after being held up, a walker is in a jam, where looking ahead only makes it waver. */
    private static final int JAM_STEPS = 10;

    /** The distance along the route since the best point so far. It is negative after being pushed back. */
    private double gained;

    private long lastGain;
    /** The last step in which the walker, or any walker that it waits for, advanced. */
    private long lastFlow;

    private boolean stuckReported;
    private double gainedSinceStuck;
    private int stepsSinceHeldUp;
    /** Counts steps at full speed. These are progress, even over ground that the walker was pushed back from. */
    private int freeSteps;

    private double anchorX;
    private double anchorZ;
    private long anchored;

    void reset(Walker walker) {
        gained = 0;
        lastGain = walker.crowd.now;
        lastFlow = lastGain;
        stuckReported = false;
        stepsSinceHeldUp = JAM_STEPS;
        anchor(walker);
    }

    /** Records how far the walker wanted to go along its route in this step, and how far it went. */
    void record(Walker walker, double wished, double advanced, boolean gaveWay) {
        long now = walker.crowd.now;
        double notable = Math.min(walker.radius, walker.order.options.speed() / 2) / 2;
        stepsSinceHeldUp = advanced < wished / 2 ? 0 : Math.min(JAM_STEPS, stepsSinceHeldUp + 1);
        freeSteps = advanced < 0.9 * wished ? 0 : Math.min(JAM_STEPS, freeSteps + 1);
        gained += advanced;
        walker.priority.wear(advanced / walker.radius);
        gainedSinceStuck += advanced;
        stuckReported &= gainedSinceStuck < UNSTUCK * walker.radius;
        if (gained > notable || wished == 0 || freeSteps == JAM_STEPS) {
            gained = Math.min(0, gained);
            lastGain = now;
            lastFlow = now;
        }
        if (gaveWay || lastGain == now || walker.distanceTo(anchorX, anchorZ) > notable) {
            anchor(walker);
        } else if (now - anchored > WEDGED_STEPS) {
            // The walker in the way has nowhere to go, so give it the right of way instead.
            walker.priority.forfeit(walker);
            anchor(walker);
        }
        if (now - lastFlow > WEDGED_STEPS && (now + 7 * walker.serial) % STUCK_STEPS == 0) {
            // In a jam that nothing else has cleared, each walker in turn goes to the back of the queue, until some
            // order works.
            walker.priority.forfeit(walker);
        }
        if (now - lastFlow > STUCK_STEPS && !stuckReported) {
            stuckReported = true;
            gainedSinceStuck = 0;
            walker.report(CrowdEvent.STUCK);
        }
    }

    private void anchor(Walker walker) {
        anchorX = walker.x;
        anchorZ = walker.z;
        anchored = walker.crowd.now;
    }

    void waitsFor(StuckDetector other) {
        lastFlow = Math.max(lastFlow, other.lastFlow);
    }

    boolean isStuck() {
        return stuckReported;
    }

    boolean isHeldUp() {
        return stepsSinceHeldUp == 0;
    }

    boolean isInJam() {
        return stepsSinceHeldUp < JAM_STEPS;
    }

    long stepsWithoutGain(long now) {
        return now - lastGain;
    }
}
