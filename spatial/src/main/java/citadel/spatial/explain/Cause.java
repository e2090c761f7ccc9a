package citadel.spatial.explain;

import org.jspecify.annotations.Nullable;

/**
 * Something in the level that keeps an agent from a place.
 *
 * @param measure in map units or degrees, as the kind says, and otherwise 0
 * @param surface the name of the surface, for {@link Kind#UNWALKABLE_SURFACE}
 */
public record Cause(Kind kind, double measure, @Nullable String surface) {

    public enum Kind {
        /** A solid that is too high to look over. */
        WALL,
        /** One floor is over the other, and shut off from it. The measure is the height between them. */
        FLOOR_ABOVE,
        /** An opening that is too narrow. The measure is its width, from a solid to another or to the ground's edge. */
        NARROW_OPENING,
        /** Ground that is too narrow. The measure is its width. */
        NARROW_LEDGE,
        /** A ceiling that is too low. The measure is the height under it. */
        LOW_CEILING,
        /** A step that is too high. The measure is its height. */
        STEP,
        /** Ground that is too steep. The measure is its angle. */
        SLOPE,
        /** A gap in the ground. The measure is its length. */
        GAP,
        /** The ground has a surface that is not walkable. */
        UNWALKABLE_SURFACE,
        /** A link that leads only the other way. */
        ONE_WAY_LINK,
        /** There is nothing under the point. */
        NO_GROUND,
        /** The point is too far above the ground. The measure is its height. */
        IN_THE_AIR,
        /** The point is inside a solid. */
        INSIDE_SOLID,
        /** The point is too near a wall. The measure is its distance from it. */
        NEAR_WALL,
        /** No check found a cause. */
        UNKNOWN
    }

    Cause(Kind kind, double measure) {
        this(kind, measure, null);
    }

    Cause(Kind kind) {
        this(kind, 0);
    }
}
