package citadel.api;

import citadel.map.Vec3;
import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * An actor that the game has spawned and controls: a guard, a crate, a projectile.
 *
 * <p>Given an order, it walks the navmesh, avoids other actors and finds a new route when the way closes.
 * {@link WorldListener#onNpcEvent} reports how the order goes. Each order replaces the last one. Giving the order that it
 * already has does not restart it, so a hook may give its orders on every tick.
 *
 * <p>Given a body, it falls and slides on the map whenever it has no order.
 */
public interface Npc extends Actor {
    /** The lowest id of an NPC. Avatars have lower ones. */
    int FIRST_ID = 0x40000000;

    /** How many waypoints all the patrols of one room may have together. More throws {@link ArgumentException}. */
    int MAX_WAYPOINTS = 1_000_000;

    /** Whether an order could begin. */
    enum Start {
        /** It is on its way. It may still find that there is no route. */
        STARTED,
        /** There is no map, or no navmesh for its agent. The event {@code UNREACHABLE} follows. */
        NO_NAVMESH,
        /** It is not on walkable ground, or an obstacle holds it. The event {@code UNREACHABLE} follows. */
        START_OFF_MESH,
        /** It has been despawned, or the actor to follow is not in this world. */
        UNKNOWN_ACTOR
    }

    /** What {@link #whenOrderEnds} gives. */
    enum OrderEnd {
        /** It is at its goal or at a waypoint, or has caught up with its leader. */
        ARRIVED,
        /** There is no route, the order could not begin, or its leader is gone. */
        UNREACHABLE,
        /** It has made no progress for a while. It keeps trying. */
        STUCK,
        /** It has been {@linkplain #stop stopped}, or has never had an order. */
        STOPPED,
        /** It has been given another goal, leader or patrol. */
        REPLACED,
        /** It has been despawned. */
        DESPAWNED
    }

    /** Walks to a point at its own speed. */
    default Start walkTo(Vec3 goal) {
        return walkTo(goal, OrderOptions.DEFAULT);
    }

    /** Walks to a point. The goal is matched to the ground as in {@link MapQueries#findPath}. */
    Start walkTo(Vec3 goal, OrderOptions options);

    /** Follows another actor at its own speed. */
    default Start follow(Actor leader) {
        return follow(leader, OrderOptions.DEFAULT);
    }

    /** Keeps near another NPC or an avatar, until the next order or until the leader is gone. */
    Start follow(Actor leader, OrderOptions options);

    /** Patrols at its own speed, with no pauses. */
    default Start patrol(List<Vec3> waypoints) {
        return patrol(waypoints, OrderOptions.DEFAULT);
    }

    /**
     * Walks the waypoints in a loop, and skips those that it cannot reach. If they are those of its last patrol, it resumes
     * where it left off.
     */
    Start patrol(List<Vec3> waypoints, OrderOptions options);

    /** Ends its order. From then on it steps aside for walkers, which an NPC that never had an order does not. */
    void stop();

    /**
     * Completes when its order has ended, or is not getting anywhere. For a patrol, that is at each waypoint. It
     * completes on the room's thread after a step of the world, which is the next step if the order has already ended.
     * Pass it to {@link Scope#whenDone}.
     */
    CompletionStage<OrderEnd> whenOrderEnds();

    /** Gives it a new physics body. Its position is then the centre of that body, which is lifted out of the floor. */
    void attachBody(BodySpec spec);

    /** Removes its body, if it has one. It keeps its position and velocity. */
    void detachBody();

    boolean hasBody();

    /** Whether it has a body that stands on something. A body that is walking under an order counts as grounded. */
    boolean isGrounded();

    /** Sets the horizontal velocity that its body steers towards until this is called again. It needs a body. */
    void setMoveIntent(Vec3 velocity);

    /** Removes it from the world. */
    void despawn();
}
