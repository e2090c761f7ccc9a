package citadel.spatial.layered;

import java.util.Locale;

/** What comes of trying one step. */
public sealed interface GridStep {
    /** A jump crosses a ledge, and so moves two cells. */
    record Taken(GridPosition to, boolean isJump) implements GridStep {}

    enum Refusal implements GridStep {
        OFF_MAP,
        COLLISION,
        /** On the edge between the two cells. */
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
