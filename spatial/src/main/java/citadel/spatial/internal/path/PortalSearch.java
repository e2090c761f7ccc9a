package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;

/**
 * A* over portals, in which each crossing has its own funnel and so its true length, as in Polyanya (Cui, Harabor and
 * Grastien, 2017). It is slow, and is used only to look for a shortcut on a short trip. It is scratch space for one
 * thread.
 */
final class PortalSearch {
    /** Bounds the time on a dense mesh. If the search gives up, the current route is kept. */
    private static final int MAX_CROSSINGS = 512;

    private static final int NONE = -1;

    private final FunnelTree tree = new FunnelTree();
    private final IntHeap heap = new IntHeap();
    /** Per crossing: the half-edge entered by, the nodes at its left and right ends, and the crossing before. */
    private final int[] crossings = new int[4 * MAX_CROSSINGS];

    private int count;
    private float goalX;
    private float goalZ;
    private float limit;

    /** Fills the corridor and returns true if it finds a route shorter than {@code limit}. */
    boolean improve(PolygonMesh mesh, MeshPoint start, MeshPoint goal, float limit, Corridor corridor) {
        this.limit = limit;
        goalX = (float) goal.x;
        goalZ = (float) goal.z;
        tree.clear();
        heap.clear();
        count = 0;
        int root = tree.addRoot((float) start.x, (float) start.z, FunnelTree.NONE);
        expand(mesh, start.polygon, NONE, root, root);
        int best = NONE;
        while (!heap.isEmpty() && heap.leastPriority() < this.limit) {
            int crossing = heap.poll();
            int polygon = mesh.polygon(crossings[4 * crossing]);
            int left = crossings[4 * crossing + 1];
            int right = crossings[4 * crossing + 2];
            if (polygon != goal.polygon) {
                expand(mesh, polygon, crossing, left, right);
                continue;
            }
            float length = tree.distanceVia(tree.lastCorner(left, right, goalX, goalZ), goalX, goalZ);
            if (length < this.limit) {
                this.limit = length;
                best = crossing;
            }
        }
        if (best == NONE) {
            return false;
        }
        corridor.clear();
        int held = 0;
        for (int crossing = best; crossing != NONE; crossing = crossings[4 * crossing + 3]) {
            corridor.hold(held++, crossings[4 * crossing]);
        }
        corridor.addHeld(held);
        return true;
    }

    private void expand(PolygonMesh mesh, int polygon, int crossing, int left, int right) {
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon) && count < MAX_CROSSINGS; edge++) {
            int twin = mesh.twin(edge);
            if (twin == PolygonMesh.WALL || (crossing != NONE && edge == crossings[4 * crossing])) {
                continue;
            }
            int newLeft = tree.reach(mesh, left, right, left, mesh.end(edge));
            int newRight = tree.reach(mesh, left, right, right, mesh.start(edge));
            float total = leastTotal(newLeft, newRight);
            if (total < limit && !hasCrossed(crossing, edge, twin)) {

                crossings[4 * count] = twin;
                crossings[4 * count + 1] = newLeft;
                crossings[4 * count + 2] = newRight;
                crossings[4 * count + 3] = crossing;
                heap.add(count++, total);
            }
        }
    }

    /** Going round a vertex in open ground costs nothing, so without this a route could circle one for ever. */
    private boolean hasCrossed(int last, int edge, int twin) {
        for (int crossing = last; crossing != NONE; crossing = crossings[4 * crossing + 3]) {
            if (crossings[4 * crossing] == edge || crossings[4 * crossing] == twin) {
                return true;
            }
        }
        return false;
    }

    /**
     * The length of the shortest way through the portal and straight on to the goal. A goal on this side of the portal
     * is mirrored to the other.
     */
    private float leastTotal(int left, int right) {
        float dx = tree.x(left) - tree.x(right);
        float dz = tree.z(left) - tree.z(right);
        double side = Planar.side(tree.x(right), tree.z(right), tree.x(left), tree.z(left), goalX, goalZ);
        float mirror = (float) (2 * Math.max(0, side) / (dx * dx + dz * dz));
        float x = goalX + mirror * dz;
        float z = goalZ - mirror * dx;
        return tree.distanceVia(tree.lastCorner(left, right, x, z), x, z);
    }
}
