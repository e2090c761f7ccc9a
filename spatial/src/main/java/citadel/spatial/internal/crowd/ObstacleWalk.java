package citadel.spatial.internal.crowd;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.collision.MovingSolids;
import citadel.spatial.movement.CrowdActor;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.movement.WalkerStatus;
import citadel.spatial.movement.WalkerStatus.State;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the order of an actor that stands on an obstacle where there is no navmesh, or that one has pushed off the
 * navmesh. It walks in straight lines, and waits while the obstacle takes it somewhere with no way off.
 */
final class ObstacleWalk {
    /** How often it looks for a way, in seconds. An obstacle that has stood still for this long has stopped. */
    private static final double RETRY = 0.25;
    /** An order that is given again within this many seconds is the same one, even if it has been carried out. */
    private static final double REPEAT = 1;

    /**
     * An order to walk to a goal, or to follow a leader.
     *
     * @param goal ignored if there is a leader
     */
    record Order(Vec3 goal, @Nullable CrowdActor leader, double distance, WalkOptions options) {
        Vec3 target() {
            return leader == null ? goal : leader.feet();
        }

        boolean isRepeatOf(@Nullable Order other) {
            return other != null
                    && Objects.equals(leader, other.leader)
                    && (leader != null || goal.equals(other.goal))
                    && options.routesLike(other.options);
        }
    }

    /** What the crowd must do after a step. */
    enum Next {
        CARRY_ON,
        /** Make the actor a walker on the navmesh again, with its order. */
        REJOIN,
        ARRIVED,
        UNREACHABLE
    }

    final ObstacleExits exits;

    private final CrowdActor actor;
    private final Deque<Vec3> corners = new ArrayDeque<>();
    private @Nullable Order order;
    private boolean active;
    private boolean boarded;
    /** The last event of this order, so that it is not reported again. */
    private @Nullable CrowdEvent reported;

    private double givenAt;
    private double wait;

    ObstacleWalk(CrowdActor actor, ObstacleExits exits) {
        this.actor = actor;
        this.exits = exits;
    }

    /**
     * Whether an actor must take its orders in this way. On an obstacle that has never moved and has no way off, it is
     * simply off the navmesh.
     */
    static boolean isNeeded(ObstacleExits exits, Vec3 feet) {
        long carrier = exits.carrierAt(feet);
        return carrier != 0
                && (isLifting(exits, carrier) || !exits.isOnMesh(feet))
                && (MovingSolids.hasMoved(exits.collision, carrier)
                        || !exits.wayOff(feet, feet, end -> true).isEmpty());
    }

    /** False once it has tried to step on to an obstacle for this order, so that it does not try for ever. */
    boolean mayBoard() {
        return !boarded;
    }

    /** The order that is under way, or null. */
    @Nullable
    Order order() {
        return active ? order : null;
    }

    /**
     * Gives it an order. Repeating one costs nothing, and brings no second event.
     *
     * @param way the corners from the navmesh to the goal, if they are known
     * @param now in seconds
     */
    void give(Order next, List<Vec3> way, double now) {
        if (!next.isRepeatOf(order) || (!active && now - givenAt > REPEAT)) {
            corners.clear();
            // The way starts on the navmesh, where the actor already is.
            way.stream().skip(1).forEach(corners::add);
            boarded = !way.isEmpty();
            reported = null;
            wait = 0;
            active = true;
        }
        active |= reported == CrowdEvent.UNREACHABLE;
        order = next;
        givenAt = now;
    }

    void stop() {
        order = null;
        reported = null;
        halt();
    }

    void teleported() {
        corners.clear();
        wait = 0;
    }

    /** An actor that is being pushed does not try to walk until that is over. */
    void pushed() {
        if (exits.carrierAt(actor.feet()) == 0) {
            corners.clear();
            wait = RETRY;
        }
    }

    /** Reports an event, unless it repeats the last one. A follower keeps its order. */
    void end(CrowdEvent event) {
        if (order == null || order.leader == null) {
            halt();
        }
        if (reported != event) {
            reported = event;
            actor.report(event);
        }
    }

    WalkerStatus status(int maxPoints) {
        State state = !corners.isEmpty()
                ? State.WALKING
                : reported == CrowdEvent.UNREACHABLE
                        ? State.UNREACHABLE
                        : active && reported == null ? State.PLANNING : State.IDLE;
        return new WalkerStatus(
                state,
                order == null || state == State.IDLE ? null : order.target(),
                order == null || order.leader == null ? 0 : order.leader.id(),
                corners.stream().limit(maxPoints).toList());
    }

    Next step(Order order, UpAxis up, double seconds) {
        wait -= seconds;
        Next next = Next.CARRY_ON;
        if (corners.isEmpty() && wait <= 0) {
            wait = RETRY;
            next = plan(order);
        }
        Vec3 from = actor.feet();
        Vec3 corner = corners.peekFirst();
        Vec3 to = corner == null || isNearLeader(order)
                ? null
                : exits.stride(from, corner, order.options.speed() * seconds);
        if (corner == null || to == null) {
            corners.clear();
            actor.steer(from, Vec3.ZERO, false);
            return next;
        }
        if (exits.hasReached(to, corner)) {
            corners.removeFirst();
            wait = 0;
        }
        actor.steer(to, to.minus(from).times(1 / seconds), false);
        actor.turn(up, 0, seconds);
        return next;
    }

    private Next plan(Order order) {
        Vec3 feet = actor.feet();
        Vec3 target = order.target();
        long carrier = exits.carrierAt(feet);
        boolean targetOnObstacle = exits.isOnlyOnObstacle(target);
        if (carrier != 0 && isNearLeader(order)) {
            return Next.ARRIVED;
        }
        if (order.leader == null && exits.hasReached(feet, target) && exits.isWalkable(feet, target)) {
            return Next.ARRIVED;
        }
        if (carrier != 0 && targetOnObstacle && exits.isWalkable(feet, target)) {
            corners.add(target);
            return Next.CARRY_ON;
        }
        if (carrier == 0 || (!isLifting(exits, carrier) && exits.isOnMesh(feet))) {
            return Next.REJOIN;
        }
        corners.addAll(
                exits.wayOff(feet, target, end -> exits.navigator.isReachable(end, target, order.options.costs())));
        if (!corners.isEmpty() || isMoving(carrier)) {
            return Next.CARRY_ON;
        }
        if (targetOnObstacle || order.options.partial()) {
            corners.addAll(exits.wayOff(feet, target, end -> true));
        }
        return corners.isEmpty() ? Next.UNREACHABLE : Next.CARRY_ON;
    }

    /** Whether an obstacle is going up or down. */
    private static boolean isLifting(ObstacleExits exits, long id) {
        Obstacle now = exits.collision.obstacle(id);
        Obstacle earlier = exits.collision.obstacleAgo(id, RETRY);
        UpAxis up = exits.collision.frame().up();
        return now != null && earlier != null && up.heightOf(now.center()) != up.heightOf(earlier.center());
    }

    private boolean isMoving(long carrier) {
        return exits.collision.movedNear(actor.feet(), actor.height(), RETRY).contains(carrier);
    }

    private boolean isNearLeader(Order order) {
        return order.leader != null
                && order.leader.feet().distanceTo(actor.feet())
                        <= Math.max(order.distance, actor.radius() + order.leader.radius());
    }

    private void halt() {
        if (active && actor.isSteered()) {
            actor.steer(actor.feet(), Vec3.ZERO, false);
            actor.release();
        }
        active = false;
        corners.clear();
    }
}
