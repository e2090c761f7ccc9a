package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;

/** The edge of a 2D map's ground, which stops a player's middle although nothing solid stands there. */
final class GroundEdge {
    /** Bounds the work for a long move. */
    private static final int MAX_SAMPLES = 160;

    private GroundEdge() {}

    /** Whether a point is outside the ground in plan. Never true on a 3D map, where a player may jump or fall. */
    static boolean isBeyond(LevelCollision collision, Vec3 point) {
        return collision.isFlat()
                && collision.groundBelow(point.without(collision.frame().up().direction()), 0) == null;
    }

    /**
     * Whether a straight move leaves the ground. A move that starts off the ground does not count, so a player whom the
     * game has put there can walk back. The line is sampled once per radius, because a hexagonal map's edge has
     * notches.
     */
    static boolean isCrossed(Probe body, Vec3 from, Vec3 to) {
        Vec3 move = to.minus(from);
        double samples =
                Math.min(MAX_SAMPLES, Math.ceil(move.length() / body.shape().radius()));
        for (int back = 0; back < samples; back++) {
            if (isBeyond(body.collision(), to.minus(move.times(back / samples)))) {
                return !isBeyond(body.collision(), from);
            }
        }
        return false;
    }
}
