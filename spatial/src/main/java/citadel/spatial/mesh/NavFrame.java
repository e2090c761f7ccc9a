package citadel.spatial.mesh;

import citadel.map.UpAxis;
import citadel.map.Vec3;

/**
 * The one frame that navigation works in: Y up, with the origin beside the level, and scaled so that the agent's radius
 * is a little under 1. Precision and Recast's tolerances then suit every map, whatever its units and place.
 *
 * @param origin in map coordinates
 * @param unit the length of one navigation unit, in map units
 */
public record NavFrame(UpAxis up, Vec3 origin, double unit) {
    public double x(Vec3 point) {
        return (point.x() - origin.x()) / unit;
    }

    public double y(Vec3 point) {
        return (up == UpAxis.Y ? point.y() - origin.y() : point.z() - origin.z()) / unit;
    }

    public double z(Vec3 point) {
        return (up == UpAxis.Y ? point.z() - origin.z() : point.y() - origin.y()) / unit;
    }

    public Vec3 toNav(Vec3 point) {
        return new Vec3(x(point), y(point), z(point));
    }

    public Vec3 toMap(double x, double y, double z) {
        return new Vec3(
                origin.x() + x * unit,
                origin.y() + (up == UpAxis.Y ? y : z) * unit,
                origin.z() + (up == UpAxis.Y ? z : y) * unit);
    }
}
