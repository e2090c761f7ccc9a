package citadel.engine.room;

import citadel.api.RoomMetadata;
import java.util.Map;
import java.util.Objects;

/**
 * A running room at one moment.
 *
 * @param players its members, suspended ones included
 * @param seats 0 for no limit
 * @param listed whether clients may be told of it
 * @param open false if it is closed, or takes only reserved users
 * @param reserved the seats that it keeps for players who have not entered yet
 * @param metadata what the game says about it: strings, numbers and Booleans
 */
public record RoomInfo(
        long id,
        String name,
        String map,
        String mode,
        int players,
        int seats,
        boolean listed,
        boolean open,
        int reserved,
        Map<String, Object> metadata) {
    public RoomInfo {
        // A copy that has been through JSON must equal the original. One from a node of the last release has no
        // metadata.
        metadata = RoomMetadata.copyOf(Objects.requireNonNullElse(metadata, Map.of()));
    }

    /** Whether that many more clients could join, whoever they are. A closed room has no free seats. */
    public boolean hasFreeSeats(long count) {
        return count == 0 || (open && (seats == 0 || seats - players - reserved >= count));
    }

    RoomInfo withoutReserved() {
        return new RoomInfo(id, name, map, mode, players, seats, listed, open, 0, metadata);
    }

    /** Whether the two are equal, apart from their metadata. */
    public boolean differsOnlyInMetadata(RoomInfo other) {
        return other.equals(new RoomInfo(id, name, map, mode, players, seats, listed, open, reserved, other.metadata));
    }
}
