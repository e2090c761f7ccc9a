package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The pieces that the gates cut the mesh into. Each cell is a tree of polygons, so there is exactly one way between any
 * two of its polygons and nothing to search. Immutable.
 *
 * <p>An <i>exit</i> is a gate crossed in one direction: gate g has the exits 2g and 2g + 1.
 */
final class GateCells {
    private static final int NONE = -1;

    private final PolygonMesh mesh;
    private final BitSet deadEnds = new BitSet();
    /** Per polygon: its cell, its depth in the cell's tree, its parent, and its own half-edge that leads there. */
    private final int[] trees;
    /** Per exit, the half-edge that it leaves by and the polygon that owns it. */
    private final int[] exitEdges;

    private final int[] firstExits;
    private final int[] exits;

    GateCells(PolygonMesh mesh) {
        this.mesh = mesh;
        int[] gates = GatePlacement.choose(mesh, deadEnds);
        boolean[] isGate = new boolean[mesh.edgeCount()];
        exitEdges = new int[4 * gates.length];
        for (int exit = 0; exit < 2 * gates.length; exit++) {
            int edge = exit % 2 == 0 ? gates[exit / 2] : mesh.twin(gates[exit / 2]);
            isGate[edge] = true;
            exitEdges[2 * exit] = edge;
            exitEdges[2 * exit + 1] = mesh.polygon(edge);
        }
        trees = new int[4 * mesh.polygonCount()];
        Arrays.fill(trees, NONE);
        int[] pending = new int[mesh.polygonCount()];
        int count = 0;
        for (int root = 0; root < mesh.polygonCount(); root++) {
            if (cell(root) == NONE) {
                grow(root, count++, isGate, pending);
            }
        }
        firstExits = new int[count + 1];
        exits = new int[exitCount()];
        for (int exit = 0; exit < exits.length; exit++) {
            firstExits[cell(polygonBefore(exit))]++;
        }
        for (int cell = 1; cell <= count; cell++) {
            firstExits[cell] += firstExits[cell - 1];
        }
        for (int exit = 0; exit < exits.length; exit++) {
            exits[--firstExits[cell(polygonBefore(exit))]] = exit;
        }
    }

    private void grow(int root, int cell, boolean[] isGate, int[] pending) {
        trees[4 * root] = cell;
        trees[4 * root + 1] = 0;
        pending[0] = root;
        for (int size = 1; size > 0; ) {
            int parent = pending[--size];
            for (int edge = mesh.firstEdge(parent); edge < mesh.edgeLimit(parent); edge++) {
                int twin = mesh.twin(edge);
                if (twin != PolygonMesh.WALL && !isGate[edge] && cell(mesh.polygon(twin)) == NONE) {
                    int at = 4 * mesh.polygon(twin);
                    trees[at] = cell;
                    trees[at + 1] = trees[4 * parent + 1] + 1;
                    trees[at + 2] = parent;
                    trees[at + 3] = twin;
                    pending[size++] = mesh.polygon(twin);
                }
            }
        }
    }

    int cell(int polygon) {
        return trees[4 * polygon];
    }

    /** Whether the step enters a branch that has no other way out. */
    boolean entersDeadEnd(int from, int to) {
        return deadEnds.get(to) && !deadEnds.get(from);
    }

    int count() {
        return firstExits.length - 1;
    }

    int exitCount() {
        return exitEdges.length / 2;
    }

    /** The index of a cell's first exit, for {@link #exit}. */
    int firstExit(int cell) {
        return firstExits[cell];
    }

    int exitLimit(int cell) {
        return firstExits[cell + 1];
    }

    int exit(int index) {
        return exits[index];
    }

    /** The half-edge that an exit leaves by. */
    int edge(int exit) {
        return exitEdges[2 * exit];
    }

    int polygonBefore(int exit) {
        return exitEdges[2 * exit + 1];
    }

    /** The exit that enters a cell by a half-edge, or -1 if that is no half-edge of a gate. */
    int exitInto(int cell, int entry) {
        for (int i = firstExit(cell); i < exitLimit(cell); i++) {
            if (edge(exit(i)) == entry) {
                return exit(i) ^ 1;
            }
        }
        return NONE;
    }

    /** Appends the way from one polygon to another of the same cell. */
    void connect(int from, int to, Corridor corridor) {
        int descents = 0;
        while (from != to) {
            if (trees[4 * from + 1] >= trees[4 * to + 1]) {
                corridor.add(mesh.twin(trees[4 * from + 3]));
                from = trees[4 * from + 2];
            } else {
                corridor.hold(descents++, trees[4 * to + 3]);
                to = trees[4 * to + 2];
            }
        }
        corridor.addHeld(descents);
    }
}
