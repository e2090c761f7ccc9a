package citadel.spatial.internal.crowd;

import java.util.List;

/** Steers one walker around those ahead of it, before either has to give way. */
final class Avoidance {
    /** How far ahead collisions are predicted, in seconds. */
    private static final double HORIZON = 1.5;

    private static final double SOONEST = 3 * Steering.STEP;
    private static final double GREATEST_SWERVE = 0.9;
    /** How far ahead the way must be clear of passive members, in radii. */
    private static final double CLEAR_AHEAD = 3;

    private static final double TURN_COS = StrictMath.cos(Math.PI / 16);
    private static final double TURN_SIN = StrictMath.sin(Math.PI / 16);
    private static final int MAX_TURNS = 14;
    private static final int SIDE_KEPT_STEPS = 20;
    private static final int BLOCKED_STEPS = 4;

    /** The course, as a share of the walker's speed. */
    double courseX;

    double courseZ;

    private double swerveX;
    private double swerveZ;
    /** The side on which it is passing passive members: 1 for the left, and -1 for the right. */
    private int side;

    private long sideForgotten;
    private int blockedSteps;

    /** Sets the course, and returns whether it differs from the heading. It ignores all beyond {@code limit}. */
    boolean steer(Walker walker, double limit, List<CrowdMember> neighbours) {
        swerve(walker, limit, neighbours);
        courseX = walker.headingX + swerveX;
        courseZ = walker.headingZ + swerveZ;
        boolean swerves = swerveX != 0 || swerveZ != 0;
        if (swerves) {
            double excess = Math.max(1, CrowdMember.length(courseX, courseZ));
            courseX /= excess;
            courseZ /= excess;
        }
        return skirt(walker, Math.min(limit, CLEAR_AHEAD * walker.radius), neighbours) || swerves;
    }

    boolean isSkirting(long now) {
        return now < sideForgotten;
    }

    /** Adds up the sideways speeds that would just clear each neighbour at the moment of closest approach. */
    private void swerve(Walker walker, double limit, List<CrowdMember> neighbours) {
        double speed = walker.order.options.speed();
        double horizon = Math.min(HORIZON, limit / speed);
        double sumX = 0;
        double sumZ = 0;
        for (int i = 0; i < neighbours.size() && !walker.progress.isInJam(); i++) {
            CrowdMember other = neighbours.get(i);
            double closingX = walker.headingX * speed - other.velocityX;
            double closingZ = walker.headingZ * speed - other.velocityZ;
            double closing = closingX * closingX + closingZ * closingZ;
            double time = ((other.x - walker.x) * closingX + (other.z - walker.z) * closingZ) / closing;
            if (!(time > 0 && time < horizon) || Arrival.isAtGoalOf(walker, other)) {
                continue;
            }
            double missX = walker.x + closingX * time - other.x;
            double missZ = walker.z + closingZ * time - other.z;
            double miss = CrowdMember.length(missX, missZ);
            double needed = (walker.spacing(other) - miss) / Math.max(time, SOONEST) / speed;
            if (needed > 0) {
                // Walkers that meet head on all swerve to the same side.
                boolean headOn = miss < 0.05 * walker.radius;
                sumX += needed * (headOn ? closingZ / Math.sqrt(closing) : missX / miss);
                sumZ += needed * (headOn ? -closingX / Math.sqrt(closing) : missZ / miss);
            }
        }
        double excess = Math.max(1, CrowdMember.length(sumX, sumZ) / GREATEST_SWERVE);
        swerveX = (swerveX + sumX / excess) / 2;
        swerveZ = (swerveZ + sumZ / excess) / 2;
        if (Math.abs(swerveX) + Math.abs(swerveZ) < 0.005) {
            swerveX = 0;
            swerveZ = 0;
        }
    }

    /** Passive members never give way, so the walker goes around them. It tries the other side if a wall stops it. */
    private boolean skirt(Walker walker, double ahead, List<CrowdMember> neighbours) {
        long now = walker.crowd.now;
        if (isClear(walker, walker.headingX, walker.headingZ, ahead, neighbours)) {
            return false;
        }
        if (!isSkirting(now)) {
            blockedSteps = 0;
            side = turnsToClear(walker, 1, ahead, neighbours) < turnsToClear(walker, -1, ahead, neighbours) ? 1 : -1;
        }
        sideForgotten = now + SIDE_KEPT_STEPS;
        boolean slow = CrowdMember.length(walker.velocityX, walker.velocityZ) < 0.15 * walker.order.options.speed();
        blockedSteps = slow ? blockedSteps + 1 : 0;
        if (blockedSteps > BLOCKED_STEPS) {
            blockedSteps = 0;
            side = -side;
        }
        if (turnsToClear(walker, side, ahead, neighbours) > MAX_TURNS) {
            courseX = 0;
            courseZ = 0;
        }
        return true;
    }

    /** Sets the course to the first clear one on a side of the heading. */
    private int turnsToClear(Walker walker, int toSide, double ahead, List<CrowdMember> neighbours) {
        courseX = walker.headingX;
        courseZ = walker.headingZ;
        int turns = 0;
        do {
            double turnedX = courseX * TURN_COS - courseZ * TURN_SIN * toSide;
            courseZ = courseZ * TURN_COS + courseX * TURN_SIN * toSide;
            courseX = turnedX;
        } while (++turns <= MAX_TURNS && !isClear(walker, courseX, courseZ, ahead, neighbours));
        return turns;
    }

    private static boolean isClear(Walker walker, double x, double z, double ahead, List<CrowdMember> neighbours) {
        for (int i = 0; i < neighbours.size(); i++) {
            if (neighbours.get(i) instanceof PassiveMember other) {
                double along = Math.min(ahead, (other.x - walker.x) * x + (other.z - walker.z) * z);
                if (along > 0
                        && other.distanceTo(walker.x + x * along, walker.z + z * along) < walker.radius + other.radius
                        && !Arrival.isAtGoalOf(walker, other)) {
                    return false;
                }
            }
        }
        return true;
    }
}
