package citadel.spatial.internal.collision;

import static citadel.spatial.internal.collision.TriangleTree.NODE_FLOATS;
import static citadel.spatial.internal.collision.TriangleTree.REFERENCES;
import static citadel.spatial.internal.collision.TriangleTree.WIDTH;

import citadel.spatial.internal.tree.BoxTree;
import citadel.spatial.internal.tree.Boxes;
import java.util.Arrays;

/** Lays a binary tree out as the array of a {@link TriangleTree}. */
final class TreePacker {
    private final Quads quads;
    private final BoxTree binary;
    private final float[] nodes;
    /** For each level being written, the offsets of its children's boxes in the binary tree. */
    private final int[] boxes = new int[WIDTH * BoxTree.MAX_DEPTH];

    private float[] out = new float[0];
    /** The levels before this index in {@link #boxes} are stored together at the front, to take few memory pages. */
    private final int upperLevels;

    private int upperSize;
    private int size;

    TreePacker(Quads quads, BoxTree binary) {
        this.quads = quads;
        this.binary = binary;
        this.nodes = binary.nodes();
        this.upperLevels = WIDTH * (int) Math.round(Math.log(1 + quads.count() / 6.0) / Math.log(WIDTH));
    }

    float[] pack() {
        if (quads.count() > 0) {
            // One pass measures and one writes, because growing an array this large would double the peak memory.
            out = new float[measure(0, 0)];
            size = upperSize;
            upperSize = 0;
            write(0, 0);
        }
        return out;
    }

    private int measure(int binaryNode, int level) {
        int floats = NODE_FLOATS;
        upperSize += level < upperLevels ? NODE_FLOATS : 0;
        for (int i = level, limit = level + collapse(binaryNode, level); i < limit; i++) {
            int child = reference(boxes[i]);
            floats += BoxTree.count(child) > 0
                    ? Quads.FLOATS * BoxTree.count(child)
                    : measure(BoxTree.offset(child), level + WIDTH);
        }
        return floats;
    }

    private int write(int binaryNode, int level) {
        int node;
        if (level < upperLevels) {
            node = upperSize;
            upperSize += NODE_FLOATS;
        } else {
            node = size;
            size += NODE_FLOATS;
        }
        int count = collapse(binaryNode, level);
        for (int axis = 0; axis < 3; axis++) {
            // Unused children get an inside-out box, which is never hit.
            Arrays.fill(out, node + 2 * axis * WIDTH, node + (2 * axis + 1) * WIDTH, Float.POSITIVE_INFINITY);
            Arrays.fill(out, node + (2 * axis + 1) * WIDTH, node + (2 * axis + 2) * WIDTH, Float.NEGATIVE_INFINITY);
            for (int i = 0; i < count; i++) {
                out[node + 2 * axis * WIDTH + i] = nodes[boxes[level + i] + axis];
                out[node + (2 * axis + 1) * WIDTH + i] = nodes[boxes[level + i] + axis + 3];
            }
        }
        for (int i = 0; i < count; i++) {
            int child = reference(boxes[level + i]);
            out[node + REFERENCES + i] = Float.intBitsToFloat(size << 3 | BoxTree.count(child));
            for (int item = 0; item < BoxTree.count(child); item++, size += Quads.FLOATS) {
                quads.copy(binary.items()[BoxTree.offset(child) + item], out, size);
            }
        }
        for (int i = 0; i < count; i++) {
            int child = reference(boxes[level + i]);
            if (BoxTree.count(child) == 0) {
                out[node + REFERENCES + i] = Float.intBitsToFloat(write(BoxTree.offset(child), level + WIDTH) << 3);
            }
        }
        return node;
    }

    /** Opens the largest inner child until there are four, and returns how many there are. */
    private int collapse(int binaryNode, int level) {
        boxes[level] = binaryNode;
        boxes[level + 1] = binaryNode + BoxTree.SECOND_BOX;
        for (int count = 2; count < WIDTH; count++) {
            int largest = -1;
            for (int i = level; i < level + count; i++) {
                if (BoxTree.count(reference(boxes[i])) == 0
                        && (largest < 0 || Boxes.halfArea(nodes, boxes[i]) > Boxes.halfArea(nodes, boxes[largest]))) {
                    largest = i;
                }
            }
            if (largest < 0) {
                return count;
            }
            boxes[largest] = BoxTree.offset(reference(boxes[largest]));
            boxes[level + count] = boxes[largest] + BoxTree.SECOND_BOX;
        }
        return WIDTH;
    }

    private int reference(int box) {
        int side = box % BoxTree.NODE_FLOATS / BoxTree.SECOND_BOX;
        return Float.floatToRawIntBits(nodes[box - side * BoxTree.SECOND_BOX + BoxTree.REFERENCES + side]);
    }
}
