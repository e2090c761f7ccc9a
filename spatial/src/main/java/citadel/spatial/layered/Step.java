package citadel.spatial.layered;

import java.util.Locale;

/** What comes of trying one step. */
public sealed interface Step {
    /** A jump crosses a ledge, and so moves two cells. */
    record Taken(Stance to, boolean isJump) implements Step {}

    enum Refusal implements Step {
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
