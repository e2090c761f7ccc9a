package citadel.engine.world;

import citadel.api.Npc;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.crowd.WalkOptions;
import citadel.spatial.crowd.WalkerStatus;
import org.jspecify.annotations.Nullable;

/**
 * Carries out orders on one kind of map, and hears what else happens to the world's actors. An order does nothing to
 * an actor that is not one of its walkers.
 */
interface Walking extends WorldState.Listener {
    /** Makes the actor a walker on that map, if it is not one and stands where it can walk. */
    Npc.Start join(WorldActor actor, Level level, boolean isWorlds);

    boolean isWalker(WorldActor actor);

    /** Whether it is a walker whom obstacles hold where it is. */
    boolean isBuried(WorldActor actor);

    void walkTo(WorldActor actor, Vec3 goal, WalkOptions gait);

    void follow(WorldActor actor, WorldActor leader, double distance, WalkOptions gait);

    void stop(WorldActor actor);

    @Nullable
    WalkerStatus outlookOf(WorldActor actor, int maxCorners);

    void step(double seconds);
}
