package citadel.spatial.internal.body;

import org.jspecify.annotations.Nullable;

/**
 * What holds a player up.
 *
 * @param height of the ground, in map units
 * @param firm whether the player can jump from it; a slope that is too steep only keeps the player from falling
 */
record Support(double height, boolean firm) {
    /** Prefers firm support, and then the higher. */
    static @Nullable Support better(@Nullable Support one, @Nullable Support other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return (one.firm == other.firm ? other.height > one.height : other.firm) ? other : one;
    }
}
