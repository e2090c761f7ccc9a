package citadel.api;

import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.MoveVerdict;
import org.jspecify.annotations.Nullable;

/**
 * What happens in a {@link World}. Each method is called on the room's thread, after the step or the client's frame that
 * caused it, so it may spawn, move and despawn freely. The events that it causes in turn come after the next step.
 */
public interface WorldListener {
    /**
     * A move that the server did not allow.
     *
     * @param kind the kind of the client's frame: {@code inputs} or {@code move}
     * @param from where the avatar is
     * @param to where the client asked to be; the same as {@code from} if that was not a valid position
     */
    record RejectedMove(Actor avatar, int kind, Vec3 from, Vec3 to, MoveVerdict reason) {}

    /**
     * A shot that the player could have fired from where it stood.
     *
     * @param direction of length 1
     * @param hit null for a miss
     */
    record Shot(
            Actor avatar,
            Vec3 origin,
            Vec3 direction,
            @Nullable ActorHit hit) {}

    /** An NPC has arrived, found no route, become stuck or stepped on to a link. It may have been despawned since. */
    default void onNpcEvent(Npc npc, CrowdEvent event) {}

    /** An actor has entered a marker that has a size, or has spawned inside it. It may have been despawned since. */
    default void onVolumeEnter(Actor actor, Marker volume) {}

    /** An actor has left a marker that has a size, or was despawned inside it. */
    default void onVolumeExit(Actor actor, Marker volume) {}

    /**
     * A player's move was refused, and its client has been corrected. This is no proof of cheating: a door may have closed
     * while the move was on its way.
     */
    default void onMoveRejected(Player player, RejectedMove move) {}

    /** A player has fired a shot with one of its inputs. The server has judged it and answered the client. */
    default void onShot(Player player, Shot shot) {}
}
