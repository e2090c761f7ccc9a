package citadel.api;

/**
 * The game logic for players that are in no room. It also decides what each new room is like.
 *
 * <p>All of a node's players share the lobby's one thread, so keep its hooks short. Logins and joins bypass that thread
 * unless {@link #onConnect}, {@link #allowFrame} or {@link #afterFrame} is overridden.
 */
public interface LobbyLogic extends Logic {
    /** A player has logged in, and has just been sent {@code login_result}. */
    default void onConnect(Player player) {}

    /** A player's session has ended, and the player has left its room. A session that may still resume has not ended. */
    default void onDisconnect(Player player) {}

    /**
     * Decides what a room is like, when a player asks for a name that no room has. Any exception refuses the room.
     *
     * @param name chosen by the client, so check it before you trust it; {@code "default"} if it sent none
     * @return the room's settings, or {@link RoomSpec#REFUSED}. The default is {@code RoomSpec.onMap(name)}.
     * @throws GameException to refuse the room with a message for the player
     */
    default RoomSpec configureRoom(Player creator, String name) throws GameException {
        return RoomSpec.onMap(name);
    }
}
