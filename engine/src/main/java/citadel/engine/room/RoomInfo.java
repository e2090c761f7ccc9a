package citadel.engine.room;

/**
 * An open room at one moment.
 *
 * @param players its members, suspended ones included
 * @param seats 0 for no limit
 * @param listed whether clients may be told of it
 */
public record RoomInfo(long id, String name, String map, String mode, int players, int seats, boolean listed) {}
