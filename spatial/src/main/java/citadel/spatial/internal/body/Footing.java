package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.body.BodyOptions;
import citadel.spatial.internal.collision.Contact;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;

/** Says which contacts a body can stand on. */
final class Footing {
    /** In radii: how far to each side of a contact the surface is looked at. */
    private static final double LOOK = 0.05;
    /** An edge that is touched more from the side than this holds nothing up. */
    private static final double LEAST_RISE = 0.05;
    /** In degrees, so that a slope that was built at the limit is within it. */
    private static final double SLOPE_ROUNDING = 0.01;

    /** The rise over the run of the steepest ground. */
    final double gradient;
    /** With a little to spare, so that a step that was built at the limit is within it. */
    final double climb;

    private final Probe probe;
    private final LevelCollision collision;
    private final Vec3 up;
    private final double leastUp;

    Footing(Probe probe, BodyOptions options) {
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
     * Whether a body whose support is at a height can go on to stand on a contact. It is the height of the contact that
     * counts, not that of the feet, or a capsule's round base would roll up ledges that are too high.
     */
    boolean holds(Contact contact, double level) {
        boolean withinClimb = contact.point().dot(up) <= level + climb;
        if (isWalkable(contact.normal())) {
            return withinClimb || isOnFace(contact);
        }
        return withinClimb && !probe.shape().isBox() && contact.normal().dot(up) > LEAST_RISE && isLip(contact);
    }

    /** Whether the surface goes on below the contact, as a slope does and the edge of a ledge does not. */
    private boolean isOnFace(Contact contact) {
        Vec3 downhill = Vectors.unit(Vectors.without(up.times(-1), contact.normal()));
        Vec3 lift = contact.normal().times(probe.skin());
        Vec3 beside = contact.point().plus(downhill.times(LOOK * probe.shape().radius()));
        return collision.raycast(beside.plus(lift), lift.times(-2)) != null;
    }

    /** Whether the surface stops rising steeply at the contact, as it does at the edge of a stair. */
    private boolean isLip(Contact contact) {
        Vec3 onward = Vectors.unit(Vectors.without(contact.normal(), up)).times(-1);
        Vec3 uphill = Vectors.unit(onward.plus(up.times(gradient)));
        Vec3 from = contact.point().plus(contact.normal().times(probe.skin() / 100));
        return collision.raycast(from, uphill.times(LOOK * probe.shape().radius())) == null;
    }
}
