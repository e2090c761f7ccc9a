package citadel.spatial.collision;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Where a ray or a moving shape met the level.
 *
 * @param normal of unit length, and facing the ray
 * @param triangle the collision triangle's index, or {@link #GROUND} if what was hit is not one
 * @param obstacle the id of the obstacle that was hit, or 0 for the map itself
 */
public record Hit(
        Vec3 point,
        Vec3 normal,
        double distance,
        int triangle,
        @Nullable String surface,
        long obstacle) {
    /** The triangle index of a hit on an obstacle, or on ground that is not solid. */
    public static final int GROUND = -1;

    /** A hit on the map itself. */
    public Hit(Vec3 point, Vec3 normal, double distance, int triangle, @Nullable String surface) {
        this(point, normal, distance, triangle, surface, 0);
    }
}
