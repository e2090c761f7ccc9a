package citadel.spatial.path;

import citadel.spatial.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * Finds the portals that are the only way between two parts of an island (bridges; Tarjan, 1974). A search crosses one
 * only towards its goal, and so never enters a dead end. In depth-first order, what lies behind a bridge is one range of
 * polygons, or all but one range.
 */
final class DeadEnds {
    private final PolygonMesh mesh;
    private final int[] ranks;
    /** Per polygon: one past the last rank below it, and the edge that leads back up if that is a bridge. */
    private final int[] limits;

    private final int[] bridges;

    DeadEnds(PolygonMesh mesh) {
        this.mesh = mesh;
        int count = mesh.polygonCount();
        ranks = new int[count];
        limits = new int[count];
        bridges = new int[count];
        Arrays.fill(ranks, -1);
        int[] lowest = new int[count];
        int[] nextEdges = new int[count];
        int visited = 0;
        for (int root = 0; root < count; root++) {
            int polygon = ranks[root] < 0 ? root : -1;
            int entry = PolygonMesh.WALL;
            while (polygon >= 0) {
                if (ranks[polygon] < 0) {
                    ranks[polygon] = visited++;
                    lowest[polygon] = ranks[polygon];
                    nextEdges[polygon] = mesh.firstEdge(polygon);
                    bridges[polygon] = entry;
                }
                if (nextEdges[polygon] == mesh.edgeLimit(polygon)) {
                    limits[polygon] = visited;
                    polygon = climb(polygon, lowest);
                    continue;
                }
                int edge = nextEdges[polygon]++;
                entry = mesh.twin(edge);
                if (entry == PolygonMesh.WALL || edge == bridges[polygon]) {
                    continue;
                }
                if (ranks[mesh.polygon(entry)] < 0) {
                    polygon = mesh.polygon(entry);
                } else {
                    lowest[polygon] = Math.min(lowest[polygon], ranks[mesh.polygon(entry)]);
                }
            }
        }
    }

    /** Leaves a finished polygon for its parent, or for -1. Its way in is no bridge if something below reaches higher. */
    private int climb(int polygon, int[] lowest) {
        if (bridges[polygon] == PolygonMesh.WALL) {
            return -1;
        }
        int parent = mesh.polygon(mesh.twin(bridges[polygon]));
        lowest[parent] = Math.min(lowest[parent], lowest[polygon]);
        if (lowest[polygon] < ranks[polygon]) {
            bridges[polygon] = PolygonMesh.WALL;
        }
        return parent;
    }

    int[] ranks() {
        return ranks;
    }

    /** The first rank that leaving by this edge can lead to. The range wraps round, modulo 2^31. */
    int firstRankBeyond(int edge) {
        int here = mesh.polygon(edge);
        int there = mesh.polygon(mesh.twin(edge));
        return bridges[here] == edge ? limits[here] : bridges[there] == mesh.twin(edge) ? ranks[there] : 0;
    }

    int rankCountBeyond(int edge) {
        int here = mesh.polygon(edge);
        int there = mesh.polygon(mesh.twin(edge));
        if (bridges[here] == edge) {
            return (ranks[here] - limits[here]) & Integer.MAX_VALUE;
        }
        return bridges[there] == mesh.twin(edge) ? limits[there] - ranks[there] : Integer.MAX_VALUE;
    }
}
