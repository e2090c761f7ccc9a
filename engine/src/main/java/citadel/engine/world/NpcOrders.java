package citadel.engine.world;

import citadel.spatial.Level;
import citadel.spatial.crowd.WalkOptions;
import org.jspecify.annotations.Nullable;

/** What an actor has been told to do. */
final class NpcOrders {
    final WorldActor actor;
    /** The map that it walks on, if that is not the world's. */
    @Nullable
    Level otherLevel;

    WalkOptions gait = WalkOptions.at(1);
    /** Kept during other orders, so that it can be taken up where it was left. */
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
}
