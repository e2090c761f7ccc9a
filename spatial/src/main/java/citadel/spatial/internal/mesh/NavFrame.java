package citadel.spatial.internal.mesh;

import citadel.map.UpAxis;
import citadel.map.Vec3;

/**
 * The one frame that navigation works in: Y up, with the origin beside the level, and scaled so that the agent's radius
 * is about 1. Precision and Recast's tolerances then suit every map, whatever its units and place.
 */
public final class NavFrame {
    private final UpAxis up;
    private final Vec3 origin;
    private final double unit;
    /** A power of ten. Results are rounded to its inverse, which is finer than the mesh, so 0 is never -3e-18. */
    private final double decimals;

    /** The origin is in map coordinates, and {@code unit} is one navigation unit in map units. */
    public NavFrame(UpAxis up, Vec3 origin, double unit) {
        this.up = up;
        this.origin = origin;
        this.unit = unit;
        this.decimals = StrictMath.pow(10, Math.ceil(StrictMath.log10(1e4 / unit)));
    }

    public UpAxis up() {
        return up;
    }

    public Vec3 origin() {
        return origin;
    }

    public double unit() {
        return unit;
    }

    public double x(Vec3 point) {
        return (point.x() - origin.x()) / unit;
    }

    public double y(Vec3 point) {
        return (up.heightOf(point) - up.heightOf(origin)) / unit;
    }

    public double z(Vec3 point) {
        return (up.depthOf(point) - up.depthOf(origin)) / unit;
    }

    public Vec3 toNav(Vec3 point) {
        return new Vec3(x(point), y(point), z(point));
    }

    public Vec3 toMap(double x, double y, double z) {
        return new Vec3(
                rounded(origin.x() + x * unit),
                rounded(origin.y() + (up == UpAxis.Y ? y : z) * unit),
                rounded(origin.z() + (up == UpAxis.Y ? z : y) * unit));
    }

    private double rounded(double coordinate) {
        // Adding 0 turns -0 into 0.
        return Math.rint(coordinate * decimals) / decimals + 0.0;
    }
}
