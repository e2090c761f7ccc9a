package citadel.spatial.internal.collision;

import citadel.map.TriangleMesh;
import citadel.map.Vec3;

/** Tests a ray against every triangle, by the method of Möller and Trumbore. */
public final class BruteForce {
    private BruteForce() {}

    /** The distance to the first hit, or infinity. */
    public static double raycast(TriangleMesh mesh, Vec3 origin, Vec3 displacement) {
        double first = Double.POSITIVE_INFINITY;
        double[] from = {origin.x(), origin.y(), origin.z()};
        double[] move = {displacement.x(), displacement.y(), displacement.z()};
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            if (isFarAside(mesh, triangle, from, move)) {
                continue;
            }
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

    /** Whether, seen along Y, all three corners are clearly on one side of the ray. It saves time on a large mesh. */
    private static boolean isFarAside(TriangleMesh mesh, int triangle, double[] from, double[] move) {
        int sides = 0;
        for (int corner = 0; corner < 3; corner++) {
            int at = 3 * mesh.indices()[3 * triangle + corner];
            double x = mesh.coordinates()[at] - from[0];
            double z = mesh.coordinates()[at + 2] - from[2];
            // A vertical ray is a point from above, and any line through that point will do.
            double side = move[0] == 0 && move[2] == 0 ? x : x * move[2] - z * move[0];
            double margin = 1e-6 * (Math.abs(x) + Math.abs(z)) * (1 + Math.abs(move[0]) + Math.abs(move[2]));
            sides += side > margin ? 1 : side < -margin ? -1 : 0;
        }
        return Math.abs(sides) == 3;
    }
}
