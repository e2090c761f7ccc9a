package citadel.spatial.explain;

import org.jspecify.annotations.Nullable;

/**
 * What was measured in the level that keeps an agent from a place.
 *
 * @param measure in map units or degrees, as its kind says; else 0
 * @param surface the name of the one that is not walkable
 */
public record Cause(Kind kind, double measure, @Nullable String surface) {
    public enum Kind {
        /** Something solid, too high to look over. */
        WALL,
        /** One floor is over the other, and shut off from it. The measure is the height between them. */
        FLOOR_ABOVE,
        /** The measure is the width between a solid and another, or the ground's edge. */
        NARROW_OPENING,
        /** The measure is the width of the ground. */
        NARROW_LEDGE,
        /** The measure is the height under the ceiling. */
        LOW_CEILING,
        /** The measure is its height. */
        STEP,
        /** The measure is its angle. */
        SLOPE,
        /** The measure is the length without ground. */
        GAP,
        UNWALKABLE_SURFACE,
        /** A link that leads only the other way. */
        ONE_WAY_LINK,
        /** For a point: nothing is under it. */
        NO_GROUND,
        /** For a point: the measure is its height over the ground. */
        IN_THE_AIR,
        /** For a point. */
        INSIDE_SOLID,
        /** For a point: the measure is its distance from the wall. */
        NEAR_WALL,
        /** Every check passed. */
        UNKNOWN
    }

    Cause(Kind kind, double measure) {
        this(kind, measure, null);
    }

    Cause(Kind kind) {
        this(kind, 0);
    }
}
