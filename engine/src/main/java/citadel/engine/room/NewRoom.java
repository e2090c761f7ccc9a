package citadel.engine.room;

import citadel.api.RoomSpec;

/**
 * A room for {@link RoomCalls#create} to make.
 *
 * @param generation 0 unless game logic asks for the room. It is 1 if that logic is a lobby's, or a room's that a player
 *     has created or entered. Otherwise it is one more than that room's.
 */
public record NewRoom(String name, RoomSpec spec, int generation) {
    /** A room that the backend asks for. */
    public static NewRoom of(String name, RoomSpec spec) {
        return new NewRoom(name, spec, 0);
    }
}
