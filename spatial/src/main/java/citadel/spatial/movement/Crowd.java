package citadel.spatial.movement;

import citadel.map.Agent;
import citadel.map.Vec3;
import citadel.spatial.nav.Navigator;
import org.jspecify.annotations.Nullable;

/**
 * Walks actors along routes and keeps them out of one another's way. {@link MovementRules#newCrowd} makes one. The same
 * calls always give the same run. It belongs to one thread.
 *
 * <p>Tell it of every actor in the room, players included, so that walkers can avoid and follow them. Only an actor that
 * has {@linkplain #join joined} is a walker. An order for any other does nothing.
 */
public interface Crowd {
    /** Whether an actor could become a walker. */
    enum Start {
        /** It is a walker. */
        STARTED,
        /** The level has no navigation that the actor can use. */
        NO_NAVMESH,
        /** The actor does not stand on walkable ground. */
        START_OFF_MESH
    }

    /** Whether actors that use this navigator can join. If not, they need a crowd from the navigator's own level. */
    boolean serves(Navigator navigator);

    /** Adds an actor that walkers avoid. */
    default void add(CrowdActor actor) {
        moved(actor);
    }

    /** Removes and releases an actor. Its followers stop, and report that it is unreachable. */
    void remove(CrowdActor actor);

    /** Notes that an actor has moved. The crowd's own moves may be passed on too, and are ignored. */
    void moved(CrowdActor actor);

    /** As {@link #moved}, for an actor that was put somewhere else. A walker keeps its order if it can walk there. */
    void teleported(CrowdActor actor);

    /** Notes, after {@link #moved}, that it was an obstacle that moved the actor. A walker keeps its order. */
    default void displaced(CrowdActor actor, Displacement displacement) {}

    /**
     * Makes an actor a walker, unless it is one already.
     *
     * @param navigator that of the level and the agent to walk as, which this crowd {@link #serves}
     * @param size the size to walk with, or null for the actor's own
     */
    Start join(CrowdActor actor, Navigator navigator, @Nullable Agent size);

    /** Whether the actor is a walker now. One that something else moves off the walkable ground stops being one. */
    boolean isWalker(CrowdActor actor);

    /** Whether the actor is a walker that obstacles cover, leaving it no way out. */
    boolean isBuried(CrowdActor actor);

    /** Sends a walker to a goal. Repeating the same order costs nothing, and brings no second event. */
    void walkTo(CrowdActor actor, Vec3 goal, WalkOptions options);

    /** Has a walker keep within a distance of another actor, measured between their centres. */
    void follow(CrowdActor actor, CrowdActor leader, double distance, WalkOptions options);

    /** Ends a walker's order. */
    void stop(CrowdActor actor);

    /** What a walker is doing, with at most so many points of its route. Returns null for any other actor. */
    @Nullable
    WalkerStatus statusOf(CrowdActor actor, int maxPoints);

    /** Lets time pass, moves the walkers and reports their events. */
    void step(double seconds);
}
