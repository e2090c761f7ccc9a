package citadel.spatial.tree;

/**
 * An immutable binary tree of boxes in one array. A node holds the boxes of both its children, so a visit reads one
 * cache line. Leaves are runs of {@link #items()}.
 *
 * <p>A reference is {@code offset << 3 | count}: with a count of 0 a node's offset in {@link #nodes()}, otherwise a
 * leaf's offset in the items. Node 0 is the root.
 */
public final class BoxTree {
    /** Floats per node: two boxes (min x, y, z, max x, y, z), then the bits of two references. */
    public static final int NODE_FLOATS = 14;

    public static final int SECOND_BOX = 6;
    public static final int REFERENCES = 12;
    public static final int MAX_LEAF_ITEMS = 7;
    /** No path from the root is longer, so a traversal's stack needs no more entries. */
    public static final int MAX_DEPTH = 96;

    private final float[] nodes;
    private final int[] items;

    BoxTree(float[] nodes, int[] items) {
        this.nodes = nodes;
        this.items = items;
    }

    /** Builds a tree over {@code boxes}, six floats an item, which it reorders. */
    public static BoxTree build(float[] boxes) {
        return new BoxTreeBuilder(boxes).build();
    }

    /** Shared for speed: never write to it. Empty if there are no items. */
    public float[] nodes() {
        return nodes;
    }

    /** The items' original indices, in leaf order. Shared for speed: never write to it. */
    public int[] items() {
        return items;
    }

    public static int offset(int reference) {
        return reference >>> 3;
    }

    public static int count(int reference) {
        return reference & 7;
    }

    /** Receives the items that a search could not rule out. */
    public interface Visitor {
        /** Returns the squared distance that is still of interest; below 0 ends the search. */
        double visit(int item);
    }

    /** Visits every item whose leaf is within the squared distance of a point, nearer branches first. */
    public void search(double x, double y, double z, double limitSquared, Visitor visitor) {
        if (nodes.length > 0) {
            descend(0, x, y, z, limitSquared, visitor);
        }
    }

    private double descend(int reference, double x, double y, double z, double limit, Visitor visitor) {
        int at = offset(reference);
        if (count(reference) > 0) {
            for (int i = at; i < at + count(reference) && limit >= 0; i++) {
                limit = visitor.visit(items[i]);
            }
            return limit;
        }
        double first = distanceSquared(at, x, y, z);
        double second = distanceSquared(at + SECOND_BOX, x, y, z);
        int nearer = second < first ? 1 : 0;
        if (Math.min(first, second) <= limit) {
            limit = descend(Float.floatToRawIntBits(nodes[at + REFERENCES + nearer]), x, y, z, limit, visitor);
        }
        if (Math.max(first, second) <= limit) {
            limit = descend(Float.floatToRawIntBits(nodes[at + REFERENCES + 1 - nearer]), x, y, z, limit, visitor);
        }
        return limit;
    }

    private double distanceSquared(int box, double x, double y, double z) {
        double dx = Math.max(0, Math.max(nodes[box] - x, x - nodes[box + 3]));
        double dy = Math.max(0, Math.max(nodes[box + 1] - y, y - nodes[box + 4]));
        double dz = Math.max(0, Math.max(nodes[box + 2] - z, z - nodes[box + 5]));
        return dx * dx + dy * dy + dz * dz;
    }
}
