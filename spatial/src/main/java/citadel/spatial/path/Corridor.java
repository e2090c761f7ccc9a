package citadel.spatial.path;

import citadel.spatial.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * The portals that a route crosses, in order. Each is the half-edge of the polygon being entered, so it starts on the
 * walker's left. Scratch space for one thread.
 */
final class Corridor {
    private int[] edges = new int[256];
    private int length;

    int length() {
        return length;
    }

    int edge(int index) {
        return edges[index];
    }

    void clear() {
        length = 0;
    }

    /** Appends a crossing, or cancels the last one if this would only go back through it. */
    void cross(PolygonMesh mesh, int edge) {
        if (length > 0 && edges[length - 1] == mesh.twin(edge)) {
            length--;
        } else {
            add(edge);
        }
    }

    void add(int edge) {
        if (length == edges.length) {
            edges = Arrays.copyOf(edges, 2 * length);
        }
        edges[length++] = edge;
    }
}
