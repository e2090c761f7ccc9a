package citadel.spatial.internal.bake;

import java.util.Arrays;

/**
 * The walkable spans of one tile and the steps between them, with the two distance transforms that Recast runs on them.
 * Distances use Recast's chamfer metric, in half cells: 2 to a side and 3 to a diagonal. It is reused from tile to
 * tile.
 *
 * <p>Span 0 stands for "none". It is its own neighbour and infinitely far away, so the sweeps need no bounds checks.
 */
final class SpanGraph {
    static final int NONE = 0;

    private static final int FAR = 0xffff;

    /** Four entries for each span, in Recast's directions: -X, +Z, +X, -Z. Spans are numbered from 1, row by row. */
    private int[] neighbours = new int[0];

    private int[] distances = new int[0];
    private boolean[] kept = new boolean[0];
    private int count;

    void reset(int spanCount) {
        count = spanCount;
        if (distances.length <= count) {
            distances = new int[2 * count + 1];
            kept = new boolean[distances.length];
            neighbours = new int[4 * distances.length];
        }
        Arrays.fill(kept, 1, count + 1, true);
    }

    void setNeighbour(int span, int direction, int neighbour) {
        neighbours[4 * span + direction] = neighbour;
    }

    int neighbour(int span, int direction) {
        return neighbours[4 * span + direction];
    }

    /** Drops every span that is less than the radius from an edge. */
    void erode(int radiusCells) {
        measure();
        for (int span = 1; span <= count; span++) {
            kept[span] = distances[span] >= 2 * radiusCells;
        }
    }

    boolean isKept(int span) {
        return kept[span];
    }

    /**
     * Fills in each span's blurred distance from the eroded edge, starting at index 0. Returns the greatest distance
     * before blurring.
     */
    int distanceField(int[] blurred) {
        measure();
        int greatest = 0;
        for (int span = 1; span <= count; span++) {
            int own = distances[span];
            greatest = Math.max(greatest, own);
            int sum = own;
            for (int direction = 0; direction < 4 && own > 2; direction++) {
                int side = neighbours[4 * span + direction];
                int diagonal = neighbours[4 * side + (direction + 1) % 4];
                sum += distances[side] + (diagonal == NONE ? own : distances[diagonal]);
            }
            blurred[span - 1] = own > 2 ? (sum + 5) / 9 : own;
        }
        return greatest;
    }

    private void measure() {
        distances[NONE] = FAR;
        for (int span = 1; span <= count; span++) {
            int at = 4 * span;
            boolean inside = kept[span]
                    && kept[neighbours[at]]
                    && kept[neighbours[at + 1]]
                    && kept[neighbours[at + 2]]
                    && kept[neighbours[at + 3]];
            distances[span] = inside ? Math.min(by(at, 0, 3), by(at, 3, 2)) : 0;
        }
        for (int span = count; span > 0; span--) {
            distances[span] = Math.min(distances[span], Math.min(by(4 * span, 2, 1), by(4 * span, 1, 0)));
        }
    }

    /** The distance by way of one side, or of the diagonal that lies a further step from it. */
    private int by(int at, int direction, int onward) {
        int side = neighbours[at + direction];
        return Math.min(distances[side] + 2, distances[neighbours[4 * side + onward]] + 3);
    }
}
