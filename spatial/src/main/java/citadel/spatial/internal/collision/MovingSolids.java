package citadel.spatial.internal.collision;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the obstacles' last advance does to one shape. The obstacle that it stands on carries it. Then each obstacle that
 * has moved pushes it: the shape's move is swept as that obstacle sees it, so a thin or fast one cannot pass through.
 * The map and the obstacles that stand still stop both, so the shape may be left overlapping what pushed it.
 */
public final class MovingSolids {
    /** A push by one obstacle can drive the shape into another, so they are all tried again. */
    private static final int PASSES = 2;

    private static final int SLIDES = 3;
    /** A longer jump does not cross the space between. A shorter one does, as part of a move in steps. In radii. */
    private static final double SHORT_JUMP = 8;

    private static final Obstacles.View STILL = placed -> placed.before == null ? placed.prism : null;
    private static final Obstacles.View BEFORE = placed -> placed.before == null ? placed.prism : placed.before;

    /**
     * What has happened to the shape.
     *
     * @param centre where the shape ends up
     * @param turn the radians by which its carrier has turned
     * @param push the normal of the last surface that pushed it, or null if none did
     */
    public record Outcome(
            Vec3 centre, double turn, @Nullable Vec3 push) {}

    private final Probe fixed;
    private final UpAxis up;
    private final Vec3 start;
    private Vec3 centre;
    private @Nullable Vec3 push;

    private MovingSolids(Probe probe, Vec3 start) {
        fixed = probe.in(still(probe.collision())).meetingActors(Probe.NO_ACTORS);
        up = probe.collision().frame().up();
        this.start = start;
        centre = start;
    }

    /**
     * Returns null if no obstacle that moved has touched the shape, before its move or after.
     *
     * @param carrier the id of the obstacle that the shape stands on, or 0
     */
    public static @Nullable Outcome follow(Probe probe, Vec3 centre, long carrier) {
        Obstacles obstacles = probe.collision().obstacles();
        if (obstacles == null) {
            return null;
        }
        PlacedObstacle under = carrier > 0 ? obstacles.get(carrier) : null;
        Prism before = under == null ? null : under.before;
        List<PlacedObstacle> near = movedNear(obstacles, probe, centre, centre);
        if (before == null && near.isEmpty()) {
            return null;
        }
        MovingSolids solids = new MovingSolids(probe, centre);
        double turn = 0;
        if (under != null && before != null) {
            solids.slideTo(before.obstacle.carry(centre, under.prism.obstacle, solids.up));
            turn = under.prism.obstacle.yaw() - before.obstacle.yaw();
        }
        for (int pass = 0; pass < PASSES; pass++) {
            Vec3 was = solids.centre;
            (was.equals(centre) ? near : movedNear(obstacles, probe, centre, was)).forEach(solids::pushBy);
            if (solids.centre.equals(was)) {
                break;
            }
        }
        return before != null || solids.push != null || near.stream().anyMatch(solids::touches)
                ? new Outcome(solids.centre, turn, solids.push)
                : null;
    }

    /** Whether an obstacle has ever been given a move. */
    public static boolean hasMoved(LevelCollision collision, long id) {
        Obstacles obstacles = collision.obstacles();
        PlacedObstacle placed = obstacles == null ? null : obstacles.get(id);
        return placed != null && placed.hasMoved;
    }

    /** The room without the obstacles that the last advance moved. */
    public static LevelCollision still(LevelCollision collision) {
        return collision.through(STILL);
    }

    /** The room as it was before the last advance. */
    public static LevelCollision before(LevelCollision collision) {
        return collision.through(BEFORE);
    }

    /** The ids of the obstacles that the last advance moved, and that may have come within reach of a point. */
    public static List<Long> near(LevelCollision collision, Vec3 point, double reach) {
        Obstacles obstacles = collision.obstacles();
        SweptBox box = new SweptBox(collision.frame().up().upright(point), Vec3.ZERO, new Vec3(reach, reach, reach));
        List<PlacedObstacle> near = obstacles == null ? List.of() : movedNear(obstacles, box);
        return near.isEmpty()
                ? List.of()
                : near.stream().map(placed -> placed.prism.id).toList();
    }

    private static List<PlacedObstacle> movedNear(Obstacles obstacles, Probe probe, Vec3 from, Vec3 to) {
        UpAxis up = probe.collision().frame().up();
        Shape shape = probe.shape();
        double margin = 2 * probe.skin();
        Vec3 extent = new Vec3(shape.radius() + margin, shape.halfHeight() + margin, shape.radius() + margin);
        return movedNear(obstacles, new SweptBox(up.upright(from), up.upright(to.minus(from)), extent));
    }

    /** In order of id, so that the result does not depend on the shape of the tree. */
    private static List<PlacedObstacle> movedNear(Obstacles obstacles, SweptBox swept) {
        List<PlacedObstacle> near = new ArrayList<>();
        obstacles.visit(swept, placed -> {
            if (placed.before != null && swept.meets(placed.before.centre, placed.prism.centre, placed.reach)) {
                near.add(placed);
            }
        });
        near.sort(Comparator.comparingLong(placed -> placed.prism.id));
        return near;
    }

    private void pushBy(PlacedObstacle placed) {
        Prism before = placed.before;
        if (before == null) {
            return;
        }
        Vec3 from = before.obstacle.carry(start, placed.prism.obstacle, up);
        boolean longJump = placed.jumped
                && from.distanceTo(start) > SHORT_JUMP * fixed.shape().radius();
        if (longJump && gap(placed.prism, centre) >= 0) {
            return;
        }
        Vec3 move = centre.minus(from);
        if (move.isZero() || gap(placed.prism, from) < -fixed.skin()) {
            return;
        }
        ShapeQuery query = new ShapeQuery(up, fixed.shape(), from, move, fixed.skin(), fixed.skin() / 2);
        query.offer(placed.prism);
        ShapeContact contact = query.result();
        if (contact != null) {
            double depth = -move.times(1 - contact.fraction()).dot(contact.normal());
            push = contact.normal();
            slideTo(centre.plus(push.times(depth + fixed.skin() - contact.gap())));
        }
    }

    private boolean touches(PlacedObstacle placed) {
        double near = 2 * fixed.skin();
        return gap(placed.prism, centre) < near || (placed.before != null && gap(placed.before, centre) < near);
    }

    private double gap(Prism prism, Vec3 at) {
        Vec3 upright = up.upright(at);
        Gap gap = new Gap();
        prism.measure(fixed.shape(), upright.x(), upright.y(), upright.z(), gap);
        return gap.size;
    }

    private void slideTo(Vec3 goal) {
        Vec3 move = goal.minus(centre);
        for (int leg = 0; leg < SLIDES; leg++) {
            ShapeContact contact = fixed.sweep(centre, move);
            centre = centre.plus(contact == null ? move : move.times(contact.fraction()));
            if (contact == null) {
                return;
            }
            move = move.times(1 - contact.fraction()).without(contact.normal());
        }
    }
}
