package citadel.spatial.movement;

/** The result of checking a reported position. */
public enum MoveVerdict {
    /** The move is allowed. */
    ACCEPTED,
    /** A wall, floor or ceiling of the map, or the edge of a 2D map, is in the way. */
    WALL,
    /** One of the room's obstacles is in the way. */
    OBSTACLE,
    /** A solid actor is in the way. */
    ACTOR,
    /** Nothing holds the player up, and it is higher than its jump and gravity allow. */
    UNSUPPORTED,
    /** The move is longer than the speed limit allows in the time that has passed. */
    TOO_FAST,
    /** A coordinate is not a finite number. */
    INVALID;

    public boolean isAccepted() {
        return this == ACCEPTED;
    }
}
