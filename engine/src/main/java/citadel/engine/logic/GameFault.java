package citadel.engine.logic;

import java.time.Instant;
import java.util.List;

/**
 * A fault of the game's logic, as it was the last time that it happened.
 *
 * @param roomId 0 in the lobby
 * @param traceback the calls under way, innermost first
 */
public record GameFault(
        Site site,
        long roomId,
        boolean isWarning,
        String hook,
        String message,
        List<String> traceback,
        long count,
        Instant lastAt) {

    public enum Site {
        LOBBY,
        ROOM,
        /** The room was refused. */
        ROOM_START,
        /** An edit was refused, so no room got it. */
        RELOAD
    }
}
