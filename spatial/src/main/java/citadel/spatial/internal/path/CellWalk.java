package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.PolygonMesh;

/** Measures exact walks within one cell. Scratch space for one thread. */
final class CellWalk {
    private final FunnelTree tree = new FunnelTree();
    private final Corridor corridor = new Corridor();
    private int left;
    private int right;

    /** Follows the one way from a point to a polygon of the same cell. */
    void walk(PolygonMesh mesh, GateCells cells, int polygon, float x, float z, int target) {
        corridor.clear();
        cells.connect(polygon, target, corridor);
        tree.clear();
        left = tree.addRoot(x, z, FunnelTree.NONE);
        right = left;
        for (int i = 0; i < corridor.length(); i++) {
            int nextLeft = tree.reach(mesh, left, right, left, mesh.start(corridor.edge(i)));
            right = tree.reach(mesh, left, right, right, mesh.end(corridor.edge(i)));
            left = nextLeft;
        }
    }

    /** The length of the last walk, to a point of its target. */
    float distanceTo(float x, float z) {
        return tree.distanceVia(tree.lastCorner(left, right, x, z), x, z);
    }
}
