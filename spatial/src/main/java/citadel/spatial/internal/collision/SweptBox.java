package citadel.spatial.internal.collision;

import citadel.map.Vec3;

/** A box that moves along a segment, used to choose which parts of a tree to visit. With no size it is a ray. */
final class SweptBox {
    /** Boxes that are entered after this fraction of the displacement are skipped. */
    double limit = 1;

    private final Vec3 origin;
    private final Vec3 extent;
    private final double inverseX;
    private final double inverseY;
    private final double inverseZ;

    SweptBox(Vec3 origin, Vec3 displacement, Vec3 extent) {
        this.origin = origin;
        this.extent = extent;
        inverseX = inverse(displacement.x());
        inverseY = inverse(displacement.y());
        inverseZ = inverse(displacement.z());
    }

    /** The result is finite even for 0, so that no product is 0 times infinity. */
    private static double inverse(double displacement) {
        return 1 / (Math.abs(displacement) < 1e-200 ? 1e-200 : displacement);
    }

    /** Whether it reaches the box around two others of one size, which are given by their centres and half that size. */
    boolean meets(Vec3 one, Vec3 other, Vec3 half) {
        return entry(
                        Math.min(one.x(), other.x()) - half.x(), Math.max(one.x(), other.x()) + half.x(),
                        Math.min(one.y(), other.y()) - half.y(), Math.max(one.y(), other.y()) + half.y(),
                        Math.min(one.z(), other.z()) - half.z(), Math.max(one.z(), other.z()) + half.z())
                < Double.POSITIVE_INFINITY;
    }

    /** The fraction at which a box is reached, or infinity. An inside-out box is never reached. */
    double entry(double minX, double maxX, double minY, double maxY, double minZ, double maxZ) {
        double lowX = (minX - origin.x() - extent.x()) * inverseX;
        double highX = (maxX - origin.x() + extent.x()) * inverseX;
        double lowY = (minY - origin.y() - extent.y()) * inverseY;
        double highY = (maxY - origin.y() + extent.y()) * inverseY;
        double lowZ = (minZ - origin.z() - extent.z()) * inverseZ;
        double highZ = (maxZ - origin.z() + extent.z()) * inverseZ;
        double entry = Math.max(
                Math.max(0, inverseX > 0 ? lowX : highX),
                Math.max(inverseY > 0 ? lowY : highY, inverseZ > 0 ? lowZ : highZ));
        double exit = Math.min(
                Math.min(limit, inverseX > 0 ? highX : lowX),
                Math.min(inverseY > 0 ? highY : lowY, inverseZ > 0 ? highZ : lowZ));
        return entry <= exit * (1 + 1e-12) ? entry : Double.POSITIVE_INFINITY;
    }
}
