package citadel.spatial.path;

import citadel.spatial.mesh.MeshPoint;
import citadel.spatial.mesh.PolygonMesh;

/**
 * Pulls a route tight, so that it turns only at walls. The funnel algorithm gives the shortest line within a corridor;
 * where that line catches on a vertex in open ground, the corridor is moved to the vertex's other side and pulled again.
 * Scratch space for one thread.
 */
final class TautPath {
    private final FunnelTree tree = new FunnelTree();
    private Corridor corridor = new Corridor();
    private Corridor spare = new Corridor();
    /** Tree nodes from the start to the goal. A corner's tag is twice its first portal's index, plus 1 on the right. */
    private int[] corners = new int[64];

    private int cornerCount;

    Corridor corridor() {
        return corridor;
    }

    void pull(PolygonMesh mesh, MeshPoint start, MeshPoint goal) {
        float length = funnel(mesh, start, goal);
        while (freeSnags(mesh)) {
            float before = length;
            length = funnel(mesh, start, goal);
            if (length >= before) {
                return;
            }
        }
    }

    /** The number of points, the start and the goal included. */
    int pointCount() {
        return cornerCount;
    }

    /** The index of the first portal that has this corner as an end. */
    int portal(int point) {
        return tree.tag(corners[point]) >> 1;
    }

    int vertex(PolygonMesh mesh, int point) {
        return end(mesh, portal(point), isOnRight(point));
    }

    private boolean isOnRight(int point) {
        return (tree.tag(corners[point]) & 1) != 0;
    }

    private int end(PolygonMesh mesh, int portal, boolean onRight) {
        int edge = corridor.edge(portal);
        return mesh.start(onRight ? mesh.twin(edge) : edge);
    }

    private float funnel(PolygonMesh mesh, MeshPoint start, MeshPoint goal) {
        tree.clear();
        int left = tree.addRoot((float) start.x, (float) start.z, FunnelTree.NONE);
        int right = left;
        int leftVertex = -1;
        int rightVertex = -1;
        for (int portal = 0; portal < corridor.length(); portal++) {
            int nextLeft = left;
            int vertex = end(mesh, portal, false);
            if (vertex != leftVertex) {
                nextLeft = tree.addBeyond(left, right, mesh.x(vertex), mesh.z(vertex), 2 * portal);
                leftVertex = vertex;
            }
            vertex = end(mesh, portal, true);
            if (vertex != rightVertex) {
                right = tree.addBeyond(left, right, mesh.x(vertex), mesh.z(vertex), 2 * portal + 1);
                rightVertex = vertex;
            }
            left = nextLeft;
        }
        int last = tree.addBeyond(left, right, (float) goal.x, (float) goal.z, 2 * corridor.length());
        cornerCount = 0;
        for (int node = last; node != FunnelTree.NONE; node = tree.parent(node)) {
            cornerCount++;
        }
        if (corners.length < cornerCount) {
            corners = new int[2 * cornerCount];
        }
        for (int node = last, i = cornerCount; node != FunnelTree.NONE; node = tree.parent(node)) {
            corners[--i] = node;
        }
        return tree.distance(last);
    }

    /** Moves the corridor past each corner that is not on a wall, and returns whether there was one. */
    private boolean freeSnags(PolygonMesh mesh) {
        spare.clear();
        int copied = 0;
        for (int point = 1; point < cornerCount - 1; point++) {
            int vertex = vertex(mesh, point);
            // A snag that shares a portal with the one before waits for the next round.
            if (mesh.isOnWall(vertex) || portal(point) < copied) {
                continue;
            }
            while (copied < portal(point)) {
                spare.cross(mesh, corridor.edge(copied++));
            }
            boolean onRight = isOnRight(point);
            while (copied < corridor.length() && end(mesh, copied, onRight) == vertex) {
                copied++;
            }
            goRound(mesh, mesh.twin(corridor.edge(portal(point))), mesh.polygon(corridor.edge(copied - 1)), onRight);
        }
        if (copied == 0) {
            return false;
        }
        while (copied < corridor.length()) {
            spare.cross(mesh, corridor.edge(copied++));
        }
        Corridor freed = spare;
        spare = corridor;
        corridor = freed;
        return true;
    }

    /** Turns away from the old exit, and circles the vertex the other way until the old route is met. */
    private void goRound(PolygonMesh mesh, int oldExit, int targetPolygon, boolean wasOnRight) {
        for (int edge = oldExit; mesh.polygon(edge) != targetPolygon; ) {
            edge = mesh.twin(wasOnRight ? mesh.previous(edge) : mesh.next(edge));
            spare.cross(mesh, edge);
        }
    }
}
