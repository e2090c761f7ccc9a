package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.CornerTable.NONE;
import static citadel.cook.gltf.codec.CornerTable.next;
import static citadel.cook.gltf.codec.CornerTable.previous;

import citadel.map.IntList;
import java.util.Arrays;
import java.util.BitSet;

/** The order in which Draco stores the values of a mesh's vertices: that of a walk over its triangles. */
final class Traversal {
    private final CornerTable table;
    private final int[] ranks;
    private final int[] corners;
    private int visited;

    private final BitSet doneTriangles = new BitSet();

    /** The unvisited vertices that have been seen from one triangle already. */
    private final BitSet seen = new BitSet();

    /** The pending corners, by priority. Each list is a stack, whose height is in {@link #heights}. */
    private final IntList[] waiting = {new IntList(), new IntList(), new IntList()};

    private final int[] heights = new int[waiting.length];

    /** @param byDegree whether the walk prefers vertices that several triangles can predict, or goes depth first */
    Traversal(CornerTable table, boolean byDegree) {
        this.table = table;
        ranks = new int[table.vertexCount()];
        Arrays.fill(ranks, NONE);
        corners = new int[ranks.length];
        for (int start = 0; start < table.cornerCount(); start += 3) {
            if (isDone(start)) {
                continue;
            }
            visit(next(start));
            visit(previous(start));
            for (int corner = start; corner != NONE; corner = pop()) {
                if (isDone(corner)) {
                    continue;
                }
                if (byDegree) {
                    stepByDegree(corner);
                } else {
                    stepDepthFirst(corner);
                }
            }
        }
    }

    CornerTable table() {
        return table;
    }

    /** The place in the order of the corner's vertex. */
    int rank(int corner) {
        return ranks[table.vertex(corner)];
    }

    /** The corner at which the walk reached the vertex of that rank. */
    int corner(int rank) {
        return corners[rank];
    }

    private void stepDepthFirst(int corner) {
        doneTriangles.set(corner / 3);
        // The walk goes all the way around a new inner vertex, and so comes to the left triangle anyway.
        if (!visit(corner) || table.isOnBoundary(corner)) {
            push(table.left(corner), 0);
        }
        push(table.right(corner), 0);
    }

    private void stepByDegree(int corner) {
        doneTriangles.set(corner / 3);
        visit(corner);
        pushByDegree(table.left(corner));
        pushByDegree(table.right(corner));
    }

    private void pushByDegree(int corner) {
        if (!isDone(corner)) {
            int vertex = table.vertex(corner);
            push(corner, ranks[vertex] != NONE ? 0 : seen.get(vertex) ? 1 : 2);
            seen.set(vertex);
        }
    }

    private boolean isDone(int corner) {
        return corner == NONE || doneTriangles.get(corner / 3);
    }

    /** Returns whether the vertex is new. */
    private boolean visit(int corner) {
        if (rank(corner) != NONE) {
            return false;
        }
        ranks[table.vertex(corner)] = visited;
        corners[visited++] = corner;
        return true;
    }

    private void push(int corner, int priority) {
        if (isDone(corner)) {
            return;
        }
        if (heights[priority] == waiting[priority].size()) {
            waiting[priority].add(corner);
        }
        waiting[priority].set(heights[priority]++, corner);
    }

    private int pop() {
        for (int priority = 0; priority < waiting.length; priority++) {
            if (heights[priority] > 0) {
                return waiting[priority].get(--heights[priority]);
            }
        }
        return NONE;
    }
}
