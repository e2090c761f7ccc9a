package citadel.engine.sync;

import citadel.engine.room.Session;
import citadel.engine.world.WorldActor;
import citadel.map.Vec3;
import citadel.spatial.body.MoveVerdict;
import org.jspecify.annotations.Nullable;

/** Told what players do, while a frame of that player's is being read. So it may run game code. In map units. */
public interface PlayerEvents {
    /** The kind is that of the frame, 9 or 20. */
    record Refusal(WorldActor avatar, int kind, Vec3 from, Vec3 to, MoveVerdict verdict) {}

    /**
     * A shot that the player could have fired.
     *
     * @param direction of unit length
     * @param hit null for a miss
     */
    record Shot(
            WorldActor avatar,
            Vec3 origin,
            Vec3 direction,
            @Nullable ActorHit hit) {}

    default void refused(Session player, Refusal refusal) {}

    default void fired(Session player, Shot shot) {}
}
