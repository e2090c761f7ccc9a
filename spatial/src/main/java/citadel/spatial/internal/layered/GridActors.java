package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.SolidActors;

/** Solid actors on a layered grid. Each is a circle in plan that blocks its own level, so one can pass under a bridge. */
final class GridActors {
    private GridActors() {}

    /**
     * Whether a straight move takes a circle further into a solid actor. As on other maps, an actor that it starts deep in
     * does not count.
     *
     * @param self the id of the actor that moves, or 0
     * @param from its y is the level
     */
    static boolean block(LevelCollision collision, int self, Vec3 from, Vec3 to, double radius) {
        Vec3 move = new Vec3(to.x() - from.x(), 0, to.z() - from.z());
        SolidActors actors = collision.solidActors();
        Vec3 extent = new Vec3(radius, 2 * Layers.BRIDGE, radius);
        return actors != null
                && !move.isZero()
                && actors.anyNear(from, move, extent, self, actor -> blocks(actor, from, move, radius));
    }

    private static boolean blocks(Obstacle.Cylinder actor, Vec3 from, Vec3 move, double radius) {
        long level = Math.round(actor.center().y() - actor.height() / 2);
        if (level != Math.round(from.y()) && level != Layers.JOIN && from.y() != Layers.JOIN) {
            return false;
        }
        Vec3 toActor = new Vec3(actor.center().x() - from.x(), 0, actor.center().z() - from.z());
        double touching = actor.radius() + radius;
        double along = Math.min(1, toActor.dot(move) / move.dot(move));
        return along > 0
                && toActor.distanceTo(move.times(along)) < touching
                && toActor.length() >= touching - SolidActors.DEEP * Math.min(radius, actor.radius());
    }
}
