package citadel.spatial.internal.bake;

import java.util.Arrays;

/** The solid runs of voxels in each column of one tile, as sorted lists in flat arrays. Reused from tile to tile. */
final class SolidSpans {
    static final int NONE = 0;
    /** The ground height of a span that holds no walkable triangle. */
    static final float NO_GROUND = Float.NEGATIVE_INFINITY;

    final int width;
    private final int[] lowest;
    private int[] bottoms = new int[1024];
    private int[] tops = new int[1024];
    private int[] above = new int[1024];
    private float[] grounds = new float[1024];
    private int used;
    private int free;

    SolidSpans(int width) {
        this.width = width;
        this.lowest = new int[width * width];
        this.used = 1;
    }

    void clear() {
        Arrays.fill(lowest, NONE);
        used = 1;
        free = NONE;
    }

    /** An upper bound on the number of spans in use. */
    int capacityUsed() {
        return used;
    }

    int lowest(int column) {
        return lowest[column];
    }

    int above(int span) {
        return above[span];
    }

    int bottom(int span) {
        return bottoms[span];
    }

    int top(int span) {
        return tops[span];
    }

    /** The exact height of the highest walkable triangle in the span, in cells. */
    float ground(int span) {
        return grounds[span];
    }

    /** Adds a run and merges it with those it touches. The order of the calls makes no difference. */
    void add(int column, int bottom, int top, float ground) {
        int below = NONE;
        int span = lowest[column];
        while (span != NONE && tops[span] < bottom) {
            below = span;
            span = above[span];
        }
        if (span == NONE || bottoms[span] > top) {
            int added = allocate();
            bottoms[added] = bottom;
            tops[added] = top;
            grounds[added] = ground;
            above[added] = span;
            if (below == NONE) {
                lowest[column] = added;
            } else {
                above[below] = added;
            }
            return;
        }
        for (int next = above[span]; next != NONE && bottoms[next] <= top; next = above[span]) {
            top = Math.max(top, tops[next]);
            ground = Math.max(ground, grounds[next]);
            above[span] = above[next];
            above[next] = free;
            free = next;
        }
        bottoms[span] = Math.min(bottoms[span], bottom);
        tops[span] = Math.max(tops[span], top);
        grounds[span] = Math.max(grounds[span], ground);
    }

    private int allocate() {
        if (free != NONE) {
            int span = free;
            free = above[span];
            return span;
        }
        if (used == tops.length) {
            bottoms = Arrays.copyOf(bottoms, 2 * used);
            tops = Arrays.copyOf(tops, 2 * used);
            above = Arrays.copyOf(above, 2 * used);
            grounds = Arrays.copyOf(grounds, 2 * used);
        }
        return used++;
    }
}
