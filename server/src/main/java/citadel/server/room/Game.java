package citadel.server.room;

/** Makes the logic of the lobby and of each room. Shared by all threads. */
public interface Game {
    LobbyLogic openLobby(Scope lobby) throws GameException;

    /** Called on the room's own strand. A failure refuses this room and no other. */
    RoomLogic openRoom(RoomScope room) throws GameException;
}
