package citadel.spatial.internal.crowd;

import java.util.List;

/**
 * Decides which of two walkers that crowd each other backs off. A pushed walker passes the pusher's rank on to those
 * behind it, as in priority inheritance with backtracking (Okumura and others, 2019). Walkers that go the same way
 * share their best ticket, so a doorway serves one whole group and then the other.
 */
final class RightOfWay {
    /** A touch that is lighter than this share of the margin passes no rank on, so that pressure dies out. */
    private static final double PRESSING = 0.1;

    /** The share of the margin that even the first walker keeps clear. Without it, a dense crowd locks up. */
    private static final double SLACK = 0.3;

    /** The move that is left after giving way. */
    double moveX;

    double moveZ;
    /** Whether giving way changed the move. */
    boolean gaveWay;

    /** Brings the walker's claim and rank up to date, and wakes those whom it crowds. */
    void rank(Walker walker, List<CrowdMember> neighbours) {
        QueuePriority priority = walker.priority;
        priority.expire(walker.crowd.now);
        long pressure = QueuePriority.IDLE;
        for (int i = 0; i < neighbours.size(); i++) {
            if (!(neighbours.get(i) instanceof Walker other)) {
                continue;
            }
            double depth = (walker.spacing(other) - walker.distanceTo(other.x, other.z)) / walker.margin(other);
            if (depth > -1 && walker.isUnderWay() && other.isUnderWay()) {
                meet(walker, other, depth > 0);
            }
            if (depth > -1 && other.priority.rank < priority.rank) {
                walker.progress.waitsFor(other.progress);
            }
            if (depth > PRESSING) {
                if ((other.priority.rank + 1) % QueuePriority.CHAIN != 0) {
                    pressure = Math.min(pressure, other.priority.rank + 1);
                }
                if (priority.rank < QueuePriority.IDLE || depth > 1.01) {
                    other.wake();
                }
            }
        }
        CrowdMember leader = walker.order.leader;
        if (leader != null && walker.isUnderWay() && Following.isCloseBehind(walker, leader)) {
            priority.deferTo(leader instanceof Walker first ? first.priority.claim : QueuePriority.NO_TICKET);
        }
        priority.rank = Math.min(priority.claim, pressure);
    }

    private static void meet(Walker walker, Walker other, boolean touching) {
        QueuePriority priority = walker.priority;
        if (walker.progress.isHeldUp() || (touching && alignment(walker, other) < 0 && lead(walker, other) > 0)) {
            priority.contest(walker);
        }
        if (other.ground == walker.ground) {
            priority.share(walker.route, other.priority, other.route);
        }
        if (lead(walker, other) > 0) {
            walker.progress.waitsFor(other.progress);
        }
    }

    /** Takes the move that the walker wishes to make, and bends it away from everyone who outranks it. */
    void giveWay(Walker walker, double wishX, double wishZ, List<CrowdMember> neighbours) {
        double deepest = 0;
        double awayX = 0;
        double awayZ = 0;
        for (int i = 0; i < neighbours.size(); i++) {
            CrowdMember other = neighbours.get(i);
            double distance = walker.distanceTo(other.x, other.z);
            double depth = keptFrom(walker, other) - distance;
            if (depth <= 1e-3 * walker.radius) {
                continue;
            }
            // Two walkers on the same spot separate in a direction that differs from pair to pair.
            double turn = distance > 0 ? 0 : (double) walker.serial * walker.serial;
            double normalX = distance > 0 ? (walker.x - other.x) / distance : StrictMath.cos(turn);
            double normalZ = distance > 0 ? (walker.z - other.z) / distance : StrictMath.sin(turn);
            deepest = Math.max(deepest, depth / walker.margin(other));
            awayX += normalX * depth;
            awayZ += normalZ * depth;
            if (other instanceof Walker pusher && walker.priority.isPushed() && !pusher.priority.isPushed()) {
                double aside = depth * sidestep(walker, pusher, normalX, normalZ);
                awayX -= pusher.headingZ * aside;
                awayZ += pusher.headingX * aside;
            }
        }
        double kept = Math.max(0, 1 - 2 * deepest);
        moveX = wishX * kept;
        moveZ = wishZ * kept;
        gaveWay = deepest > 0;
        if (kept > 0 && walker.isUnderWay()) {
            stayBehind(walker, neighbours);
        }
        double escape = walker.priority.escapeSide(walker.crowd.now);
        moveX += awayX - awayZ * escape;
        moveZ += awayZ + awayX * escape;
    }

    /** Removes the part of the move that would newly crowd a walker of better rank. */
    private void stayBehind(Walker walker, List<CrowdMember> neighbours) {
        for (int i = 0; i < neighbours.size(); i++) {
            if (neighbours.get(i) instanceof Walker other && yields(walker, other)) {
                double distance = walker.distanceTo(other.x, other.z);
                double closing = ((other.x - walker.x) * moveX + (other.z - walker.z) * moveZ) / distance;
                double excess = closing - Math.max(0, distance - walker.spacing(other));
                if (excess > 0) {
                    moveX -= (other.x - walker.x) / distance * excess;
                    moveZ -= (other.z - walker.z) / distance * excess;
                    gaveWay = true;
                }
            }
        }
    }

    /** The distance between centres that the walker must restore. */
    private static double keptFrom(Walker walker, CrowdMember other) {
        if (other instanceof Walker rival) {
            double share = yields(walker, rival) ? 1 : walker.priority.rank < QueuePriority.IDLE ? SLACK : 0;
            return walker.radius + other.radius + share * walker.margin(other);
        }
        // A player cannot push a walker that stands still.
        return walker.isUnderWay() ? walker.radius + other.radius : 0;
    }

    private static boolean yields(Walker walker, Walker other) {
        if (walker.priority.rank != other.priority.rank) {
            return other.priority.rank < walker.priority.rank;
        }
        if (walker.priority.isPushed()) {
            return other.serial < walker.serial;
        }
        if (!walker.isUnderWay() || !other.isUnderWay()) {
            return false;
        }
        // Of two walkers of equal rank that head for one gap, the nearer goes first.
        double behind = lead(walker, other) - lead(other, walker);
        return behind == 0 ? other.serial < walker.serial : behind > 0;
    }

    /** 1 to step to the pusher's left, -1 to its right, 0 if the walker is not in its way. */
    private static double sidestep(Walker walker, Walker pusher, double normalX, double normalZ) {
        if (!pusher.isUnderWay() || pusher.headingX * normalX + pusher.headingZ * normalZ <= 0) {
            return 0;
        }
        double left = pusher.headingX * normalZ - pusher.headingZ * normalX;
        double side = left > 0 ? 1 : -1;
        boolean walled = Math.abs(left) < 0.3
                && walker.priority.hasWallToward(-pusher.headingZ * side, pusher.headingX * side, walker.crowd.now);
        return walled ? -side : side;
    }

    private static double alignment(Walker walker, Walker other) {
        return walker.headingX * other.headingX + walker.headingZ * other.headingZ;
    }

    /** How far the other is in front of the walker. */
    private static double lead(Walker walker, CrowdMember other) {
        return (other.x - walker.x) * walker.headingX + (other.z - walker.z) * walker.headingZ;
    }
}
