package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.movement.CrowdActor;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.movement.WalkerStatus;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A member that holds a cell, and walks when told to. An order takes effect at the end of the current step. */
final class GridWalker {
    final GridCrowd crowd;
    final CrowdActor actor;
    final GridOrder order;
    final GridAvoidance avoidance;

    /** Where it stands or is stepping to. Null off the grid and in a wall. */
    @Nullable
    GridPosition at;

    /** Where followers head for: {@link #at}, or where it took off while something else moves it over a ledge. */
    Vec3 followPoint;

    /** Whether it takes orders. */
    boolean joined;

    boolean removed;

    private @Nullable GridPosition leaving;
    private @Nullable GridPosition ledge;
    private boolean stepping;
    private Vec3 position;
    private Vec3 velocity = Vec3.ZERO;

    GridWalker(GridCrowd crowd, CrowdActor actor) {
        this.crowd = crowd;
        this.actor = actor;
        position = actor.feet();
        followPoint = position;
        order = new GridOrder(this);
        avoidance = new GridAvoidance(this);
        put(position);
    }

    /** The feet. Its y becomes the next cell's height as it crosses into that cell. */
    Vec3 position() {
        return position;
    }

    Vec3 velocity() {
        return velocity;
    }

    /** Whether it is on a cell that has no collision. */
    boolean hasFooting() {
        return at != null;
    }

    /** Whether it has a goal that it has not reached or given up, or a leader, or a step to finish. */
    boolean isBusy() {
        return stepping || order.active || order.leader != null;
    }

    /** Giving the same goal again and again is free, and brings no second event. */
    void walkTo(Vec3 goal, WalkOptions options) {
        order.give(goal, null, 0, options);
    }

    /** Keeps within a distance of another, counted along the route in whole steps, and at least one. */
    void follow(GridWalker leader, double distance, WalkOptions options) {
        order.give(leader.followPoint, leader, (int) Math.max(1, distance / Layers.CELL), options);
    }

    void stop() {
        order.cancel();
    }

    /** Records that something else has moved it. It keeps its order, and looks for a route from there. */
    void put(Vec3 feet) {
        GridPosition before = at;
        release();
        at = crowd.navigator.positionAt(feet);
        position = feet;
        velocity = Vec3.ZERO;
        if (at != null) {
            followPoint = at.point();
            if (feet.y() <= Layers.BRIDGE + 1) {
                crowd.claims.add(this, at);
            }
            if (before != null && !at.equals(before)) {
                avoidance.flowedAt = crowd.now;
            }
        } else if (feet.distanceTo(followPoint) > 2 * Layers.CELL) {
            followPoint = feet;
        }
        order.displaced();
        if (!isBusy()) {
            crowd.awake.remove(this);
        }
    }

    /** What it is doing, for display. The path has a point for each step. */
    WalkerStatus status(int maxPoints) {
        WalkerStatus.State state;
        if (ledge != null) {
            state = WalkerStatus.State.ON_LINK;
        } else if (!order.active) {
            state = order.failed ? WalkerStatus.State.UNREACHABLE : WalkerStatus.State.IDLE;
        } else if (avoidance.isStuck()) {
            state = WalkerStatus.State.STUCK;
        } else {
            state = crowd.planning.contains(this) ? WalkerStatus.State.PLANNING : WalkerStatus.State.WALKING;
        }
        List<Vec3> path = Stream.concat(Stream.ofNullable(stepping ? at : null), order.route.stream())
                .limit(maxPoints)
                .map(GridPosition::point)
                .toList();
        return new WalkerStatus(
                state,
                state == WalkerStatus.State.IDLE ? null : order.goal,
                order.leader == null ? 0 : order.leader.actor.id(),
                path);
    }

    GridPosition cell() {
        return Objects.requireNonNull(at);
    }

    /** Gives up every cell that it holds. */
    void release() {
        endStep();
        crowd.claims.remove(this, at);
    }

    void advance(double seconds) {
        double distance = order.options.speed() * seconds;
        while (stepping || beginStep(seconds)) {
            avoidance.flowedAt = crowd.now;
            distance = glide(distance);
            crowd.steer(this);
            if (distance < 0) {
                return;
            }
        }
        velocity = Vec3.ZERO;
        crowd.steer(this);
    }

    private boolean beginStep(double seconds) {
        if (at == null || !order.active) {
            return false;
        }
        Vec3 middle = at.point();
        if (position.x() != middle.x() || position.z() != middle.z()) {
            // It was put down off the middle of its cell, and goes there first.
            stepping = true;
            return true;
        }
        GridPosition next = order.nextStep(seconds);
        if (next == null) {
            return false;
        }
        leaving = at;
        ledge = CellClaims.ledgeBetween(at, next);
        at = next;
        followPoint = next.point();
        crowd.claims.add(this, next);
        if (ledge != null) {
            crowd.claims.add(this, ledge);
            crowd.report(this, CrowdEvent.LINK);
        }
        stepping = true;
        return true;
    }

    /** Moves along one axis towards the middle of its cell. Returns the distance left over, below 0 if it fell short. */
    private double glide(double distance) {
        GridPosition to = cell();
        Vec3 middle = to.point();
        boolean alongX = position.x() != middle.x();
        double gap = alongX ? middle.x() - position.x() : middle.z() - position.z();
        double left = distance - Math.abs(gap);
        double shortBy = left < 0 ? Math.copySign(left, gap) : 0;
        double x = alongX ? middle.x() - shortBy : position.x();
        double z = alongX ? position.z() : middle.z() - shortBy;
        boolean across = GridPosition.cellOf(x) == to.x() && GridPosition.cellOf(z) == to.y();
        position = new Vec3(x, across || leaving == null ? to.height() : leaving.height(), z);
        double speed = Math.copySign(order.options.speed(), gap);
        velocity = alongX ? new Vec3(speed, 0, 0) : new Vec3(0, 0, speed);
        if (x == middle.x() && z == middle.z()) {
            endStep();
            return Math.max(0, left);
        }
        return left;
    }

    private void endStep() {
        crowd.claims.remove(this, leaving);
        crowd.claims.remove(this, ledge);
        leaving = null;
        ledge = null;
        stepping = false;
    }
}
