package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * What {@link LobbyLogic#configureRoom} decides about a room before it exists.
 *
 * <pre>{@code
 * RoomSpec.onMap("courtyard").withMode("duel").withMaxPlayers(2)
 * }</pre>
 *
 * @param map the name of the room's map. If the server has no such map, the room has no geometry. If it has one that
 *     has not loaded, the room is refused.
 * @param mode any text; clients get it when they join
 * @param maxPlayers up to {@link #MAX_PLAYERS}; 0 for as many as memory allows
 * @param open false refuses the creator, so no room is made
 * @param listed false keeps the room out of the room list, and lets clients join it by its name only
 * @param data what the lobby's logic passes to the room's, which may run on another node; nil for nothing
 */
public record RoomSpec(String map, String mode, int maxPlayers, boolean open, boolean listed, PlainValue data) {
    /** The highest value of {@link #maxPlayers}. */
    public static final int MAX_PLAYERS = 0xFFFF;

    /** Makes no room. The player is told that the room is closed. */
    public static final RoomSpec REFUSED = new RoomSpec("", "", 0, false, false, PlainValue.NIL);

    /** The protocol gives a string a 16-bit length. */
    private static final int MAX_TEXT_BYTES = 0xFFFF;

    /** @throws ArgumentException if a value is out of range or too large */
    public RoomSpec {
        checkText("map", map);
        checkText("mode", mode);
        if (maxPlayers < 0 || maxPlayers > MAX_PLAYERS) {
            throw new ArgumentException("maxPlayers", "must be from 0 to " + MAX_PLAYERS + ", not " + maxPlayers);
        }
        if (data.sizeBytes() > PlainValue.MAX_SHARED_BYTES) {
            throw new ArgumentException("data", "data may take " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB");
        }
    }

    private static void checkText(String name, String text) {
        if (text.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
            throw new ArgumentException(name, name + " may have " + MAX_TEXT_BYTES + " bytes");
        }
    }

    /** An open, listed room of any size on that map. */
    public static RoomSpec onMap(String map) {
        return new RoomSpec(map, "", 0, true, true, PlainValue.NIL);
    }

    public RoomSpec withMode(String mode) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data);
    }

    public RoomSpec withMaxPlayers(int maxPlayers) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data);
    }

    public RoomSpec withListed(boolean listed) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data);
    }

    /** A copy with other {@link #data}, which is anything that {@link PlainValue#of} takes. */
    public RoomSpec withData(@Nullable Object data) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, PlainValue.of(data));
    }
}
