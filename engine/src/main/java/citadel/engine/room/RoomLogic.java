package citadel.engine.room;

import java.util.List;

/** The logic of one room. {@link #created} is the first call, and {@link #ended} the last that may run game code. */
public interface RoomLogic extends Logic {
    enum Ending {
        FINAL_DEPARTURE,
        SERVER_CLOSED
    }

    default void created() {}

    /** Asked while a seat is free, for everyone but the creator. */
    default boolean admits(Session applicant) {
        return true;
    }

    /** The first member is in; {@link #joined} follows. */
    default void started() {}

    default void joined(Session member) {}

    /** The leaver is already out of the member list. */
    default void left(Session leaver) {}

    default void ended(Ending ending) {}

    /** This room's latest faults, newest first. */
    default List<GameFault> recentFaults() {
        return List.of();
    }

    /** Frees what the logic holds. Called even if the room ended before it was {@link #created}. */
    default void close() {}
}
