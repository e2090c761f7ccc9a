package citadel.spatial.internal.bake;

import citadel.spatial.internal.mesh.Planar;

/** How to divide one convex polygon so that each piece has one surface: a binary space partition in plan. */
public sealed interface Division {
    /** A piece that needs no further cut. The surface is 0 for none. */
    record Whole(int surface) implements Division {}

    record Cut(Line line, Division left, Division right) implements Division {}

    /** A line through (x, z), in the direction (dx, dz) of unit length. */
    record Line(double x, double z, double dx, double dz) {
        /** The distance of a point, negative if it is on the right. */
        double leftOf(double pointX, double pointZ) {
            return Planar.side(0, 0, dx, dz, pointX - x, pointZ - z);
        }
    }
}
