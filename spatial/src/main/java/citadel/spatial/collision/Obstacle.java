package citadel.spatial.collision;

import citadel.map.UpAxis;
import citadel.map.Vec3;

/** A solid that one room adds to its map. It stands upright, and is given in the map's own axes and units. */
public sealed interface Obstacle {
    /** The middle of the solid, not of its base. */
    Vec3 center();

    /** Radians about the up axis, by the right-hand rule: +Z turns to +X if Y is up, and +X to +Y if Z is. */
    double yaw();

    /** The distance from its middle to its farthest point. */
    double reach();

    /** The same solid in another pose. */
    Obstacle at(Vec3 center, double yaw);

    /** Where a point that is fixed to this obstacle ends up when the obstacle takes another's pose. */
    default Vec3 carry(Vec3 point, Obstacle to, UpAxis up) {
        return yaw() == to.yaw()
                ? point.plus(to.center().minus(center()))
                : to.center().plus(turned(point.minus(center()), to.yaw() - yaw(), up));
    }

    /** A vector after a turn of so many radians about the up axis, in the direction of {@link #yaw}. */
    static Vec3 turned(Vec3 vector, double yaw, UpAxis up) {
        Vec3 inPlan = vector.without(up.direction());
        return vector.minus(inPlan)
                .plus(inPlan.times(StrictMath.cos(yaw)))
                .plus(up.direction().cross(inPlan).times(StrictMath.sin(yaw)));
    }

    /**
     * A box.
     *
     * @param size its edge lengths along the map's axes before it is turned, each above 0
     */
    record Box(Vec3 center, Vec3 size, double yaw) implements Obstacle {
        @Override
        public double reach() {
            return size.length() / 2;
        }

        @Override
        public Box at(Vec3 center, double yaw) {
            return new Box(center, size, yaw);
        }
    }

    /** An upright cylinder. Its yaw matters only to what stands on it, as on a turntable. */
    record Cylinder(Vec3 center, double radius, double height, double yaw) implements Obstacle {
        /** A cylinder with a yaw of 0. */
        public Cylinder(Vec3 center, double radius, double height) {
            this(center, radius, height, 0);
        }

        @Override
        public double reach() {
            return Math.hypot(radius, height / 2);
        }

        @Override
        public Cylinder at(Vec3 center, double yaw) {
            return new Cylinder(center, radius, height, yaw);
        }
    }
}
