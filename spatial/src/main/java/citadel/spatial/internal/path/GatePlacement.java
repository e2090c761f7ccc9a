package citadel.spatial.internal.path;

import citadel.map.IntList;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Chooses the gates: portals that together cut every loop of the mesh. Once its dead ends are removed, the mesh
 * consists of junctions joined by chains of polygons, and each chain is cut at its narrowest portal. Three posts
 * measure a wide gate badly, so wide cuts are then undone, widest first, as long as no loop closes and no cell gets too
 * many gates (Kruskal, 1956).
 */
final class GatePlacement {
    private static final int MAX_GATES_PER_CELL = 8;
    /** A gate that is wider than this is removed if possible. In navigation units. */
    private static final double WIDE = 6;

    private static final int NONE = -1;

    private final PolygonMesh mesh;
    /** Per polygon, its portals that are not into a dead end; 0 within a dead end. */
    private final int[] degrees;

    private final boolean[] walked;
    /** Per chain: its narrowest portal, and the junctions at its two ends. */
    private final IntList chains = new IntList();

    private GatePlacement(PolygonMesh mesh) {
        this.mesh = mesh;
        this.degrees = new int[mesh.polygonCount()];
        this.walked = new boolean[mesh.edgeCount()];
    }

    /** One half-edge of each gate, in the order of the polygons. Also marks the polygons that lead nowhere. */
    static int[] choose(PolygonMesh mesh, BitSet deadEnds) {
        GatePlacement placement = new GatePlacement(mesh);
        placement.removeDeadEnds();
        for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
            deadEnds.set(polygon, placement.degrees[polygon] == 0);
        }
        // Start from the junctions. Any chain that is left after that is a ring with no junction.
        for (int leastDegree = 3; leastDegree >= 2; leastDegree--) {
            for (int edge = 0; edge < mesh.edgeCount(); edge++) {
                if (placement.degrees[mesh.polygon(edge)] >= leastDegree
                        && !placement.walked[edge]
                        && placement.leadsOn(edge)) {
                    placement.walkChain(edge);
                }
            }
        }
        return placement.mergeWideCuts();
    }

    private void removeDeadEnds() {
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            degrees[mesh.polygon(edge)] += mesh.twin(edge) == PolygonMesh.WALL ? 0 : 1;
        }
        for (int leaf = 0; leaf < degrees.length; leaf++) {
            for (int polygon = leaf; degrees[polygon] == 1; degrees[polygon]--) {
                int next = mesh.polygon(mesh.twin(onward(polygon, NONE)));
                degrees[polygon] = 0;
                polygon = next;
            }
        }
    }

    private int onward(int polygon, int entry) {
        int edge = mesh.firstEdge(polygon);
        while (edge == entry || !leadsOn(edge)) {
            edge++;
        }
        return edge;
    }

    private boolean leadsOn(int edge) {
        return mesh.twin(edge) != PolygonMesh.WALL && degrees[mesh.polygon(mesh.twin(edge))] > 0;
    }

    private void walkChain(int first) {
        int narrowest = first;
        int end;
        for (int edge = first; ; edge = onward(end, mesh.twin(edge))) {
            walked[edge] = true;
            walked[mesh.twin(edge)] = true;
            narrowest = width(edge) < width(narrowest) ? edge : narrowest;
            end = mesh.polygon(mesh.twin(edge));
            if (degrees[end] > 2 || end == mesh.polygon(first)) {
                chains.add(narrowest, mesh.polygon(first), end);
                return;
            }
        }
    }

    private int[] mergeWideCuts() {
        int count = chains.size() / 3;
        long[] widestFirst = new long[count];
        Arrays.setAll(
                widestFirst, chain -> (long) -Float.floatToRawIntBits(width(chains.get(3 * chain))) << 32 | chain);
        Arrays.sort(widestFirst);
        int[] leaders = IntStream.range(0, degrees.length).toArray();
        IntList gates = new IntList();
        for (long entry : widestFirst) {
            int at = 3 * (int) entry;
            int a = leader(leaders, chains.get(at + 1));
            int b = leader(leaders, chains.get(at + 2));
            if (a != b && width(chains.get(at)) > WIDE && degrees[a] + degrees[b] - 2 <= MAX_GATES_PER_CELL) {
                leaders[b] = a;
                degrees[a] += degrees[b] - 2;
            } else {
                gates.add(chains.get(at));
            }
        }
        int[] edges = gates.toArray();
        Arrays.sort(edges);
        return edges;
    }

    /** Union-find. The sets are tiny, so it needs no path compression. */
    private static int leader(int[] leaders, int junction) {
        return leaders[junction] == junction ? junction : leader(leaders, leaders[junction]);
    }

    private float width(int edge) {
        return (float) mesh.length(edge);
    }
}
