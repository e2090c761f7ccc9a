package citadel.console.watch;

import citadel.engine.maps.LoadedMap;
import citadel.engine.room.RoomInfo;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The rooms and script errors of one node, or of a whole cluster. Safe on any thread. The methods may block briefly. */
interface RoomSource {
    /**
     * Which rooms are wanted, and which page of them.
     *
     * @param name part of the name, in lower case
     */
    record RoomFilter(
            String name, @Nullable String map, @Nullable String mode, long after, int limit) {
        boolean matches(RoomInfo room) {
            return (map == null || map.equals(room.map()))
                    && (mode == null || mode.equals(room.mode()))
                    && room.name().toLowerCase(Locale.ROOT).contains(name);
        }
    }

    /** Gives a {@link RoomJson.RoomListJson}, or its tree. The node is null for all nodes. */
    Object list(RoomFilter filter, @Nullable String node);

    /** Gives a {@link RoomJson} or its tree, or null if the room is not open. */
    @Nullable
    Object room(long id);

    /** For a room that is not open: false if it is known never to have existed. */
    boolean hasEnded(long id);

    /** The version of the map that a room has. Null if the room is not open or has no map. */
    @Nullable
    LoadedMap map(long id);

    /** Gives a {@link RoomJson.ScriptErrorsJson}, or its tree. */
    Object errors();
}
