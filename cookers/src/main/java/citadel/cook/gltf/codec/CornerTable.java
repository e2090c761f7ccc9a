package citadel.cook.gltf.codec;

import java.util.Arrays;
import java.util.BitSet;

/**
 * How triangles join. Triangle t has the corners 3t to 3t + 2. Two corners are opposite if they face the same edge from
 * its two sides, and a vertex is a fan of corners that such edges connect.
 */
final class CornerTable {
    static final int NONE = -1;

    private final int[] opposites;
    private final int[] vertices;
    private final BitSet boundary = new BitSet();
    private int vertexCount;

    /** Opposites must come in pairs. Then every walk around a vertex ends, whatever else is wrong with the file. */
    CornerTable(int[] opposites) {
        this.opposites = opposites;
        vertices = new int[opposites.length];
        Arrays.fill(vertices, NONE);
        for (int start = 0; start < vertices.length; start++) {
            if (vertices[start] != NONE) {
                continue;
            }
            int corner = start;
            do {
                vertices[corner] = vertexCount;
                corner = swingRight(corner);
            } while (corner != NONE && corner != start);
            if (corner == NONE) {
                boundary.set(vertexCount);
                for (corner = swingLeft(start); corner != NONE; corner = swingLeft(corner)) {
                    vertices[corner] = vertexCount;
                }
            }
            vertexCount++;
        }
    }

    static int next(int corner) {
        return corner == NONE ? NONE : corner % 3 == 2 ? corner - 2 : corner + 1;
    }

    static int previous(int corner) {
        return corner == NONE ? NONE : corner % 3 == 0 ? corner + 2 : corner - 1;
    }

    /** The same triangles, parted at the edges that the given corners face. Both corners of an edge must be given. */
    CornerTable cut(BitSet seams) {
        int[] parted = opposites.clone();
        seams.stream().forEach(corner -> parted[corner] = NONE);
        return new CornerTable(parted);
    }

    int cornerCount() {
        return opposites.length;
    }

    int vertexCount() {
        return vertexCount;
    }

    int vertex(int corner) {
        return vertices[corner];
    }

    /** Whether the fan of the corner's vertex is open. */
    boolean isOnBoundary(int corner) {
        return boundary.get(vertices[corner]);
    }

    int opposite(int corner) {
        return opposites[corner];
    }

    /** The far corner of the triangle to the right. */
    int right(int corner) {
        return opposites[next(corner)];
    }

    int left(int corner) {
        return opposites[previous(corner)];
    }

    /** The neighbouring corner of the same vertex. */
    int swingRight(int corner) {
        return previous(left(corner));
    }

    int swingLeft(int corner) {
        return next(right(corner));
    }
}
