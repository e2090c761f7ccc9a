package citadel.engine.room;

/** The logic for connections that are in no room. It also decides what each new room is like. */
public interface LobbyLogic extends Logic {
    /**
     * Whether it must hear of each login and each frame. While it need not, a session can reach a room without a call of
     * {@link #connected} or any other method, and without arriving on the stage. May be called from any thread.
     */
    default boolean seesEverySession() {
        return false;
    }

    default void connected(Session session) {}

    /** Called after the session has left its room. */
    default void disconnected(Session session) {}

    /**
     * Decides what a new room is like.
     *
     * @throws GameException if the logic failed to decide, which refuses the room
     */
    default RoomSpec configureRoom(Session creator, RoomName name) throws GameException {
        return RoomSpec.defaultFor(name);
    }
}
