package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.movement.CrowdEvent;
import java.util.ArrayList;
import java.util.List;

/** Takes one walker through one step. Walkers move in turn, so each sees the others' latest positions. */
final class Stepper {
    /** The time from a standstill to full speed, in seconds. */
    private static final double RUN_UP = 0.2;
    /** A walker looks one second ahead, limited to this range of radii. */
    private static final double LEAST_SIGHT = 3;

    private static final double GREATEST_SIGHT = 16;

    private final List<CrowdMember> neighbours = new ArrayList<>();
    private final RightOfWay rightOfWay = new RightOfWay();
    private final Mover mover = new Mover();

    /** Returns whether the walker needs the next step too. */
    boolean step(Walker walker) {
        walker.stepPath.begin(walker.x, walker.y, walker.z);
        if (walker.crossing != null && walker.crossing.isOver()) {
            walker.crossing = null;
            walker.progress.reset(walker);
        }
        if (walker.crossing == null && !walker.buried) {
            walk(walker);
        }
        if (walker.crossing != null) {
            walker.crossing.step(walker);
        }
        return walker.isBusy() || !walker.stepPath.isStill() || walker.priority.isPushed();
    }

    private void walk(Walker walker) {
        double speed = walker.order.options.speed();
        double stride = speed * Steering.STEP;
        double sight = walker.isUnderWay() && !walker.progress.isInJam()
                ? Math.max(LEAST_SIGHT * walker.radius, Math.min(speed, GREATEST_SIGHT * walker.radius))
                : LEAST_SIGHT * walker.radius;
        walker.crowd.grid.collect(walker, Math.max(sight, stride + walker.radius), neighbours);
        if (walker.isUnderWay()) {
            aim(walker);
            if (takesLink(walker)) {
                return;
            }
            checkArrival(walker);
        }
        double startX = walker.x;
        double startZ = walker.z;
        rightOfWay.rank(walker, neighbours);
        if (walker.isUnderWay()) {
            double pace = CrowdMember.length(walker.velocityX, walker.velocityZ) + speed * Steering.STEP / RUN_UP;
            advance(walker, Math.min(stride, pace * Steering.STEP), stride);
        } else {
            rightOfWay.giveWay(walker, 0, 0, neighbours);
            if (rightOfWay.gaveWay) {
                moveAside(walker, stride);
            }
        }
        walker.velocityX = (walker.x - startX) / Steering.STEP;
        walker.velocityZ = (walker.z - startZ) / Steering.STEP;
        if (walker.stepPath.length() > 0 || walker.unsettled) {
            walker.settle();
            walker.stepPath.endAtHeight(walker.y);
        }
    }

    private void advance(Walker walker, double travel, double stride) {
        WalkerRoute route = walker.route;
        double limit = room(walker);
        double wished = Math.min(travel, route.aimsAtStop ? limit : Math.max(limit, walker.radius / 2));
        boolean swerves = walker.avoidance.steer(walker, route.aimsAtStop ? limit : Double.MAX_VALUE, neighbours);
        rightOfWay.giveWay(walker, walker.avoidance.courseX * wished, walker.avoidance.courseZ * wished, neighbours);
        double advanced;
        // A walker does not swerve at a corner, because it could overshoot from either side for ever.
        boolean atCorner = !route.aimsAtStop && limit < wished && !walker.avoidance.isSkirting(walker.crowd.now);
        if ((swerves && !atCorner) || rightOfWay.gaveWay) {
            double startX = walker.x;
            double startZ = walker.z;
            moveAside(walker, stride);
            advanced = gain(walker, startX, startZ);
        } else {
            advanced = followRoute(walker, travel);
        }
        walker.progress.record(walker, wished, advanced, rightOfWay.gaveWay);
        if (route.isRoundabout() || walker.order.searchedVersion != walker.ground.version) {
            walker.crowd.planner.review(walker);
        }
    }

    private void moveAside(Walker walker, double stride) {
        double length = CrowdMember.length(rightOfWay.moveX, rightOfWay.moveZ);
        double excess = Math.max(1, length / stride);
        mover.move(walker, rightOfWay.moveX / excess, rightOfWay.moveZ / excess, neighbours);
        walker.stepPath.add(walker.x, walker.z);
        walker.priority.moved(walker.stepPath.length() * excess / length, walker.crowd.now);
        walker.route.aimIsCurrent = false;
    }

    /** Goes from corner to corner until the travel is spent or something is in the way. Returns the ground gained. */
    private double followRoute(Walker walker, double travel) {
        WalkerRoute route = walker.route;
        double advanced = 0;
        for (int leg = 0; leg < StepPath.MAX_LEGS; leg++) {
            double startX = walker.x;
            double startZ = walker.z;
            double room = room(walker);
            double length = Math.min(travel - advanced, room);
            boolean free = mover.move(walker, walker.headingX * length, walker.headingZ * length, neighbours);
            walker.stepPath.add(walker.x, walker.z);
            route.aimIsCurrent = free && length < room;
            advanced += free ? length : gain(walker, startX, startZ);
            if (!free || length < room || route.aimsAtStop) {
                break;
            }
            aim(walker);
        }
        return advanced;
    }

    /** How much nearer its aim a move has brought the walker. */
    private static double gain(Walker walker, double startX, double startZ) {
        double aimX = walker.ground.crowdX(walker.route.aimX);
        double aimZ = walker.ground.crowdZ(walker.route.aimZ);
        double before = CrowdMember.length(aimX - startX, aimZ - startZ);
        double along = (walker.x - startX) * walker.headingX + (walker.z - startZ) * walker.headingZ;
        // Once the walker is past the corner, moving away from it still counts as progress.
        return along > before ? along : before - walker.distanceTo(aimX, aimZ);
    }

    private static void aim(Walker walker) {
        WalkerRoute route = walker.route;
        route.aim(walker.ground.mesh, walker.place);
        double distance = CrowdMember.length(route.aimX - walker.place.x, route.aimZ - walker.place.z);
        if (distance > 0) {
            walker.headingX = (route.aimX - walker.place.x) / distance;
            walker.headingZ = (route.aimZ - walker.place.z) / distance;
        }
    }

    /** How far the walker may go along its heading. */
    private static double room(Walker walker) {
        WalkerRoute route = walker.route;
        double distance =
                CrowdMember.length(route.aimX - walker.place.x, route.aimZ - walker.place.z) * walker.ground.unit;
        return route.aimsAtStop && route.link == null ? Math.max(0, distance - walker.order.distance) : distance;
    }

    private static boolean takesLink(Walker walker) {
        WalkerRoute.Link link = walker.route.link;
        // A walker that is held up need not reach the exact start of the link, because a player may be standing on it.
        double reach = walker.radius * (walker.progress.isHeldUp() ? 3 : 0.5);
        if (link == null || !walker.route.aimsAtStop || walker.awaitsRoute || room(walker) > reach) {
            return false;
        }
        Vec3 from = walker.feet();
        walker.route.pass(link);
        walker.place.set(link.to().polygon, link.to().x, link.to().y, link.to().z);
        walker.settle();
        double seconds = from.distanceTo(walker.feet()) / walker.order.options.speed();
        if (link.teleports()) {
            walker.appear();
        } else {
            walker.crossing = new LinkTraversal(from, walker.feet(), seconds);
        }
        walker.report(CrowdEvent.LINK);
        return true;
    }

    private void checkArrival(Walker walker) {
        WalkOrder order = walker.order;
        if (walker.awaitsRoute) {
            return;
        }
        CrowdMember leader = order.leader;
        if (leader != null && Following.isMoving(leader)) {
            // The follower keeps pace with its leader, which is smoother than stopping and starting.
            double lag = 2
                    * Steering.STEP
                    * Math.min(order.options.speed(), CrowdMember.length(leader.velocityX, leader.velocityZ));
            if (!order.fallsShort && walker.route.aimsAtStop && walker.route.link == null && room(walker) <= lag) {
                reportArrival(walker);
            }
            if (!order.fallsShort || !order.options.partial()) {
                return;
            }
        }
        Arrival.Gathering gathering = Arrival.find(walker, neighbours);
        if (gathering == null) {
            return;
        }
        gathering.join(walker);
        if (order.fallsShort) {
            walker.fail();
        } else {
            walker.halt();
            reportArrival(walker);
        }
    }

    private static void reportArrival(Walker walker) {
        if (!walker.order.arrivalReported) {
            walker.order.arrivalReported = true;
            walker.report(CrowdEvent.ARRIVED);
        }
    }
}
