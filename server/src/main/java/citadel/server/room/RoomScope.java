package citadel.server.room;

/** A room as its logic sees it. */
public interface RoomScope extends Scope {
    /** Counts from 1 and is never reused. */
    long id();

    String name();

    RoomSpec spec();

    /** Ends the room soon, for logic that cannot go on. The members are told, and return to the lobby. */
    void abort();
}
