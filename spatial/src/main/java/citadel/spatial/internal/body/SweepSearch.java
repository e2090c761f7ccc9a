package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import citadel.spatial.rate.TokenBucket;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Looks for a way around whatever the straight line between two reports cuts through: a corner, a stair or the edge of
 * a ledge. It is a best-first search that heads for the goal and follows each surface that it meets. Every leg is a
 * sweep, so any way that it finds is real.
 */
final class SweepSearch {
    private static final int MAX_SWEEPS = 1500;

    private record Place(Vec3 point, double rank) {}

    private final Probe probe;
    private final TokenBucket budget;
    private final Vec3 up;
    private final Vec3 start;
    private final Vec3 goal;
    private final double aside;
    private final double above;
    private final double stride;
    private final PriorityQueue<Place> open = new PriorityQueue<>(Comparator.comparingDouble(Place::rank));
    private final Set<Vec3> seen = new HashSet<>();
    private final Set<Vec3> spreadFrom = new HashSet<>();
    private int sweeps;

    /**
     * The way stays within {@code aside} of the straight line in plan, and rises no more than {@code above} over the
     * higher end. If {@code above} is 0, the way is level.
     */
    SweepSearch(Probe probe, TokenBucket budget, Vec3 start, Vec3 goal, double aside, double above) {
        this.probe = probe;
        this.budget = budget;
        this.up = probe.collision().frame().up().direction();
        this.start = start;
        this.goal = goal;
        this.aside = aside;
        this.above = above;
        this.stride = Math.max(1.5 * probe.shape().radius(), start.distanceTo(goal) / 16);
    }

    boolean exists() {
        offer(start);
        while (!open.isEmpty() && sweeps < MAX_SWEEPS) {
            if (!pay()) {
                return false;
            }
            Vec3 from = open.remove().point();
            Vec3 line = goal.minus(from);
            ShapeContact contact = probe.sweep(from, line);
            Vec3 stop = contact == null ? goal : from.plus(line.times(contact.fraction()));
            if (GroundEdge.isCrossed(probe, from, stop)) {
                continue;
            }
            if (contact == null) {
                return true;
            }
            if (spreadFrom.add(cell(stop)) || stop.distanceTo(from) < stride / 2) {
                spread(stop, contact.normal());
            }
            if (stop.distanceTo(from) > stride) {
                spread(from, contact.normal());
            }
        }
        return false;
    }

    private void spread(Vec3 from, Vec3 normal) {
        Vec3 facing = normal.without(up).unit();
        if (facing.isZero()) {
            facing = from.minus(goal).without(up).unit();
        }
        if (facing.isZero()) {
            facing = new Vec3(1, 0, 0);
        }
        Vec3 side = up.cross(facing).times(stride);
        reach(from, goal.minus(from).without(normal));
        reach(from, side);
        reach(from, side.times(-1));
        reach(from, facing.times(stride));
        if (above > 0) {
            reach(from, facing.times(-stride));
            reach(from, up.times(Math.min(stride, ceiling() - from.dot(up))));
            reach(from, up.times(-stride));
        }
    }

    /** Moves as far as possible, sliding once, and queues the place that it reaches. */
    private void reach(Vec3 from, Vec3 wish) {
        Vec3 point = from;
        Vec3 move = wish;
        for (int leg = 0; leg < 2 && pay(); leg++) {
            move = above > 0 ? move : move.without(up);
            ShapeContact contact = probe.sweep(point, move);
            Vec3 next = point.plus(contact == null ? move : move.times(contact.fraction()));
            if (GroundEdge.isCrossed(probe, point, next)) {
                break;
            }
            point = next;
            if (contact == null || !isInBounds(point)) {
                break;
            }
            move = move.times(1 - contact.fraction()).without(contact.normal());
        }
        offer(point);
    }

    private void offer(Vec3 point) {
        if (isInBounds(point) && seen.add(cell(point))) {
            open.add(new Place(point, point.distanceTo(start) + 2 * point.distanceTo(goal)));
        }
    }

    private boolean pay() {
        sweeps++;
        return budget.take(1);
    }

    private double ceiling() {
        return Math.max(start.dot(up), goal.dot(up)) + above;
    }

    private boolean isInBounds(Vec3 point) {
        Vec3 line = goal.minus(start).without(up);
        Vec3 offset = point.minus(start).without(up);
        double along = line.isZero() ? 0 : Math.max(0, Math.min(1, offset.dot(line) / line.dot(line)));
        return offset.distanceTo(line.times(along)) <= aside
                && point.dot(up) <= ceiling() + probe.skin()
                && point.dot(up) >= Math.min(start.dot(up), goal.dot(up)) - aside;
    }

    private Vec3 cell(Vec3 point) {
        Vec3 scaled = point.minus(start).times(1.5 / stride);
        // Adding 0 turns -0 into 0.
        return new Vec3(Math.rint(scaled.x()) + 0.0, Math.rint(scaled.y()) + 0.0, Math.rint(scaled.z()) + 0.0);
    }
}
