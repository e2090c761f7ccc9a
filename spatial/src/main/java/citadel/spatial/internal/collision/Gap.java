package citadel.spatial.internal.collision;

/** The latest measurement between a shape and a convex solid, in the {@linkplain citadel.map.UpAxis#upright upright frame}. */
final class Gap {
    /** The distance, which is below 0 in an overlap. For a box it may be too low, but is 0 exactly at a touch. */
    double size;
    // The unit direction in which moving the shape widens the gap fastest.
    double x;
    double y;
    double z;
    /** How far above the shape's centre the nearest point of a capsule's axis lies. */
    double along;

    void set(double size, double x, double y, double z) {
        this.size = size;
        this.x = x;
        this.y = y;
        this.z = z;
    }
}
