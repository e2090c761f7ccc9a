package citadel.spatial.internal.layered;

import citadel.spatial.layered.GridPosition;

/** Packs a {@link GridPosition} into one non-negative int, so that a search allocates nothing. */
final class GridStates {
    private GridStates() {}

    static int of(int x, int y, int height) {
        return y << 16 | x << 4 | height;
    }

    static int of(GridPosition position) {
        return of(position.x(), position.y(), position.height());
    }

    static int x(int state) {
        return state >> 4 & 0xfff;
    }

    static int y(int state) {
        return state >> 16;
    }

    static int height(int state) {
        return state & 15;
    }

    static GridPosition position(int state) {
        return new GridPosition(x(state), y(state), height(state));
    }

    /** Whether the step between two states is a jump. */
    static boolean isJump(int from, int to) {
        return Math.abs(x(from) - x(to)) + Math.abs(y(from) - y(to)) == 2;
    }
}
