package citadel.engine.room;

import org.jspecify.annotations.Nullable;

/**
 * What game logic decides about a room before it exists.
 *
 * @param maxPlayers 0 for no limit
 * @param open false shuts out everyone, the creator too
 * @param listed false keeps the room out of {@code citadel.rooms}, and lets clients in by its name only
 * @param data an immutable value that the lobby's logic passes to the room's
 */
public record RoomSpec(
        String map,
        String mode,
        int maxPlayers,
        boolean open,
        boolean listed,
        @Nullable Object data) {
    /** An open room of any size, on the map that has the room's name. */
    public static RoomSpec defaultFor(RoomName name) {
        return new RoomSpec(name.text(), "", 0, true, true, null);
    }

    /** A room that is not to be made. */
    public static RoomSpec closed() {
        return new RoomSpec("", "", 0, false, false, null);
    }
}
