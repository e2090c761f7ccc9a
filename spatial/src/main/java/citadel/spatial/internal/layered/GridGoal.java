package citadel.spatial.internal.layered;

import citadel.map.Layers;

/** The goal of a search. The cell may be off the grid, and a height of 0 accepts any height. */
record GridGoal(int x, int y, int height) {
    boolean isMetBy(int state) {
        return GridStates.x(state) == x && GridStates.y(state) == y && acceptsHeightOf(state);
    }

    private boolean acceptsHeightOf(int state) {
        return height == Layers.JOIN || height == GridStates.height(state);
    }

    /**
     * Ranks the states of a partial route. The nearest in plan is best, then one on the goal's level, and then the cell
     * just south of the goal, where a door is entered from.
     */
    long miss(int state) {
        long dx = (long) GridStates.x(state) - x;
        long dy = (long) GridStates.y(state) - y;
        boolean isJustSouth = dx == 0 && dy == 1;
        return 4 * (dx * dx + dy * dy) + (acceptsHeightOf(state) ? 0 : 2) + (isJustSouth ? 0 : 1);
    }
}
