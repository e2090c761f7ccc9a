package citadel.spatial.internal.collision;

import citadel.map.TriangleMesh;
import citadel.map.Vec3;

/** Tests a ray against every triangle, by the method of Möller and Trumbore. */
public final class BruteForce {
    private BruteForce() {}

    /** The distance to the first hit, or infinity. */
    public static double raycast(TriangleMesh mesh, Vec3 origin, Vec3 displacement) {
        double first = Double.POSITIVE_INFINITY;
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            Vec3 a = mesh.corner(triangle, 0);
            Vec3 ab = mesh.corner(triangle, 1).minus(a);
            Vec3 ac = mesh.corner(triangle, 2).minus(a);
            Vec3 p = displacement.cross(ac);
            Vec3 q = origin.minus(a).cross(ab);
            double determinant = ab.dot(p);
            double u = origin.minus(a).dot(p) / determinant;
            double v = displacement.dot(q) / determinant;
            double t = ac.dot(q) / determinant;
            if (u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t <= 1) {
                first = Math.min(first, t * displacement.length());
            }
        }
        return first;
    }
}
