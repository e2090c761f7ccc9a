package citadel.api;

/**
 * One room, as its {@link RoomLogic} sees it. A room begins when a client asks for a name that no room has, and ends
 * when its last player leaves.
 */
public interface Room extends Scope {
    /** The id by which clients can join. It is never reused, and on a single node it counts from 1. Any thread. */
    long id();

    /** The name that the room's creator asked for. Any thread. */
    String name();

    /** What {@link LobbyLogic#configureRoom} decided. Any thread. */
    RoomSpec spec();

    /**
     * Ends the room soon after the running hook has returned. {@link RoomLogic#onEnd} is called, and the players are
     * sent {@code room_closed} and return to the lobby. Any thread.
     */
    void close();
}
