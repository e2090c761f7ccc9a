package citadel.spatial.internal.collision;

import citadel.spatial.collision.Shape;

/** A convex solid in the upright frame. Its gap to a shape is a convex function of where the shape is. */
interface ConvexSolid {
    /** Measures from the shape with its centre at a point. */
    void measure(Shape shape, double x, double y, double z, Gap gap);

    /** Like {@link #measure}, but the direction suits pushing out a shape that overlaps. */
    default void measureToLeave(Shape shape, double x, double y, double z, Gap gap) {
        measure(shape, x, y, z, gap);
    }
}
