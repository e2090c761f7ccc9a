package citadel.cook.frame;

import citadel.map.TriangleMesh;
import java.util.BitSet;

/** Measures a mesh in one pass. No figure depends on winding or on where the origin is. Axes are numbered 0 to 2. */
final class MeshStatistics {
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
        BitSet outliers = Outliers.find(mesh);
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
}
