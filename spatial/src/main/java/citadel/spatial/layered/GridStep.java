package citadel.spatial.layered;

import java.util.Locale;

/** The result of trying one step on a layered grid. */
public sealed interface GridStep {
    /** The step is allowed. A jump crosses a ledge, and so moves two cells. */
    record Taken(GridPosition to, boolean isJump) implements GridStep {}

    enum Refusal implements GridStep {
        OFF_MAP,
        COLLISION,
        /** There is a wall on the edge between the two cells. */
        WALL,
        WATER,
        /** The cell is on another level. */
        HEIGHT,
        OBSTACLE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
