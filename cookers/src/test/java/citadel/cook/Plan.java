package citadel.cook;

import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;

/** Brute-force questions about cooked triangles, as seen from above. */
public final class Plan {
    private Plan() {}

    /** How many triangles above y = 0 cover the point. Choose a point that is on no edge. */
    public static int capsOver(TriangleMesh mesh, double x, double z) {
        int caps = 0;
        for (int t = 0; t < mesh.triangleCount(); t++) {
            int turns = 0;
            for (int i = 0; i < 3; i++) {
                Vec3 a = mesh.corner(t, i);
                Vec3 b = mesh.corner(t, (i + 1) % 3);
                turns += (int) Math.signum((b.x() - a.x()) * (z - a.z()) - (b.z() - a.z()) * (x - a.x()));
            }
            caps += Math.abs(turns) == 3 && mesh.corner(t, 0).y() > 0 ? 1 : 0;
        }
        return caps;
    }

    /** The area of the level triangles above y = 0. */
    public static double capArea(TriangleMesh mesh) {
        double area = 0;
        for (int t = 0; t < mesh.triangleCount(); t++) {
            area += mesh.corner(t, 0).y() > 0 ? Math.abs(normal(mesh, t).y()) / 2 : 0;
        }
        return area;
    }

    /** The area of the upright triangles. */
    public static double wallArea(TriangleMesh mesh) {
        double area = 0;
        for (int t = 0; t < mesh.triangleCount(); t++) {
            area += Math.hypot(normal(mesh, t).x(), normal(mesh, t).z()) / 2;
        }
        return area;
    }

    /** By the divergence theorem, so it is right only if the solids are closed and face outward. */
    public static double volume(TriangleMesh mesh) {
        Vec3 apex = new Vec3(-3, -5, -7);
        double volume = 0;
        for (int t = 0; t < mesh.triangleCount(); t++) {
            volume += mesh.corner(t, 0).minus(apex).dot(normal(mesh, t)) / 6;
        }
        return volume;
    }

    /** Left, top, right and bottom of all collision. */
    public static double[] box(GameMap map) {
        Vec3 min = map.collision().bounds().min();
        Vec3 max = map.collision().bounds().max();
        return new double[] {min.x(), min.z(), max.x(), max.z()};
    }

    public static Vec3 normal(TriangleMesh mesh, int triangle) {
        Vec3 a = mesh.corner(triangle, 0);
        return mesh.corner(triangle, 1).minus(a).cross(mesh.corner(triangle, 2).minus(a));
    }
}
