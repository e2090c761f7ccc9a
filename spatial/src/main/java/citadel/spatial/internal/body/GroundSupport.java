package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import citadel.spatial.movement.BodyOptions;

/** Decides which contacts a body can stand on. */
final class GroundSupport {
    /** How far to each side of a contact the surface is probed, in radii. */
    private static final double LOOK = 0.05;
    /** An edge gives no support if the upward part of its normal is less than this. */
    private static final double LEAST_RISE = 0.05;
    /** A margin in degrees, so that a slope that was built exactly at the limit is walkable. */
    private static final double SLOPE_ROUNDING = 0.01;

    /** The rise over the run of the steepest ground. */
    final double gradient;
    /** The highest step, plus a margin so that a step that was built exactly at the limit can be climbed. */
    final double climb;

    private final Probe probe;
    private final LevelCollision collision;
    private final Vec3 up;
    private final double leastUp;

    GroundSupport(Probe probe, BodyOptions options) {
        this.probe = probe;
        this.collision = probe.collision();
        this.up = collision.frame().up().direction();
        double angle = Math.toRadians(Math.min(options.slope() + SLOPE_ROUNDING, 89.9));
        this.gradient = StrictMath.tan(angle);
        this.leastUp = StrictMath.cos(angle);
        this.climb = options.climb() + 4 * probe.skin();
    }

    boolean isWalkable(Vec3 normal) {
        return normal.dot(up) >= leastUp;
    }

    /**
     * Whether a body that is supported at a height can move on to stand on a contact. The height of the contact counts,
     * and not that of the feet. Otherwise a capsule's round base would roll up ledges that are too high.
     */
    boolean holds(ShapeContact contact, double level) {
        boolean withinClimb = contact.point().dot(up) <= level + climb;
        if (isWalkable(contact.normal())) {
            return withinClimb || isOnFace(contact);
        }
        return withinClimb && !probe.shape().isBox() && contact.normal().dot(up) > LEAST_RISE && isLip(contact);
    }

    /** Whether the surface goes on below the contact, as a slope does and the edge of a ledge does not. */
    private boolean isOnFace(ShapeContact contact) {
        Vec3 downhill = up.times(-1).without(contact.normal()).unit();
        Vec3 lift = contact.normal().times(probe.skin());
        Vec3 beside = contact.point().plus(downhill.times(LOOK * probe.shape().radius()));
        return collision.raycast(beside.plus(lift), lift.times(-2)) != null;
    }

    /** Whether the surface stops rising steeply at the contact, as it does at the edge of a stair. */
    private boolean isLip(ShapeContact contact) {
        Vec3 onward = contact.normal().without(up).unit().times(-1);
        Vec3 uphill = onward.plus(up.times(gradient)).unit();
        Vec3 from = contact.point().plus(contact.normal().times(probe.skin() / 100));
        return collision.raycast(from, uphill.times(LOOK * probe.shape().radius())) == null;
    }
}
