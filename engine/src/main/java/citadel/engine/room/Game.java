package citadel.engine.room;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the logic of the lobby and of each room. Shared by all threads. */
public interface Game {
    LobbyLogic openLobby(Scope lobby) throws GameException;

    /** Called on the room's own strand. A failure refuses this room and no other. */
    RoomLogic openRoom(RoomScope room) throws GameException;

    /**
     * Told, on any thread, each time a session's {@linkplain Session#data data} is replaced, and with null at its end.
     * Returns false if there is no memory for the new value, which closes that session.
     */
    default boolean replaceData(@Nullable Object before, @Nullable Object after) {
        return true;
    }

    /** The latest faults of the lobby and of all rooms, ended ones included, newest first. */
    default List<GameFault> recentFaults() {
        return List.of();
    }
}
