package citadel.spatial.internal.tree;

import citadel.map.MapException;
import citadel.spatial.internal.store.ArrayReader;
import citadel.spatial.internal.store.ArrayWriter;

/**
 * The shape of a {@link BoxTree}: the items in leaf order, and where each node's range is cut. Finding it is nearly all
 * the work of building a tree, and it is small, so this is what is stored.
 */
public final class Partition {
    static final int LEAF_ITEMS = 2;

    final int[] items;
    /** For each range of more than {@link #LEAF_ITEMS}, depth first, where its second part starts. */
    final int[] cuts;

    Partition(int[] items, int[] cuts) {
        this.items = items;
        this.cuts = cuts;
    }

    /** Partitions {@code boxes}, six floats an item, and leaves them in another order. */
    public static Partition of(float[] boxes) {
        return new AreaHeuristic(boxes).partition();
    }

    /** Any partition that passes these checks gives a correct tree, so damaged bytes cannot lose an item. */
    public static Partition read(ArrayReader in) throws MapException {
        int[] items = in.ints();
        int[] cuts = in.ints();
        boolean[] seen = new boolean[items.length];
        for (int item : items) {
            ArrayReader.require(item >= 0 && item < items.length && !seen[item]);
            seen[item] = true;
        }
        ArrayReader.require(nextCut(cuts, 0, 0, items.length, 0) == cuts.length);
        return new Partition(items, cuts);
    }

    /** Returns the index of the first cut after this range's own, or -1 if they make no tree. */
    private static int nextCut(int[] cuts, int cut, int from, int to, int depth) {
        if (cut < 0 || to - from <= LEAF_ITEMS) {
            return cut;
        }
        if (cut == cuts.length || cuts[cut] <= from || cuts[cut] >= to || depth == BoxTree.MAX_DEPTH - 1) {
            return -1;
        }
        return nextCut(cuts, nextCut(cuts, cut + 1, from, cuts[cut], depth + 1), cuts[cut], to, depth + 1);
    }

    public int itemCount() {
        return items.length;
    }

    public void write(ArrayWriter out) {
        out.ints(items);
        out.ints(cuts);
    }
}
