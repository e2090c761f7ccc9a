package citadel.spatial.internal.bake;

import citadel.map.FloatList;
import citadel.spatial.internal.mesh.Heights;
import java.util.Arrays;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.Poly;

/** Fits a patch of {@link Heights} to one polygon's corners and to samples of its ground. Reused by one thread. */
final class HeightFit {
    /** The x, y and z of each point. The polygon's corners come first. */
    private final FloatList points = new FloatList();

    private int cornerCount;

    void begin(MeshData tile, Poly polygon) {
        points.clear();
        cornerCount = polygon.vertCount;
        for (int corner = 0; corner < cornerCount; corner++) {
            int at = 3 * polygon.verts[corner];
            points.add(tile.verts[at], tile.verts[at + 1], tile.verts[at + 2]);
        }
    }

    /** Adds a sample, which must lie within the polygon. */
    void add(float x, float y, float z) {
        points.add(x, y, z);
    }

    /** Gives the patch a grid if the ground does not fit in a slab of this thickness. */
    float[] finish(double thickness) {
        float[] patch = new float[Heights.PATCH_FLOATS];
        for (int axis = 0; axis < 3; axis++) {
            float min = points.get(axis);
            float max = min;
            for (int i = axis; i < (axis == 1 ? points.size() : 3 * cornerCount); i += 3) {
                min = Math.min(min, points.get(i));
                max = Math.max(max, points.get(i));
            }
            patch[axis] = min;
            patch[axis + 3] = max;
        }
        tilt(patch);
        float lowest = Float.POSITIVE_INFINITY;
        float highest = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < points.size(); i += 3) {
            lowest = Math.min(lowest, offset(patch, i));
            highest = Math.max(highest, offset(patch, i));
        }
        patch[6] = (lowest + highest) / 2;
        return highest - lowest <= thickness ? patch : withGrid(patch);
    }

    /** Sets the patch's gradients by Newell's method, which gives a normal even if the polygon is not flat. */
    private void tilt(float[] patch) {
        double normalX = 0;
        double normalY = 0;
        double normalZ = 0;
        for (int a = 0; a < 3 * cornerCount; a += 3) {
            int b = (a + 3) % (3 * cornerCount);
            double rise = (double) points.get(a + 1) - points.get(b + 1);
            double sumX = (double) points.get(a) + points.get(b) - 2 * patch[0];
            normalX += rise * ((double) points.get(a + 2) + points.get(b + 2) - 2 * patch[2]);
            normalY += ((double) points.get(a + 2) - points.get(b + 2)) * sumX;
            normalZ -= rise * sumX;
        }
        // The corners of a sliver can give any tilt, so a steep result is ignored. A grid then makes up for it.
        if (Math.abs(normalX) + Math.abs(normalZ) < 3 * Math.abs(normalY)) {
            patch[7] = (float) (-normalX / normalY);
            patch[8] = (float) (-normalZ / normalY);
        }
    }

    private float offset(float[] patch, int point) {
        return points.get(point + 1)
                - (patch[6]
                        + patch[7] * (points.get(point) - patch[0])
                        + patch[8] * (points.get(point + 2) - patch[2]));
    }

    /** Adds a grid to the patch. Each node takes the offset of the nearest point in the four squares around it. */
    private float[] withGrid(float[] patch) {
        int columns = Heights.gridLines(patch[3] - patch[0]);
        int nodes = columns * Heights.gridLines(patch[5] - patch[2]);
        float[] full = Arrays.copyOf(patch, patch.length + nodes);
        float[] nearest = new float[nodes];
        Arrays.fill(nearest, Float.POSITIVE_INFINITY);
        for (int i = 0; i < points.size(); i += 3) {
            float x = (points.get(i) - patch[0]) / Heights.SPACING;
            float z = (points.get(i + 2) - patch[2]) / Heights.SPACING;
            float offset = offset(patch, i);
            for (int corner = 0; corner < 4; corner++) {
                int column = (int) x + corner % 2;
                int row = (int) z + corner / 2;
                float squared = (x - column) * (x - column) + (z - row) * (z - row);
                if (squared < nearest[row * columns + column]) {
                    nearest[row * columns + column] = squared;
                    full[patch.length + row * columns + column] = offset;
                }
            }
        }
        spread(full, nearest, columns);
        return full;
    }

    /** A sliver can cross a square that holds no point, so nodes left empty take a neighbour's offset. */
    private static void spread(float[] full, float[] nearest, int columns) {
        for (int step = 1; step >= -1; step -= 2) {
            for (int node = step > 0 ? 0 : nearest.length - 1; node >= 0 && node < nearest.length; node += step) {
                int beside = (node - step) / columns == node / columns ? node - step : -1;
                for (int from : new int[] {beside, node - step * columns}) {
                    if (from >= 0 && from < nearest.length && nearest[from] + 2 < nearest[node]) {
                        nearest[node] = nearest[from] + 2;
                        full[Heights.PATCH_FLOATS + node] = full[Heights.PATCH_FLOATS + from];
                    }
                }
            }
        }
    }
}
