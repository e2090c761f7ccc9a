package citadel.engine.world;

import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.WalkOptions;
import org.jspecify.annotations.Nullable;

/** The current order of one NPC. */
final class NpcOrders {
    final WorldActor actor;
    /** The map that it walks on, or null for the world's. */
    @Nullable
    Level otherLevel;

    /** Null until it has had an order on a map where it could walk. */
    @Nullable
    Crowd crowd;

    WalkOptions options = WalkOptions.at(1);
    /** The patrol is kept during other orders, so that it can be resumed. */
    @Nullable
    Patrol patrol;

    boolean onPatrol;
    /** The goal or the leader of the last order that could not begin, and the tick at which it was last given. */
    @Nullable
    Object refused;

    long refusedTick;

    NpcOrders(WorldActor actor) {
        this.actor = actor;
    }

    void walkTo(Vec3 goal) {
        if (crowd != null) {
            crowd.walkTo(actor, goal, options);
        }
    }

    void stop() {
        if (crowd != null) {
            crowd.stop(actor);
        }
    }
}
