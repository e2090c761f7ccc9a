package citadel.spatial.internal.crowd;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides when a walker is near enough to its goal. Walkers that share a goal fill a disc around it. */
final class Arrival {
    /** In radii. */
    static final double TOLERANCE = 0.01;
    /** The radius of the disc, relative to a disc with exactly its members' area. */
    private static final double LOOSENESS = 1.2;
    /** A walker that touches the others and gets no nearer for this many steps has no room left, as in a corridor. */
    private static final int WAIT_STEPS = 40;

    /** A place is full when no walker has got in for as long as it takes to walk this many radii. */
    private static final double FULL_AFTER = 20;

    /** In radii. */
    private static final double NEARLY = 8;

    /** The walkers that have arrived at one place. */
    static final class Gathering {
        private final double x;
        private final double z;
        private double squaredRadii;
        /** The last step at which there proved to be room for one more. */
        private long lastRoom;
        /**
         * Set once one walker has waited in vain. The rest then stop at once, because their pushing would only scatter
         * those that have settled.
         */
        private boolean full;

        private Gathering(Walker first) {
            x = endX(first);
            z = endZ(first);
            lastRoom = first.crowd.now;
        }

        /**
         * Whether the walker may stop here. A walker that still has a corner or a doorway ahead keeps going, and the
         * others make way, until there is no more room.
         */
        private boolean admits(Walker walker, double left) {
            long now = walker.crowd.now;
            double kept = walker.order.distance;
            double disc = Math.sqrt(kept * kept + LOOSENESS * LOOSENESS * squaredRadii);
            if (left <= disc + 1.5 * walker.radius
                    && walker.route.gapAhead(walker.ground.mesh, walker.place) * walker.ground.unit > disc) {
                lastRoom = now;
                full = false;
                return true;
            }
            double steps = FULL_AFTER * walker.radius / (walker.order.options.speed() * Steering.STEP);
            long waited = Math.min(now - lastRoom, walker.progress.stepsWithoutGain(now));
            full |= waited > Math.max(WAIT_STEPS, steps);
            return full && walker.progress.isHeldUp();
        }

        void join(Walker walker) {
            walker.gathering = this;
            squaredRadii += walker.radius * walker.radius;
        }

        void leave(Walker walker) {
            walker.gathering = null;
            full = false;
            squaredRadii = Math.max(0, squaredRadii - walker.radius * walker.radius);
        }
    }

    private Arrival() {}

    /** Whether the other member is in the way because it stands at the walker's goal. */
    static boolean isAtGoalOf(Walker walker, CrowdMember other) {
        if (other == walker.order.leader) {
            return true;
        }
        double touching = walker.radius + other.radius;
        if (other instanceof Walker settled) {
            Gathering gathering = settled.gathering;
            return gathering != null
                    && CrowdMember.length(gathering.x - endX(walker), gathering.z - endZ(walker)) < 0.99 * touching;
        }
        return other.distanceTo(endX(walker), endZ(walker)) < touching;
    }

    /**
     * Returns the gathering that the walker may now join, which is new if it is the first to arrive. Returns null if it
     * must go on.
     */
    static @Nullable Gathering find(Walker walker, List<CrowdMember> neighbours) {
        if (walker.route.link != null) {
            return null;
        }
        double kept = walker.order.distance;
        double left = walker.route.aimsAtStop ? walker.distanceTo(endX(walker), endZ(walker)) : Double.MAX_VALUE;
        boolean there = left <= kept + TOLERANCE * walker.radius;
        boolean waitedEnough = walker.progress.stepsWithoutGain(walker.crowd.now) > WAIT_STEPS;
        for (int i = 0; i < neighbours.size(); i++) {
            CrowdMember other = neighbours.get(i);
            if (walker.distanceTo(other.x, other.z) > walker.spacing(other)) {
                continue;
            }
            if (!isAtGoalOf(walker, other)) {
                // Idle walkers at the back of a dead end have no room to make way.
                there |=
                        waitedEnough && left < NEARLY * walker.radius && other instanceof Walker idle && !idle.isBusy();
                continue;
            }
            if (other instanceof Walker settled && settled.gathering != null) {
                if (settled.gathering.admits(walker, left)) {
                    return settled.gathering;
                }
            } else {
                there |= waitedEnough || walker.route.aimsAtStop;
            }
        }
        return there ? new Gathering(walker) : null;
    }

    private static double endX(Walker walker) {
        return walker.ground.crowdX(walker.route.end.x);
    }

    private static double endZ(Walker walker) {
        return walker.ground.crowdZ(walker.route.end.z);
    }
}
