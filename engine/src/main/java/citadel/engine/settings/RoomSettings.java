package citadel.engine.settings;

import java.time.Duration;

/** The keys that say how fast rooms may be created, and how dropped sessions are kept. */
public record RoomSettings(
        int roomsPerMinute,
        int roomsPerMinutePerAddress,
        Duration resumeGrace,
        int suspendedSessions,
        int replayBytes) {

    static RoomSettings read(SettingsSource in) {
        return new RoomSettings(
                in.get("limits.rooms_per_minute", 60, Rule.atLeast(1), "Rooms that one connection creates."),
                in.get(
                        "limits.rooms_per_minute_per_address",
                        300,
                        Rule.atLeast(1),
                        "Rooms that all the connections from one [address](#connections) create."),
                in.get(
                        "transport.resume_grace_ms",
                        30_000,
                        Rule.milliseconds(0),
                        "How long a dropped client has to [resume](sessions.md#resuming). 0 turns resuming off."),
                in.get(
                        "limits.suspended_sessions",
                        1000,
                        Rule.atLeast(1),
                        "Dropped clients that may still resume. Past it, the address with most loses its oldest."),
                in.get(
                        "limits.replay_bytes",
                        256 << 10,
                        Rule.integer(1024, 8 << 20),
                        "Reliable frames kept for one client that may resume. Past it, the oldest are forgotten."));
    }
}
