package citadel.spatial.internal.tree;

import citadel.map.Bounds;
import citadel.map.FloatList;
import citadel.map.Vec3;
import java.util.List;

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
    /** No path from the root is longer, so a traversal's stack needs no more entries. */
    public static final int MAX_DEPTH = 96;

    private final float[] nodes;
    private final int[] items;

    /** Fits boxes, six floats an item, to a partition of the same items. */
    public BoxTree(float[] boxes, Partition partition) {
        items = partition.items;
        nodes = new float[NODE_FLOATS * Math.max(partition.cuts.length, Math.min(1, items.length))];
        if (partition.cuts.length > 0) {
            fitNode(boxes, partition.cuts, 0, 0, items.length);
        } else if (items.length > 0) {
            // The root is always a node, so a lone item is both its children.
            fitChild(boxes, partition.cuts, 0, 0, 1, 0, 1);
            fitChild(boxes, partition.cuts, 0, 1, 1, items.length - 1, items.length);
        }
    }

    /** A tree of these boxes, each rounded outwards. */
    public static BoxTree of(List<Bounds> items) {
        FloatList boxes = new FloatList();
        for (Bounds box : items) {
            Vec3 min = box.min();
            Vec3 max = box.max();
            boxes.add(Math.nextDown((float) min.x()), Math.nextDown((float) min.y()), Math.nextDown((float) min.z()));
            boxes.add(Math.nextUp((float) max.x()), Math.nextUp((float) max.y()), Math.nextUp((float) max.z()));
        }
        return new BoxTree(boxes.toArray(), Partition.of(boxes.toArray()));
    }

    /** Node i makes cut i. Both this and {@link #fitChild} return the first node that they did not use. */
    private int fitNode(float[] boxes, int[] cuts, int node, int from, int to) {
        int next = fitChild(boxes, cuts, node, 0, node + 1, from, cuts[node]);
        return fitChild(boxes, cuts, node, 1, next, cuts[node], to);
    }

    private int fitChild(float[] boxes, int[] cuts, int parent, int side, int node, int from, int to) {
        int box = NODE_FLOATS * parent + side * SECOND_BOX;
        int reference = NODE_FLOATS * parent + REFERENCES + side;
        Boxes.clear(nodes, box);
        if (to - from <= Partition.LEAF_ITEMS) {
            for (int i = from; i < to; i++) {
                Boxes.grow(nodes, box, boxes, 6 * items[i]);
            }
            nodes[reference] = Float.intBitsToFloat(from << 3 | (to - from));
            return node;
        }
        int next = fitNode(boxes, cuts, node, from, to);
        Boxes.grow(nodes, box, nodes, NODE_FLOATS * node);
        Boxes.grow(nodes, box, nodes, NODE_FLOATS * node + SECOND_BOX);
        nodes[reference] = Float.intBitsToFloat((NODE_FLOATS * node) << 3);
        return next;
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
