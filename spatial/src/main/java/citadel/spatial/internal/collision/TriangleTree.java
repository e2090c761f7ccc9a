package citadel.spatial.internal.collision;

import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.internal.tree.BoxTree;
import citadel.spatial.internal.tree.Partition;

/**
 * A mesh in a tree with four children for each node, made by collapsing a binary tree (Wald, Benthin and Boulos, 2008).
 * A ray spends most of its time on cache misses, so nodes and {@link Quads} share one array, and leaves follow their
 * node directly. Immutable.
 *
 * <p>References are as in {@link BoxTree}, with offsets into {@link #data}.
 */
final class TriangleTree {
    static final int WIDTH = 4;
    /** A node has four floats for each of min x, max x, min y, max y, min z and max z, and then four references. */
    static final int REFERENCES = 6 * WIDTH;

    static final int NODE_FLOATS = REFERENCES + WIDTH;

    /** The nodes and quads. It is empty for an empty mesh. */
    final float[] data;

    TriangleTree(Quads quads, Partition partition) {
        data = new TreePacker(quads, new BoxTree(quads.boxes(), partition)).pack();
    }

    static TriangleTree of(TriangleMesh mesh) {
        Quads quads = new Quads(mesh);
        return new TriangleTree(quads, Partition.of(quads.boxes()));
    }

    /** Corner 0, 1 or 2 of the triangle whose corners start at an offset. */
    Vec3 corner(int triangleAt, int corner) {
        int at = triangleAt + 3 * corner;
        return new Vec3(data[at], data[at + 1], data[at + 2]);
    }

    /** Whether a triangle at or below a reference lies within the squared distance of a point. */
    boolean isWithin(int reference, Vec3 point, double limit) {
        int at = BoxTree.offset(reference);
        for (int i = 0; i < 2 * BoxTree.count(reference); i++) {
            int triangle = at + i / 2 * Quads.FLOATS + 3 * (i % 2);
            if (TriangleDistance.squared(point, corner(triangle, 0), corner(triangle, 1), corner(triangle, 2))
                    <= limit) {
                return true;
            }
        }
        for (int box = at; box < at + WIDTH && BoxTree.count(reference) == 0; box++) {
            double dx = Math.max(0, Math.max(data[box] - point.x(), point.x() - data[box + WIDTH]));
            double dy = Math.max(0, Math.max(data[box + 2 * WIDTH] - point.y(), point.y() - data[box + 3 * WIDTH]));
            double dz = Math.max(0, Math.max(data[box + 4 * WIDTH] - point.z(), point.z() - data[box + 5 * WIDTH]));
            if (dx * dx + dy * dy + dz * dz <= limit
                    && isWithin(Float.floatToRawIntBits(data[box + REFERENCES]), point, limit)) {
                return true;
            }
        }
        return false;
    }
}
