package citadel.cook.frame;

import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;

/** Finds the few tiny or thin triangles that lie far from the rest of a level and would distort its measured size. */
final class Outliers {
    private static final int SAMPLES = 1000;

    /** An outlier reaches this many times farther from the middle than two thirds of the triangles do. */
    private static final double FAR = 10;

    /** A far triangle whose area is more than this fraction of its distance squared is a wide floor, not an outlier. */
    private static final double THIN = 0.002;

    private Outliers() {}

    static BitSet find(TriangleMesh mesh) {
        int count = mesh.triangleCount();
        Vec3 middle = new Vec3(
                quantile(count, 0.5, t -> mesh.corner(t, t % 3).x()),
                quantile(count, 0.5, t -> mesh.corner(t, t % 3).y()),
                quantile(count, 0.5, t -> mesh.corner(t, t % 3).z()));
        double limit = FAR * quantile(count, 2.0 / 3, t -> reach(mesh, t, middle));
        Vec3 size = mesh.bounds().size();
        BitSet outliers = new BitSet();
        if (size.length() <= limit) {
            return outliers;
        }
        for (int t = 0; t < count; t++) {
            double reach = reach(mesh, t, middle);
            if (reach > limit) {
                Vec3 a = mesh.corner(t, 0);
                Vec3 normal = mesh.corner(t, 1).minus(a).cross(mesh.corner(t, 2).minus(a));
                outliers.set(t, isSpike(mesh, t, middle, limit) || normal.length() / 2 < THIN * reach * reach);
            }
        }
        // If there are many, they are the level itself, around a finely modelled prop.
        return outliers.cardinality() <= Math.max(24, count / 100) ? outliers : new BitSet();
    }

    /** Whether one corner alone has been dragged away. */
    private static boolean isSpike(TriangleMesh mesh, int triangle, Vec3 middle, double limit) {
        int farCorners = 0;
        for (int corner = 0; corner < 3; corner++) {
            farCorners += mesh.corner(triangle, corner).distanceTo(middle) > limit ? 1 : 0;
        }
        return farCorners == 1;
    }

    private static double reach(TriangleMesh mesh, int triangle, Vec3 middle) {
        double reach = 0;
        for (int corner = 0; corner < 3; corner++) {
            reach = Math.max(reach, mesh.corner(triangle, corner).distanceTo(middle));
        }
        return reach;
    }

    private static double quantile(int count, double share, IntToDoubleFunction ofTriangle) {
        double[] values = new double[Math.min(count, SAMPLES)];
        Arrays.setAll(values, i -> ofTriangle.applyAsDouble((int) ((long) i * count / values.length)));
        Arrays.sort(values);
        return values[(int) (share * (values.length - 1))];
    }
}
