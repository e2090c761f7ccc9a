package citadel.engine.room;

/** A room as its logic sees it. */
public interface RoomScope extends Scope {
    /** It is never reused, and on a single node it counts from 1. */
    long id();

    String name();

    RoomSpec spec();

    /** Ends the room soon, for logic that cannot go on. The members are told, and return to the lobby. */
    void abort();
}
