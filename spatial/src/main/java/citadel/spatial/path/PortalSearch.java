package citadel.spatial.path;

import citadel.spatial.mesh.MeshPoint;
import citadel.spatial.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * A* over portals. Where Detour measures between edge midpoints, each crossing here carries its funnel and so its true
 * length. It has no node limit. Scratch space for one thread; it keeps no reference to a map.
 */
final class PortalSearch {
    /** Trusting the estimate a little more than it deserves saves most of the search, for a little length. */
    private static final float WEIGHT = 1.03f;

    private static final int ARRIVED = -1;
    private static final int CLOSED = -1;

    private final FunnelTree tree = new FunnelTree();
    private final Frontier frontier = new Frontier();
    private final GoalEstimate estimate = new GoalEstimate();
    /** Per half-edge: the search that last saw it, its best crossing or {@link #CLOSED}, and that one's priority. */
    private int[] seen = new int[0];

    private int generation;

    /** Fills the corridor, and returns false if there is no route. */
    boolean find(PolygonMesh mesh, Landmarks landmarks, MeshPoint start, MeshPoint goal, Corridor corridor) {
        corridor.reset(0);
        if (start.polygon == goal.polygon) {
            return true;
        }
        reset(mesh);
        estimate.aim(mesh, landmarks, goal);
        int root = tree.addRoot((float) start.x, (float) start.z, FunnelTree.NONE);
        int first = mesh.firstEdge(start.polygon);
        expand(mesh, landmarks, Frontier.NONE, first, first, root, root);
        while (!frontier.isEmpty()) {
            int crossing = frontier.poll();
            int edge = frontier.edge(crossing);
            if (edge == ARRIVED) {
                trace(frontier.previous(crossing), corridor);
                return true;
            }
            if (seen[3 * edge + 1] != crossing) {
                continue;
            }
            close(edge);
            close(mesh.twin(edge));
            int left = frontier.left(crossing);
            int right = frontier.right(crossing);
            if (mesh.polygon(edge) == goal.polygon) {
                int end = tree.addBeyond(left, right, (float) goal.x, (float) goal.z, FunnelTree.NONE);
                frontier.add(ARRIVED, end, end, crossing, tree.distance(end));
            } else {
                expand(mesh, landmarks, crossing, mesh.next(edge), edge, left, right);
            }
        }
        return false;
    }

    private void reset(PolygonMesh mesh) {
        tree.clear();
        frontier.clear();
        if (seen.length < 3 * mesh.edgeCount()) {
            seen = new int[3 * mesh.edgeCount()];
        }
        if (++generation == Integer.MAX_VALUE) {
            Arrays.fill(seen, 0);
            generation = 1;
        }
    }

    private void close(int edge) {
        seen[3 * edge] = generation;
        seen[3 * edge + 1] = CLOSED;
    }

    /** Queues the portals among a polygon's edges from {@code first} up to {@code stop}. */
    private void expand(PolygonMesh mesh, Landmarks landmarks, int crossing, int first, int stop, int left, int right) {
        boolean atStart = crossing == Frontier.NONE;
        int from = atStart ? FunnelTree.NONE : right;
        int edge = first;
        do {
            int next = mesh.next(edge);
            int twin = mesh.twin(edge);
            int to = FunnelTree.NONE;
            if (twin != PolygonMesh.WALL && (seen[3 * twin] != generation || seen[3 * twin + 1] != CLOSED)) {
                if (from == FunnelTree.NONE) {
                    from = reach(mesh, landmarks, left, right, mesh.start(edge));
                }
                to = next == stop && !atStart ? left : reach(mesh, landmarks, left, right, mesh.start(next));
                offer(twin, to, from, crossing);
            }
            from = to;
            edge = next;
        } while (edge != stop);
    }

    private int reach(PolygonMesh mesh, Landmarks landmarks, int left, int right, int vertex) {
        float x = mesh.x(vertex);
        float z = mesh.z(vertex);
        int node = tree.addBeyond(left, right, x, z, vertex);
        tree.setEstimate(node, estimate.from(landmarks, vertex, x, z));
        return node;
    }

    private void offer(int edge, int left, int right, int previous) {
        float priority = priority(left, right);
        if (seen[3 * edge] != generation || priority < Float.intBitsToFloat(seen[3 * edge + 2])) {
            seen[3 * edge] = generation;
            seen[3 * edge + 1] = frontier.add(edge, left, right, previous, priority);
            seen[3 * edge + 2] = Float.floatToRawIntBits(priority);
        }
    }

    /**
     * The best total through any point of a portal. The distances to its two ends place a virtual source before it, the
     * estimates place a virtual goal behind it, and the best point is where the line between those crosses.
     */
    private float priority(int left, int right) {
        float atEnds = Math.min(
                tree.distance(left) + WEIGHT * tree.estimate(left),
                tree.distance(right) + WEIGHT * tree.estimate(right));
        double dx = tree.x(left) - tree.x(right);
        double dz = tree.z(left) - tree.z(right);
        double widthSquared = dx * dx + dz * dz;
        double base = Math.min(tree.distance(tree.parent(left)), tree.distance(tree.parent(right)));
        double toLeft = tree.distance(left) - base;
        double toRight = tree.distance(right) - base;
        double fromLeft = tree.estimate(left);
        double fromRight = tree.estimate(right);
        // Positions along the portal from its right end, and offsets from it, all times its width.
        double sourceAlong = (toRight * toRight - toLeft * toLeft + widthSquared) / 2;
        double goalAlong = (fromRight * fromRight - fromLeft * fromLeft + widthSquared) / 2;
        if (Math.max(sourceAlong, goalAlong) <= 0 || Math.min(sourceAlong, goalAlong) >= widthSquared) {
            return atEnds;
        }
        double sourceOff = Math.sqrt(Math.max(0, toRight * toRight * widthSquared - sourceAlong * sourceAlong));
        double goalOff = Math.sqrt(Math.max(0, fromRight * fromRight * widthSquared - goalAlong * goalAlong));
        double share = sourceOff / (sourceOff + goalOff);
        double run = goalAlong - sourceAlong;
        double crossing = sourceAlong + share * run;
        if (!(crossing > 0 && crossing < widthSquared)) {
            return atEnds;
        }
        double length = Math.sqrt((run * run + (sourceOff + goalOff) * (sourceOff + goalOff)) / widthSquared);
        return Math.min(atEnds, (float) (base + length * (share + WEIGHT * (1 - share))));
    }

    private void trace(int last, Corridor corridor) {
        int length = 0;
        for (int crossing = last; crossing != Frontier.NONE; crossing = frontier.previous(crossing)) {
            length++;
        }
        corridor.reset(length);
        for (int crossing = last; crossing != Frontier.NONE; crossing = frontier.previous(crossing)) {
            corridor.set(--length, frontier.edge(crossing));
        }
    }
}
