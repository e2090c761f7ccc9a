package citadel.spatial.internal.collision;

import citadel.map.Vec3;

/** The distance from a point to a triangle, which may be degenerate. */
final class TriangleDistance {
    private TriangleDistance() {}

    static double squared(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
        Vec3 normal = b.minus(a).cross(c.minus(a));
        if (isInside(point, a, b, normal) && isInside(point, b, c, normal) && isInside(point, c, a, normal)) {
            double height = point.minus(a).dot(normal);
            return height * height / normal.dot(normal);
        }
        return Math.min(toEdge(point, a, b), Math.min(toEdge(point, b, c), toEdge(point, c, a)));
    }

    private static boolean isInside(Vec3 point, Vec3 from, Vec3 to, Vec3 normal) {
        return to.minus(from).cross(point.minus(from)).dot(normal) > 0;
    }

    private static double toEdge(Vec3 point, Vec3 from, Vec3 to) {
        Vec3 edge = to.minus(from);
        Vec3 offset = point.minus(from);
        double along = offset.dot(edge);
        Vec3 gap = offset.minus(edge.times(along <= 0 ? 0 : Math.min(1, along / edge.dot(edge))));
        return gap.dot(gap);
    }
}
