package citadel.spatial.layered;

import java.util.Locale;

/** The result of trying one step on a layered grid. */
public sealed interface GridStep {
    /** The step is allowed. A jump crosses a ledge, and so moves two cells. */
    record Taken(GridPosition to, boolean isJump) implements GridStep {}

    /** Why the step is not allowed. */
    enum Refusal implements GridStep {
        /** The cell is off the grid. */
        OFF_MAP,
        /** The cell has collision. */
        COLLISION,
        /** There is a wall on the edge between the two cells. */
        WALL,
        /** The cell is water, and the walker cannot surf. */
        WATER,
        /** The cell is on another level. */
        HEIGHT,
        /** One of the room's obstacles closes the cell or the edge. */
        OBSTACLE;

        /** The reason as scripts and the HTTP API give it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
