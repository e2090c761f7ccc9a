package citadel.engine.settings;

import java.time.Duration;

/**
 * The keys about how rooms and sessions begin and end.
 *
 * @param drain how long running rooms may go on once the server is told to stop
 * @param roomsPerMinute that one connection may create
 * @param resumeGrace how long a dropped session is kept; zero if none is
 * @param replayBytes of reliable frames that are kept for one session that may resume
 */
public record RoomSettings(
        Duration drain,
        int roomsPerMinute,
        int roomsPerMinutePerAddress,
        Duration resumeGrace,
        int suspendedSessions,
        int replayBytes) {}
