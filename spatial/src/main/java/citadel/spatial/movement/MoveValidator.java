package citadel.spatial.movement;

import citadel.map.Vec3;

/**
 * Keeps one player's position, and checks the moves that its client reports. Times are in seconds, on any clock that
 * does not go back. It belongs to one thread.
 */
public interface MoveValidator {
    /** Where the player is: at its last accepted move or placement, or where the server has moved it since. */
    Vec3 position();

    /** A point inside the player that has not passed through any solid, and so is on the right side of every wall. */
    Vec3 centre();

    /** Changes the limits for later moves. */
    void setLimits(MoveLimits limits);

    /**
     * Says whose moves these are, and which point of its body the client reports.
     *
     * @param actor the id of the player's own actor, which is not in its way
     * @param lift how far that point is above the feet
     * @param certain false if the lift is only a guess
     */
    void setAvatar(int actor, double lift, boolean certain);

    /** Puts the player somewhere with no check, as a teleport does. Later moves are checked from there. */
    void place(Vec3 position, double now);

    /** Returns where a player starts if its client may choose the place and asks for this one: free, and on the ground. */
    Vec3 startFor(Vec3 wanted);

    /** Returns the position if the player fits there, which may be in the air, and otherwise the nearest place that is free. */
    Vec3 freePlaceNear(Vec3 position);

    /**
     * Checks a report that arrived at {@code now}. If it is accepted, the {@link #position} follows it. A refusal may
     * change the position too, as when the player should have fallen by now.
     */
    MoveVerdict check(Vec3 reported, double now);

    /** As {@link #check}, for a target that was reckoned from the {@link #position} and not by a lagging client. */
    default MoveVerdict checkStep(Vec3 target, double now) {
        return check(target, now);
    }

    /** Allows for a change of velocity that the client is about to be told of. */
    void impulse(Vec3 velocity, double now);

    /**
     * Lets the obstacles carry and push the player. Call it once after each {@link citadel.spatial.Overlay#advanceTo}
     * that moved any. Returns the radians by which the player's carrier has turned.
     */
    default double followObstacles() {
        return 0;
    }

    /**
     * Moves a player whose reports have stopped. Call it several times a second. Returns true if the player has
     * fallen or been pushed, and its client must be told of the {@link #position}.
     */
    default boolean advance(double now) {
        return false;
    }

    /** Whether the client decides its height. If not, positions are the feet, and the validator keeps the height. */
    boolean takesHeightFromClient();
}
