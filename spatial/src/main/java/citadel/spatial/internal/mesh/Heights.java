package citadel.spatial.internal.mesh;

import citadel.map.FloatList;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.spatial.internal.store.ArrayReader;
import citadel.spatial.internal.store.ArrayWriter;
import java.util.Arrays;

/**
 * The ground within each polygon: its box, a plane, and where that fits badly, a grid of offsets from the plane.
 * Recast's detail triangles are not used, since on narrow polygons they can sag a metre below a ramp. Immutable.
 */
public final class Heights {
    /** The box (min x, y, z, max x, y, z), then the plane's height at the box's least corner and its two gradients. */
    public static final int PATCH_FLOATS = 9;
    /** In navigation units: the spacing of the grids, which is about the agent's width. */
    public static final float SPACING = 1;

    private final float[] patches;
    private final int[] firstOffsets;
    private final float[] offsets;
    /** One bit for each polygon that has a grid. Every leg of a path checks this, and a bit set stays in the cache. */
    private final long[] uneven;

    private Heights(float[] patches, int[] firstOffsets, float[] offsets) {
        this.patches = patches;
        this.firstOffsets = firstOffsets;
        this.offsets = offsets;
        this.uneven = new long[firstOffsets.length / Long.SIZE + 1];
        for (int polygon = 0; polygon + 1 < firstOffsets.length; polygon++) {
            uneven[polygon >> 6] |= firstOffsets[polygon] == firstOffsets[polygon + 1] ? 0 : 1L << polygon;
        }
    }

    /** Collects patches in the order of their polygons. */
    public static final class Builder {
        private final FloatList patches = new FloatList();
        private final IntList firstOffsets = new IntList();
        private final FloatList offsets = new FloatList();

        /** Takes {@link #PATCH_FLOATS} numbers, followed by a grid over the box, row by row, if the polygon has one. */
        public void add(float[] patch) {
            firstOffsets.add(offsets.size());
            for (int i = 0; i < patch.length; i++) {
                (i < PATCH_FLOATS ? patches : offsets).add(patch[i]);
            }
        }

        public Heights build() {
            firstOffsets.add(offsets.size());
            return new Heights(patches.toArray(), firstOffsets.toArray(), offsets.toArray());
        }
    }

    /** How many grid lines cover a length. */
    public static int gridLines(float length) {
        return (int) (length / SPACING) + 2;
    }

    public static Heights read(ArrayReader in, PolygonMesh mesh) throws MapException {
        Heights heights = new Heights(in.floats(), in.ints(), in.floats());
        ArrayReader.require(heights.patches.length == (long) PATCH_FLOATS * mesh.polygonCount()
                && heights.firstOffsets.length == mesh.polygonCount() + 1);
        ArrayReader.requireOffsets(heights.firstOffsets, 0, heights.offsets.length);
        for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
            float width = heights.max(polygon, 0) - heights.min(polygon, 0);
            float depth = heights.max(polygon, 2) - heights.min(polygon, 2);
            int size = heights.firstOffsets[polygon + 1] - heights.firstOffsets[polygon];
            ArrayReader.require(width >= 0 && depth >= 0 && width + depth < Float.MAX_VALUE);
            ArrayReader.require(size == 0 || size == (long) gridLines(width) * gridLines(depth));
        }
        return heights;
    }

    public void write(ArrayWriter out) {
        out.floats(patches);
        out.ints(firstOffsets);
        out.floats(offsets);
    }

    public float min(int polygon, int axis) {
        return patches[PATCH_FLOATS * polygon + axis];
    }

    public float max(int polygon, int axis) {
        return patches[PATCH_FLOATS * polygon + 3 + axis];
    }

    /** Six floats for each polygon, in a new array. */
    public float[] boxes() {
        float[] boxes = Arrays.copyOf(patches, patches.length / PATCH_FLOATS * 6);
        for (int polygon = 0; polygon < boxes.length / 6; polygon++) {
            System.arraycopy(patches, PATCH_FLOATS * polygon, boxes, 6 * polygon, 6);
        }
        return boxes;
    }

    /** Whether the ground is more than a quarter of the agent's height from flat, so that its corners do not describe it. */
    public boolean isUneven(int polygon) {
        return (uneven[polygon >> 6] & (1L << polygon)) != 0;
    }

    /** The height at a point of the polygon. */
    public double at(int polygon, double x, double z) {
        int at = PATCH_FLOATS * polygon;
        float width = patches[at + 3] - patches[at];
        float dx = Math.max(0, Math.min(width, (float) (x - patches[at])));
        float dz = Math.max(0, Math.min(patches[at + 5] - patches[at + 2], (float) (z - patches[at + 2])));
        double height = patches[at + 6] + patches[at + 7] * dx + patches[at + 8] * dz;
        if (isUneven(polygon)) {
            int columns = gridLines(width);
            int column = (int) (dx / SPACING);
            int row = (int) (dz / SPACING);
            int node = firstOffsets[polygon] + row * columns + column;
            double across = dx / SPACING - column;
            height += Planar.lerp(
                    Planar.lerp(offsets[node], offsets[node + 1], across),
                    Planar.lerp(offsets[node + columns], offsets[node + columns + 1], across),
                    dz / SPACING - row);
        }
        return Math.max(patches[at + 1], Math.min(patches[at + 4], height));
    }
}
