package citadel.spatial.collision;

import citadel.map.Vec3;

/**
 * Decides whether the level stops a look or a shot. A 2D map is judged from above, as moves on it are: its walls, and
 * the obstacles that block walking, count as infinitely high.
 */
public final class Visibility {
    private static final double CLEARANCE_RADII = 0.02;

    private final Collision collision;
    private final Vec3 up;
    /** A small distance that keeps a test clear of the surface that it runs along, in map units. */
    private final double clearance;

    /** Tests against that collision, on the threads that it allows. */
    public Visibility(Collision collision) {
        this.collision = collision;
        this.up = collision.frame().up().direction();
        this.clearance = CLEARANCE_RADII * collision.agent().radius();
    }

    /** Whether one point can be seen from another. A surface that either point lies on does not count. */
    public boolean canSee(Vec3 from, Vec3 to) {
        return collision.isFlat() ? isClearInPlan(from, to) : collision.lineOfSight(from, to);
    }

    /** Whether a point can be seen, and is safe to look from in turn. A point on a surface would see both its sides. */
    public boolean canLookFrom(Vec3 from, Vec3 point) {
        return canSee(from, point) && (collision.isFlat() || !collision.sphereOverlap(point, clearance / 2));
    }

    /**
     * Whether a shot gets from one point to another. A surface at either end stops it, because a shot that starts just
     * inside a thin wall could otherwise leave by either side. The line is raised a little, so it may run along a floor.
     */
    public boolean canShoot(Vec3 from, Vec3 to) {
        return collision.isFlat()
                ? isClearInPlan(from, to)
                : collision.raycast(from.plus(up.times(clearance)), to.minus(from)) == null;
    }

    private boolean isClearInPlan(Vec3 from, Vec3 to) {
        Vec3 start = from.without(up);
        Vec3 line = to.without(up).minus(start);
        if (collision.raycast(start.plus(up.times(clearance)), line) != null) {
            return false;
        }
        // An obstacle need not reach down to the ground to be in the way.
        return collision.changes() == 0
                || collision.sweep(
                                start,
                                line,
                                clearance / 2,
                                2 * collision.agent().height())
                        == null;
    }
}
