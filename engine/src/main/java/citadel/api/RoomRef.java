package citadel.api;

import org.jspecify.annotations.Nullable;

/**
 * Names a room or a lobby, on any node. The one that {@link Logic#onRoomMessage} gets can be passed to {@link
 * Scope#sendToRoom(RoomRef, Object)} as it is, to reply.
 *
 * @param name a room's name. If there is one, the room is looked up by it and not by the id.
 * @param id a room's id, or 0 if it is not known
 * @param node for a lobby in a cluster, its node. Null means the lobby of the node that uses this.
 */
public record RoomRef(
        @Nullable String name, long id, @Nullable String node) {
    /** The lobby of this node. */
    public static final RoomRef LOBBY = new RoomRef(null, 0, null);

    /** Whichever room has this name at the time. */
    public static RoomRef named(String name) {
        return new RoomRef(name, 0, null);
    }

    /** The room that has this id, which must be 1 or more. */
    public static RoomRef withId(long id) {
        if (id < 1) {
            throw new ArgumentException("id", "must be 1 or more");
        }
        return new RoomRef(null, id, null);
    }

    /** The lobby of the node that has this id in {@code GET /v1/cluster}. */
    public static RoomRef lobbyOf(String node) {
        return new RoomRef(null, 0, node);
    }

    /** Whether this names a lobby, and not a room. */
    public boolean isLobby() {
        return name == null && id == 0;
    }
}
