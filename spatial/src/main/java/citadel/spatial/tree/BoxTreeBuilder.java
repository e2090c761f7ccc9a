package citadel.spatial.tree;

import java.util.Arrays;

/** Builds a {@link BoxTree} by the binned surface area heuristic (Wald, 2007). */
final class BoxTreeBuilder {
    private static final int BINS = 16;
    private static final int LEAF_ITEMS = 4;
    /** Below this depth ranges are simply halved, which bounds the depth whatever the input. */
    private static final int HEURISTIC_DEPTH = BoxTree.MAX_DEPTH - 32;

    private final float[] boxes;
    private final int[] items;
    private float[] nodes;
    private int used;

    private final float[] binBoxes = new float[6 * BINS];
    private final int[] binCounts = new int[BINS];
    private final double[] costAbove = new double[BINS];
    private final float[] sweep = new float[6];

    BoxTreeBuilder(float[] boxes) {
        this.boxes = boxes;
        this.items = new int[boxes.length / 6];
        this.nodes = new float[BoxTree.NODE_FLOATS * (items.length / 3 + 2)];
        Arrays.setAll(items, i -> i);
    }

    BoxTree build() {
        if (items.length == 1) {
            // The root is always a node, so a lone item is both its children.
            used = BoxTree.NODE_FLOATS;
            child(0, 0, 0, 1, 0);
            child(0, 1, 0, 1, 0);
        } else if (items.length > 1) {
            node(0, items.length, 0);
        }
        return new BoxTree(Arrays.copyOf(nodes, used), items);
    }

    private int node(int from, int to, int depth) {
        int at = used;
        used += BoxTree.NODE_FLOATS;
        if (used > nodes.length) {
            nodes = Arrays.copyOf(nodes, used + used / 4);
        }
        int middle = depth < HEURISTIC_DEPTH ? split(from, to) : from;
        if (middle == from || middle == to) {
            middle = (from + to) >>> 1;
        }
        child(at, 0, from, middle, depth + 1);
        child(at, 1, middle, to, depth + 1);
        return at;
    }

    private void child(int parent, int side, int from, int to, int depth) {
        int box = parent + side * BoxTree.SECOND_BOX;
        int reference;
        clear(nodes, box);
        if (to - from <= LEAF_ITEMS) {
            for (int i = from; i < to; i++) {
                grow(nodes, box, boxes, 6 * i);
            }
            reference = from << 3 | (to - from);
        } else {
            int at = node(from, to, depth);
            grow(nodes, box, nodes, at);
            grow(nodes, box, nodes, at + BoxTree.SECOND_BOX);
            reference = at << 3;
        }
        nodes[parent + BoxTree.REFERENCES + side] = Float.intBitsToFloat(reference);
    }

    /** Partitions the range at the cheapest plane across its longest axis, and returns where the second part starts. */
    private int split(int from, int to) {
        clear(sweep, 0);
        for (int i = from; i < to; i++) {
            for (int axis = 0; axis < 3; axis++) {
                float centre = centre(i, axis);
                sweep[axis] = Math.min(sweep[axis], centre);
                sweep[axis + 3] = Math.max(sweep[axis + 3], centre);
            }
        }
        int axis = sweep[3] - sweep[0] >= sweep[4] - sweep[1] ? 0 : 1;
        if (sweep[5] - sweep[2] > sweep[axis + 3] - sweep[axis]) {
            axis = 2;
        }
        float low = sweep[axis];
        float scale = BINS / (sweep[axis + 3] - low);

        Arrays.fill(binCounts, 0);
        for (int bin = 0; bin < BINS; bin++) {
            clear(binBoxes, 6 * bin);
        }
        for (int i = from; i < to; i++) {
            int bin = bin(i, axis, low, scale);
            binCounts[bin]++;
            grow(binBoxes, 6 * bin, boxes, 6 * i);
        }
        int firstAbove = cheapestPlane();

        int middle = from;
        for (int i = from; i < to; i++) {
            if (bin(i, axis, low, scale) < firstAbove) {
                swap(i, middle++);
            }
        }
        return middle;
    }

    private int cheapestPlane() {
        clear(sweep, 0);
        int count = 0;
        for (int bin = BINS - 1; bin > 0; bin--) {
            grow(sweep, 0, binBoxes, 6 * bin);
            count += binCounts[bin];
            costAbove[bin] = count * halfArea(sweep);
        }
        clear(sweep, 0);
        count = 0;
        int best = 0;
        double bestCost = Double.POSITIVE_INFINITY;
        for (int bin = 1; bin < BINS; bin++) {
            grow(sweep, 0, binBoxes, 6 * (bin - 1));
            count += binCounts[bin - 1];
            // An empty side has a cost of NaN, and so is never chosen.
            double cost = count * halfArea(sweep) + costAbove[bin];
            if (cost < bestCost) {
                bestCost = cost;
                best = bin;
            }
        }
        return best;
    }

    private float centre(int item, int axis) {
        return 0.5f * boxes[6 * item + axis] + 0.5f * boxes[6 * item + axis + 3];
    }

    private int bin(int item, int axis, float low, float scale) {
        return Math.min(BINS - 1, (int) ((centre(item, axis) - low) * scale));
    }

    private void swap(int a, int b) {
        int item = items[a];
        items[a] = items[b];
        items[b] = item;
        for (int i = 0; i < 6; i++) {
            float value = boxes[6 * a + i];
            boxes[6 * a + i] = boxes[6 * b + i];
            boxes[6 * b + i] = value;
        }
    }

    private static void clear(float[] target, int box) {
        for (int axis = 0; axis < 3; axis++) {
            target[box + axis] = Float.POSITIVE_INFINITY;
            target[box + axis + 3] = Float.NEGATIVE_INFINITY;
        }
    }

    private static void grow(float[] target, int box, float[] source, int other) {
        for (int axis = 0; axis < 3; axis++) {
            target[box + axis] = Math.min(target[box + axis], source[other + axis]);
            target[box + axis + 3] = Math.max(target[box + axis + 3], source[other + axis + 3]);
        }
    }

    private static double halfArea(float[] box) {
        double x = (double) box[3] - box[0];
        double y = (double) box[4] - box[1];
        double z = (double) box[5] - box[2];
        return x * y + y * z + z * x;
    }
}
