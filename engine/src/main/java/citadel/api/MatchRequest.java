package citadel.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client has asked of {@code citadel.match}, when no room fits and one is to be made. The client chose all of it
 * but the name, so check it before you trust it.
 *
 * @param roomName the name that the server has chosen for the room: {@code match-} and random digits, after the map
 *     and a colon if there is a map
 * @param map null if any map will do
 * @param mode null if any mode will do
 * @param metadata the values that the room's metadata must have
 * @param ranges the numbers of the room's metadata that must lie within a range
 * @param partySize how many seats are needed; 1 for a player alone
 */
public record MatchRequest(
        String roomName,
        @Nullable String map,
        @Nullable String mode,
        Map<String, Object> metadata,
        Map<String, Interval> ranges,
        int partySize) {
    /** Both ends are included, and either may be infinite. */
    public record Interval(double min, double max) {}

    /** A room of any size with the mode, metadata and map that were asked for. With no map, it is on {@code default}. */
    public RoomSpec spec() {
        return RoomSpec.onMap(map == null ? "default" : map)
                .withMode(mode == null ? "" : mode)
                .withMetadata(metadata);
    }
}
