package citadel.engine.sync;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Which actors a client is told of, besides its own avatar.
 *
 * @param distance in map units; may be infinite
 * @param fromPoint where it looks from, in place of its avatar
 * @param fromActor the actor it looks from, in place of its avatar, or 0
 */
public record Interest(
        double distance, boolean lineOfSight, @Nullable Vec3 fromPoint, int fromActor) {
    public static final Interest EVERYTHING = new Interest(Double.POSITIVE_INFINITY, false, null, 0);

    boolean limitsNothing() {
        return distance == Double.POSITIVE_INFINITY && !lineOfSight;
    }
}
