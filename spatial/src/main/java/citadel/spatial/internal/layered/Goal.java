package citadel.spatial.internal.layered;

import citadel.map.Layers;

/** Where a search is heading. The cell may be off the grid, and a height of 0 accepts any. */
record Goal(int x, int y, int height) {
    boolean isMetBy(int state) {
        return States.x(state) == x && States.y(state) == y && acceptsHeightOf(state);
    }

    private boolean acceptsHeightOf(int state) {
        return height == Layers.JOIN || height == States.height(state);
    }

    /** Orders states by their distance on the plan, then by being on the goal's level, then by being before its door. */
    long miss(int state) {
        long dx = (long) States.x(state) - x;
        long dy = (long) States.y(state) - y;
        boolean isJustSouth = dx == 0 && dy == 1;
        return 4 * (dx * dx + dy * dy) + (acceptsHeightOf(state) ? 0 : 2) + (isJustSouth ? 0 : 1);
    }
}
