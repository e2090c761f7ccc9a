package citadel.spatial.body;

import citadel.map.Vec3;

/** Keeps one player's position, and judges its moves by the rules of one kind of map. For the room's thread. */
public interface MoveValidator {
    /** Where the player is, after the last move that was accepted or the last placement. */
    Vec3 position();

    /** A point inside the player that has got where it is through no solid. */
    Vec3 centre();

    void setLimits(MoveLimits limits);

    /** Puts the player somewhere with no check, as a script does. Later moves are judged from there. */
    void place(Vec3 position, double now);

    /** Where a player starts whose client may choose, and asks for that place. */
    Vec3 startFor(Vec3 wanted);

    /** Judges a report that arrived at {@code now}. If it is accepted, the {@link #position} follows it. */
    MoveVerdict judge(Vec3 reported, double now);

    /** Whether the height of a position is the client's to say. If not, it is that of the feet, and is kept here. */
    boolean takesHeightFromClient();
}
