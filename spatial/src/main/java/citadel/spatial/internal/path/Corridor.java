package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * The portals that a route crosses, in order. Each is the half-edge of the polygon being entered, so it starts on the
 * walker's left. Scratch space for one thread.
 */
final class Corridor {
    private int[] edges = new int[256];
    private int[] held = new int[64];
    /** Per portal, x, y, z of its left end and then of its right, as of the last {@link #gather}. */
    private float[] ends = new float[0];

    private int length;

    int length() {
        return length;
    }

    int edge(int index) {
        return edges[index];
    }

    /**
     * Copies the portals' ends, and then adds the goal as a portal of no width. Doing this in a loop of its own lets
     * the cache misses overlap.
     */
    void gather(PolygonMesh mesh, MeshPoint goal) {
        if (ends.length < 6 * length + 6) {
            ends = new float[6 * edges.length + 6];
        }
        shrink(length, goal);
        for (int i = 0; i < length; i++) {
            int left = mesh.start(edges[i]);
            int right = mesh.end(edges[i]);
            ends[6 * i] = mesh.x(left);
            ends[6 * i + 1] = mesh.y(left);
            ends[6 * i + 2] = mesh.z(left);
            ends[6 * i + 3] = mesh.x(right);
            ends[6 * i + 4] = mesh.y(right);
            ends[6 * i + 5] = mesh.z(right);
        }
    }

    /**
     * Shrinks to a point each portal that the start or the goal lies on. Rounding could put that point on the wrong side,
     * and the funnel would then go round the portal's end.
     */
    void shrinkTouched(MeshPoint start, MeshPoint goal) {
        int first = 0;
        for (; first < length && touches(first, start); first++) {
            shrink(first, start);
        }
        for (int last = length - 1; last >= first && touches(last, goal); last--) {
            shrink(last, goal);
        }
    }

    private boolean touches(int portal, MeshPoint point) {
        int left = 2 * portal;

        double rounding = 1e-4 + Math.ulp((float) (Math.abs(point.x) + Math.abs(point.z)));
        return Planar.toSegmentSquared(x(left), z(left), x(left + 1), z(left + 1), point.x, point.z)
                <= rounding * rounding;
    }

    private void shrink(int portal, MeshPoint point) {
        for (int at = 6 * portal; at < 6 * portal + 6; at += 3) {
            ends[at] = (float) point.x;
            ends[at + 1] = (float) point.y;
            ends[at + 2] = (float) point.z;
        }
    }

    /** End 2i is the left end of portal i, and 2i + 1 its right. */
    float x(int end) {
        return ends[3 * end];
    }

    float y(int end) {
        return ends[3 * end + 1];
    }

    float z(int end) {
        return ends[3 * end + 2];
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

    /** Keeps a crossing that was found out of order, for {@link #addHeld}. */
    void hold(int index, int edge) {
        if (index == held.length) {
            held = Arrays.copyOf(held, 2 * index);
        }
        held[index] = edge;
    }

    /** Appends the held crossings, last first. */
    void addHeld(int count) {
        for (int i = count - 1; i >= 0; i--) {
            add(held[i]);
        }
    }

    void add(int edge) {
        if (length == edges.length) {
            edges = Arrays.copyOf(edges, 2 * length);
        }
        edges[length++] = edge;
    }
}
