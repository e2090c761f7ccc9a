package citadel.engine.settings;

/**
 * The settings that rooms and sessions run by.
 *
 * @param requireScript true to refuse rooms while there is no game logic
 */
public record EngineSettings(LimitSettings limits, RoomSettings rooms, SyncSettings sync, boolean requireScript) {}
