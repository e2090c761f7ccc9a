package citadel.spatial.collision;

import citadel.map.Vec3;

/** A solid that one room adds to its map. It stands upright, and is given in the map's own axes and units. */
public sealed interface Obstacle {
    /** The middle of the solid, not of its base. */
    Vec3 center();

    /**
     * A box.
     *
     * @param size its edge lengths along the map's axes before it is turned, each above 0
     * @param yaw radians about the up axis, by the right-hand rule: +Z turns to +X if Y is up, and +X to +Y if Z is
     */
    record Box(Vec3 center, Vec3 size, double yaw) implements Obstacle {}

    /** An upright cylinder. */
    record Cylinder(Vec3 center, double radius, double height) implements Obstacle {}
}
