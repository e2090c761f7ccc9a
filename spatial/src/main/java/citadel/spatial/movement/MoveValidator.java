package citadel.spatial.movement;

import citadel.map.Vec3;

/**
 * Keeps one player's position, and checks the moves that its client reports. Times are in seconds, on any clock that
 * does not go back. It belongs to one thread.
 */
public interface MoveValidator {
    /** Where the player is, after the last move that was accepted or the last placement. */
    Vec3 position();

    /** A point inside the player that has not passed through any solid, and so is on the right side of every wall. */
    Vec3 centre();

    /** Changes the limits for later moves. */
    void setLimits(MoveLimits limits);

    /** Puts the player somewhere with no check, as a teleport does. Later moves are checked from there. */
    void place(Vec3 position, double now);

    /** Returns where a player starts if its client may choose the place and asks for this one: free, and on the ground. */
    Vec3 startFor(Vec3 wanted);

    /** Returns the position if the player fits there, which may be in the air, and otherwise the nearest place that is free. */
    Vec3 freePlaceNear(Vec3 position);

    /** Checks a report that arrived at {@code now}. If it is accepted, the {@link #position} follows it. */
    MoveVerdict check(Vec3 reported, double now);

    /** Whether the client decides its height. If not, positions are the feet, and the validator keeps the height. */
    boolean takesHeightFromClient();
}
