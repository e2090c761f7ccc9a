package citadel.server.room;

/** The logic for connections that are in no room. It also decides what each new room is like. */
public interface LobbyLogic extends Logic {
    default void connected(Session session) {}

    /** Called after the session has left its room. */
    default void disconnected(Session session) {}

    /** @throws GameException to refuse the room, because the logic failed to decide */
    default RoomSpec configureRoom(Session creator, RoomName name) throws GameException {
        return RoomSpec.defaultFor(name);
    }
}
