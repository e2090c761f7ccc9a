package citadel.spatial.internal.tree;

/** Boxes within float arrays: min x, y, z, then max x, y, z, from an offset. */
public final class Boxes {
    private Boxes() {}

    /** Half the box's surface area. The chance that a ray meets the box is proportional to it. */
    public static double halfArea(float[] boxes, int box) {
        double x = (double) boxes[box + 3] - boxes[box];
        double y = (double) boxes[box + 4] - boxes[box + 1];
        double z = (double) boxes[box + 5] - boxes[box + 2];
        return x * y + y * z + z * x;
    }

    static void clear(float[] target, int box) {
        for (int axis = 0; axis < 3; axis++) {
            target[box + axis] = Float.POSITIVE_INFINITY;
            target[box + axis + 3] = Float.NEGATIVE_INFINITY;
        }
    }

    static void grow(float[] target, int box, float[] source, int other) {
        for (int axis = 0; axis < 3; axis++) {
            target[box + axis] = Math.min(target[box + axis], source[other + axis]);
            target[box + axis + 3] = Math.max(target[box + axis + 3], source[other + axis + 3]);
        }
    }
}
