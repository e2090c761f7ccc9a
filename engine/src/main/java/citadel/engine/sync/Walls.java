package citadel.engine.sync;

import citadel.engine.world.WorldState;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Collision;
import org.jspecify.annotations.Nullable;

/**
 * What stops sight and shots. On a 2D map they are judged in plan, as moves are: the walls, and the obstacles that
 * stand in a walker's way, are endlessly high.
 */
final class Walls {
    static final Walls NONE = new Walls(null, Vec3.ZERO, 0);

    private static final double HAIR_RADII = 0.02;

    private final @Nullable Collision collision;
    private final Vec3 up;
    private final double hair;

    private Walls(@Nullable Collision collision, Vec3 up, double hair) {
        this.collision = collision;
        this.up = up;
        this.hair = hair;
    }

    static Walls of(WorldState world) {
        Overlay overlay = world.overlay();
        return overlay == null
                ? NONE
                : new Walls(
                        overlay.collision(),
                        world.up(),
                        HAIR_RADII * world.defaultAgent().radius());
    }

    /** A surface that either end lies on does not count. */
    boolean letSee(Vec3 from, Vec3 to) {
        return collision == null
                || (collision.isFlat() ? isClearInPlan(collision, from, to) : collision.lineOfSight(from, to));
    }

    /** Whether a point can be seen, and then looked from. One that lies on a surface would see both of its sides. */
    boolean letLookFrom(Vec3 from, Vec3 point) {
        return letSee(from, point)
                && (collision == null || collision.isFlat() || !collision.sphereOverlap(point, hair / 2));
    }

    /**
     * A surface at either end counts, or an origin just inside a thin wall would be on both of its sides. The line is
     * raised by a hair, so that it may run along the floor.
     */
    boolean letShoot(Vec3 from, Vec3 to) {
        return collision == null
                || (collision.isFlat()
                        ? isClearInPlan(collision, from, to)
                        : collision.raycast(from.plus(up.times(hair)), to.minus(from)) == null);
    }

    private boolean isClearInPlan(Collision flat, Vec3 from, Vec3 to) {
        Vec3 start = inPlan(from);
        Vec3 line = inPlan(to).minus(start);
        if (flat.raycast(start.plus(up.times(hair)), line) != null) {
            return false;
        }
        // An obstacle need not reach down to the ground to be in the way.
        return flat.changes() == 0
                || flat.sweep(start, line, hair / 2, 2 * flat.agent().height()) == null;
    }

    private Vec3 inPlan(Vec3 point) {
        return point.minus(up.times(point.dot(up)));
    }
}
