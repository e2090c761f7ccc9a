package citadel.spatial.internal.tree;

import citadel.map.IntList;
import java.util.Arrays;

/** Finds a {@link Partition} by the binned surface area heuristic (Wald, 2007). */
final class AreaHeuristic {
    private static final int BINS = 16;
    /** A large range is estimated from about this many of its items. */
    private static final int SAMPLES = 256;
    /** Below this depth ranges are simply halved, which bounds the depth whatever the input. */
    private static final int HEURISTIC_DEPTH = BoxTree.MAX_DEPTH - 32;
    /** Ranges between these two sizes try three split keys. For other sizes, one key is nearly as good. */
    private static final int LEAST_CAREFUL = 16;

    private static final int MOST_CAREFUL = 1024;
    /** Separating walls from floors gets a discount, because the heuristic cannot see that it helps deeper down. */
    private static final double TOP_DISCOUNT = 0.9;

    /** The items' boxes, which are reordered along with them. */
    private final float[] boxes;

    private final int[] items;
    private final IntList cuts = new IntList();
    /** The best cut so far: items go first if their {@link #key} by these two numbers is below the limit. */
    private int bestFirst;

    private int bestSecond;
    private float bestLimit;
    private double bestCost;

    private final float[] binBoxes = new float[6 * BINS];
    private final int[] binCounts = new int[BINS];
    private final double[] costAbove = new double[BINS];
    private final float[] box = new float[6];

    AreaHeuristic(float[] boxes) {
        this.boxes = boxes;
        this.items = new int[boxes.length / 6];
        Arrays.setAll(items, i -> i);
    }

    Partition partition() {
        divide(0, items.length, 0);
        return new Partition(items, cuts.toArray());
    }

    private void divide(int from, int to, int depth) {
        if (to - from > Partition.LEAF_ITEMS) {
            int middle = depth < HEURISTIC_DEPTH ? split(from, to) : (from + to) >>> 1;
            cuts.add(middle);
            divide(from, middle, depth + 1);
            divide(middle, to, depth + 1);
        }
    }

    /** Sorts the range into two parts, and returns where the second starts. */
    private int split(int from, int to) {
        Boxes.clear(box, 0);
        for (int i = from; i < to; i += stride(from, to)) {
            Boxes.grow(box, 0, boxes, 6 * i);
        }
        int longest = 0;
        int shortest = 2;
        for (int axis = 0; axis < 3; axis++) {
            longest = length(axis) > length(longest) ? axis : longest;
            shortest = length(axis) < length(shortest) ? axis : shortest;
        }
        bestCost = Double.POSITIVE_INFINITY;
        tryKey(from, to, longest, longest + 3, 1);
        if (to - from >= LEAST_CAREFUL && to - from <= MOST_CAREFUL) {
            int other = 3 - longest - shortest;
            tryKey(from, to, other, other + 3, 1);
            tryKey(from, to, shortest + 3, shortest + 3, TOP_DISCOUNT);
        }
        int middle = from;
        for (int end = to - 1; middle <= end && bestCost < Double.POSITIVE_INFINITY; ) {
            if (key(middle, bestFirst, bestSecond) < bestLimit) {
                middle++;
            } else if (key(end, bestFirst, bestSecond) >= bestLimit) {
                end--;
            } else {
                swap(middle++, end--);
            }
        }
        return middle == from || middle == to ? (from + to) >>> 1 : middle;
    }

    /** The stride is odd, so that the samples do not line up with a regular pattern in the mesh. */
    private static int stride(int from, int to) {
        return ((to - from) / SAMPLES) | 1;
    }

    /** The mean of two of a box's six numbers: its centre on an axis, or its top. */
    private float key(int item, int first, int second) {
        return 0.5f * boxes[6 * item + first] + 0.5f * boxes[6 * item + second];
    }

    private float length(int axis) {
        return box[axis + 3] - box[axis];
    }

    private void tryKey(int from, int to, int first, int second, double discount) {
        int stride = stride(from, to);
        float least = Float.POSITIVE_INFINITY;
        float greatest = Float.NEGATIVE_INFINITY;
        for (int i = from; i < to; i += stride) {
            least = Math.min(least, key(i, first, second));
            greatest = Math.max(greatest, key(i, first, second));
        }
        int binCount = Math.min(BINS, to - from);
        float scale = binCount / (greatest - least);
        for (int bin = 0; bin < binCount; bin++) {
            binCounts[bin] = 0;
            Boxes.clear(binBoxes, 6 * bin);
        }
        for (int i = from; i < to; i += stride) {
            int bin = Math.min(binCount - 1, (int) ((key(i, first, second) - least) * scale));
            binCounts[bin]++;
            Boxes.grow(binBoxes, 6 * bin, boxes, 6 * i);
        }
        int bin = improvingBin(binCount, discount);
        if (bin > 0) {
            bestFirst = first;
            bestSecond = second;
            bestLimit = least + bin / scale;
        }
    }

    /** The first bin above the cheapest cut, or 0 if that does not beat {@link #bestCost}. */
    private int improvingBin(int binCount, double discount) {
        Boxes.clear(box, 0);
        int count = 0;
        for (int bin = binCount - 1; bin > 0; bin--) {
            Boxes.grow(box, 0, binBoxes, 6 * bin);
            count += binCounts[bin];
            costAbove[bin] = count * Boxes.halfArea(box, 0);
        }
        Boxes.clear(box, 0);
        count = 0;
        int best = 0;
        for (int bin = 1; bin < binCount; bin++) {
            Boxes.grow(box, 0, binBoxes, 6 * (bin - 1));
            count += binCounts[bin - 1];
            // An empty side has a cost of NaN, and so is never chosen.
            double cost = discount * (count * Boxes.halfArea(box, 0) + costAbove[bin]);
            if (cost < bestCost) {
                bestCost = cost;
                best = bin;
            }
        }
        return best;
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
}
