package citadel.spatial.internal.layered;

import citadel.spatial.internal.mesh.IntMap;
import java.util.Arrays;

/** Maps each state to an int, which starts at 0. Memory is allocated in pages of 8 by 8 cells at one height. */
final class StateMap {
    private static final int PAGE = 64;
    private static final int WITHIN_PAGE = GridStates.of(7, 7, 0);

    private final IntMap pageStarts = new IntMap();
    private int[] values = new int[16 * PAGE];

    int get(int state) {
        int start = pageStarts.get(state & ~WITHIN_PAGE);
        return start == IntMap.ABSENT ? 0 : values[start + offset(state)];
    }

    void set(int state, int value) {
        int start = pageStarts.get(state & ~WITHIN_PAGE);
        if (start == IntMap.ABSENT) {
            start = size();
            pageStarts.put(state & ~WITHIN_PAGE, start);
            if (start == values.length) {
                values = Arrays.copyOf(values, 2 * start);
            }
        }
        values[start + offset(state)] = value;
    }

    private static int offset(int state) {
        return (GridStates.y(state) & 7) << 3 | (GridStates.x(state) & 7);
    }

    /** The ints in use. */
    int size() {
        return pageStarts.size() * PAGE;
    }

    void clear() {
        Arrays.fill(values, 0, size(), 0);
        pageStarts.clear();
    }
}
