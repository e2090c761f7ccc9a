package citadel.console.watch;

import citadel.engine.room.RoomInfo;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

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
