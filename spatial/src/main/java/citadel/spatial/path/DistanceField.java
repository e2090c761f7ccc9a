package citadel.spatial.path;

import citadel.spatial.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * Walking distances from a source to every vertex: Dijkstra's algorithm over portals, each crossing with its own funnel.
 * A crossing is followed if it is the best yet to either end of its portal. Scratch space for one thread.
 */
final class DistanceField {
    /** A crossing that gains less than this, in navigation units, is not worth following a second time. */
    private static final float LEAST_GAIN = 0.05f;

    private final PolygonMesh mesh;
    private final FunnelTree tree = new FunnelTree();
    private final Frontier frontier = new Frontier();
    /** Per half-edge, the least distances to its two ends by the crossings followed so far. */
    private final float[] followed;

    DistanceField(PolygonMesh mesh) {
        this.mesh = mesh;
        this.followed = new float[2 * mesh.edgeCount()];
    }

    /** Measures from the start of each source edge, of which an island may have one. Other islands get infinity. */
    float[] from(int[] sourceEdges) {
        float[] distances = new float[mesh.vertexCount()];
        Arrays.fill(distances, Float.POSITIVE_INFINITY);
        Arrays.fill(followed, Float.POSITIVE_INFINITY);
        for (int source : sourceEdges) {
            tree.clear();
            frontier.clear();
            int vertex = mesh.start(source);
            int root = tree.addRoot(mesh.x(vertex), mesh.z(vertex), vertex);
            distances[vertex] = 0;
            spread(source, source, root, root, distances);
            while (!frontier.isEmpty()) {
                follow(frontier.poll(), distances);
            }
        }
        return distances;
    }

    private void follow(int crossing, float[] distances) {
        int edge = frontier.portal(crossing);
        int left = frontier.left(crossing);
        int right = frontier.right(crossing);
        if (gains(edge, left, right)) {
            int twin = mesh.twin(edge);
            followed[2 * edge] = Math.min(followed[2 * edge], tree.distance(left));
            followed[2 * edge + 1] = Math.min(followed[2 * edge + 1], tree.distance(right));
            followed[2 * twin] = followed[2 * edge + 1];
            followed[2 * twin + 1] = followed[2 * edge];
            spread(mesh.next(edge), edge, left, right, distances);
        }
    }

    /** Crosses a polygon to its edges from {@code first} up to {@code stop}, which start at {@code right} and end at {@code left}. */
    private void spread(int first, int stop, int left, int right, float[] distances) {
        int from = right;
        int edge = first;
        do {
            int next = mesh.next(edge);
            int vertex = mesh.start(next);
            int to = next == stop ? left : tree.addBeyond(left, right, mesh.x(vertex), mesh.z(vertex), vertex);
            distances[vertex] = Math.min(distances[vertex], tree.distance(to));
            int twin = mesh.twin(edge);
            if (twin != PolygonMesh.WALL && gains(twin, to, from)) {
                frontier.add(twin, to, from, Frontier.NONE, tree.distance(to) + tree.distance(from));
            }
            from = to;
            edge = next;
        } while (edge != stop);
    }

    private boolean gains(int edge, int left, int right) {
        return tree.distance(left) < followed[2 * edge] - LEAST_GAIN
                || tree.distance(right) < followed[2 * edge + 1] - LEAST_GAIN;
    }
}
