package citadel.spatial.collision;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Where a ray met the level.
 *
 * @param normal of unit length, and facing the ray
 * @param triangle the collision triangle's index, or {@link #GROUND}
 */
public record Hit(
        Vec3 point,
        Vec3 normal,
        double distance,
        int triangle,
        @Nullable String surface) {
    /** Stands for the index when the hit is on ground that is not solid. */
    public static final int GROUND = -1;
}
