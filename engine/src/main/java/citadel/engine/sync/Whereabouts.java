package citadel.engine.sync;

import citadel.map.Vec3;
import citadel.spatial.movement.MoveValidator;
import org.jspecify.annotations.Nullable;

/**
 * The place that the room holds for a player with no avatar.
 *
 * @param check that of the avatar it last had here, so that leaving and coming back does not refill its speed budget
 */
record Whereabouts(Vec3 position, @Nullable MoveValidator check) {}
