package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.movement.CrowdEvent;

/** Keeps a follower's goal on its leader. */
final class Following {
    /** A distant leader may stray from the route's end by this share of its distance before the route is renewed. */
    private static final double SLACK = 0.1;

    /** A follower within this many radii of its following distance is close behind its leader. */
    private static final double CLOSE_BEHIND = 12;

    private static final int RETRY_STEPS = 10;

    private Following() {}

    static void update(Walker walker, CrowdMember leader) {
        WalkOrder order = walker.order;
        Steering crowd = walker.crowd;
        Vec3 goal = order.goal;
        if (leader.removed || goal == null) {
            walker.stop();
            walker.report(CrowdEvent.UNREACHABLE);
            return;
        }
        double drift =
                leader.distanceTo(goal.x(), crowd.up.depthOf(goal)) + Math.abs(leader.y - crowd.up.heightOf(goal));
        double behind = walker.distanceTo(leader.x, leader.z) - order.distance - 4 * walker.radius;
        boolean outdated;
        if (order.failureReported) {
            outdated = crowd.now - order.searched >= RETRY_STEPS
                    && (drift > walker.radius || order.searchedVersion != walker.ground.version);
        } else if (order.active) {
            outdated = drift > SLACK * Math.max(0, behind);
        } else {
            outdated = drift > walker.radius / 2;
        }
        if (outdated) {
            order.goal = leader.feet();
            walker.setOff();
        }
        if (order.active && behind > 0) {
            order.arrivalReported = false;
        }
    }

    /** Whether the walker is so near a moving leader that pushing ahead would only block the leader. */
    static boolean isCloseBehind(Walker walker, CrowdMember leader) {
        return (isMoving(leader) || (leader instanceof Walker first && first.isUnderWay()))
                && walker.distanceTo(leader.x, leader.z) < walker.order.distance + CLOSE_BEHIND * walker.radius;
    }

    static boolean isMoving(CrowdMember leader) {
        return leader.velocityX != 0 || leader.velocityZ != 0;
    }
}
