package citadel.map;

import java.util.Locale;

/** The axis that points away from the ground. */
public enum UpAxis {
    Y,
    Z;

    public Vec3 direction() {
        return this == Y ? new Vec3(0, 1, 0) : new Vec3(0, 0, 1);
    }

    /** A vector's coordinate along this axis. */
    public double heightOf(Vec3 vector) {
        return this == Y ? vector.y() : vector.z();
    }

    /** A vector's second coordinate in plan. The first is always x. */
    public double depthOf(Vec3 vector) {
        return this == Y ? vector.z() : vector.y();
    }

    /** The vector that has these coordinates. */
    public Vec3 vector(double x, double height, double depth) {
        return this == Y ? new Vec3(x, height, depth) : new Vec3(x, depth, height);
    }

    /** Takes a vector to the frame in which Y is up, or back. */
    public Vec3 upright(Vec3 vector) {
        return this == Y ? vector : new Vec3(vector.x(), vector.z(), vector.y());
    }

    /** The axis as users type it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
