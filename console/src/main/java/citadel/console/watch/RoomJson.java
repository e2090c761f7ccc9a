package citadel.console.watch;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import citadel.engine.room.RoomInfo;
import citadel.server.http.Json;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A room. One that has ended, or failed to start, has only `id` and `status`.
 *
 * @param status `stale` if the room did not answer in time. `snapshot` is then the last one taken, if there is one
 * @param tickMicros how long the latest ticks took, oldest first
 */
record RoomJson(
        @JsonUnwrapped RoomSummary summary,
        Status status,
        List<Integer> tickMicros,
        @Nullable Long snapshotAgeMs,
        Json.@Nullable Text<RoomSnapshot> snapshot) {
    enum Status {
        LIVE,
        STALE,
        ENDED
    }

    /** All that is known of a room that has ended, or failed to start. */
    record EndedRoom(long id, Status status) {}

    /**
     * A room in the list.
     *
     * @param meanTickMicros over the last 20 ticks
     * @param node present only in a cluster
     */
    record RoomSummary(
            @JsonUnwrapped RoomInfo room,
            long meanTickMicros,
            @JsonInclude(NON_NULL) @Nullable String node) {}

    /**
     * One page of rooms.
     *
     * @param total the rooms that match, on all pages
     * @param next the `after` that gives the next page, or null on the last page
     * @param silentNodes present only in a cluster: the nodes that did not answer, whose rooms are missing
     */
    record RoomListJson(
            List<RoomSummary> rooms,
            int total,
            @Nullable Long next,
            @JsonInclude(NON_NULL) @Nullable List<String> silentNodes) {}

    /**
     * The latest errors of the game's logic.
     *
     * @param silentNodes present only in a cluster: the nodes that did not answer, whose errors are missing
     */
    record ScriptErrorsJson(
            List<RoomSnapshot.ScriptError> errors,
            @JsonInclude(NON_NULL) @Nullable List<String> silentNodes) {}
}
