package citadel.cook.frame;

import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;

/** Measures a mesh in one pass. No figure depends on winding or on where the origin is. Axes are numbered 0 to 2. */
final class MeshStatistics {
    private static final int SAMPLES = 1000;

    /** An outlier reaches this many times farther from the middle than two thirds of the triangles do. */
    private static final double FAR = 10;

    /** A far triangle whose area is more than this fraction of its distance squared is a wide floor, not an outlier. */
    private static final double THIN = 0.002;
    /** A unit normal's component below this counts as none. */
    private static final double SQUARE = 0.02;

    /** A weighted histogram of lengths, with eight buckets for each doubling. Not thread-safe. */
    static final class LengthHistogram {
        /** A positive float's exponent and first three mantissa bits are its step. */
        private static final int STEP_SHIFT = 20;

        private final double[] weights = new double[1 << (31 - STEP_SHIFT)];
        private double total;

        void add(double length, double weight) {
            weights[Float.floatToRawIntBits((float) length) >>> STEP_SHIFT] += weight;
            total += weight;
        }

        /** Returns 0 if nothing was added. */
        double median() {
            int step = 0;
            for (double below = weights[0]; below < total / 2; below += weights[step]) {
                step++;
            }
            return Float.intBitsToFloat(step << STEP_SHIFT);
        }
    }

    /** What is measured along one axis. */
    private static final class Axis {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        double facingArea;
        double facingMoment;
        double turnedWallArea;
        final LengthHistogram wallHeights = new LengthHistogram();
    }

    private final Axis[] axes = {new Axis(), new Axis(), new Axis()};
    private final LengthHistogram edgesByCount = new LengthHistogram();
    private final LengthHistogram edgesByArea = new LengthHistogram();
    private final double[] normal = new double[3];
    private double totalArea;

    MeshStatistics(TriangleMesh mesh) {
        if (mesh.triangleCount() == 0) {
            return;
        }
        BitSet outliers = outliers(mesh);
        int[] indices = mesh.indices();
        for (int t = 0; t < mesh.triangleCount(); t++) {
            if (!outliers.get(t)) {
                add(mesh.coordinates(), 3 * indices[3 * t], 3 * indices[3 * t + 1], 3 * indices[3 * t + 2]);
            }
        }
    }

    private void add(float[] p, int a, int b, int c) {
        double ux = (double) p[b] - p[a];
        double uy = (double) p[b + 1] - p[a + 1];
        double uz = (double) p[b + 2] - p[a + 2];
        double vx = (double) p[c] - p[a];
        double vy = (double) p[c + 1] - p[a + 1];
        double vz = (double) p[c + 2] - p[a + 2];
        normal[0] = Math.abs(uy * vz - uz * vy);
        normal[1] = Math.abs(uz * vx - ux * vz);
        normal[2] = Math.abs(ux * vy - uy * vx);
        // Twice the area, which serves as well: only shares of the total are used.
        double area = Math.sqrt(square(normal[0], normal[1], normal[2]));
        if (area == 0) {
            return;
        }
        totalArea += area;
        double shortest = Math.sqrt(
                Math.min(square(vx - ux, vy - uy, vz - uz), Math.min(square(ux, uy, uz), square(vx, vy, vz))));
        edgesByCount.add(shortest, 1);
        edgesByArea.add(shortest, area);
        int faces = normal[0] >= normal[1] && normal[0] >= normal[2] ? 0 : normal[1] >= normal[2] ? 1 : 2;
        axes[faces].facingArea += area;
        axes[faces].facingMoment += area * ((double) p[a + faces] + p[b + faces] + p[c + faces]) / 3;
        for (int i = 0; i < 3; i++) {
            Axis axis = axes[i];
            double low = Math.min(p[a + i], Math.min(p[b + i], p[c + i]));
            double high = Math.max(p[a + i], Math.max(p[b + i], p[c + i]));
            axis.min = Math.min(axis.min, low);
            axis.max = Math.max(axis.max, high);
            if (i > 0 && normal[i] < SQUARE * area) {
                axis.wallHeights.add(high - low, area);
                if (faces == 0 && normal[3 - i] > 5 * SQUARE * area) {
                    axis.turnedWallArea += area;
                }
            }
        }
    }

    private static double square(double x, double y, double z) {
        return x * x + y * y + z * z;
    }

    boolean isEmpty() {
        return totalArea == 0;
    }

    double extent(int axis) {
        return axes[axis].max - axes[axis].min;
    }

    /** The share of the area whose normal is nearer to this axis than to the others. */
    double facing(int axis) {
        return axes[axis].facingArea / totalArea;
    }

    /**
     * Where the area that faces this axis lies along it: 1 if all at the low end, 0 if balanced, -1 if all at the high
     * end.
     */
    double bottomHeaviness(int axis) {
        Axis along = axes[axis];
        if (along.facingArea == 0 || extent(axis) == 0) {
            return 0;
        }
        return 1 - 2 * (along.facingMoment / along.facingArea - along.min) / extent(axis);
    }

    /** The share of the area that is upright for this up axis, but an unwalkably steep slope for the other. */
    double turnedWalls(int up) {
        return axes[up].turnedWallArea / totalArea;
    }

    /** The median height of the upright triangles, by area, or 0 if there are none. */
    double wallHeight(int up) {
        return axes[up].wallHeights.median();
    }

    /** The median of each triangle's shortest edge. */
    double detailEdge() {
        return edgesByCount.median();
    }

    /** The median of the shortest edges, weighted by area, so that floors and walls decide it and props do not. */
    double bulkEdge() {
        return edgesByArea.median();
    }

    /** The few tiny or thin triangles that lie far from the rest of a level and would distort its measured size. */
    private static BitSet outliers(TriangleMesh mesh) {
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
