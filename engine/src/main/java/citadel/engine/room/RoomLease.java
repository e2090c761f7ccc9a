package citadel.engine.room;

import citadel.engine.session.JoinRequest;
import org.jspecify.annotations.Nullable;

/** A room's right to its name and to new players, which it can lose in a cluster. Thread-safe. */
public interface RoomLease {
    /** The lease of every room on a single node. */
    RoomLease PERMANENT = new RoomLease() {};

    /** Returns null if a player may enter by this request at this instant, and otherwise the reason for the client. */
    default @Nullable String refusal(JoinRequest request) {
        return null;
    }

    /** Whether another room has taken the name. */
    default boolean hasLostName() {
        return false;
    }

    /** Runs the action, on any thread, when {@link #hasLostName} becomes true. */
    default void onNameLost(Runnable action) {}

    /** Lets other nodes find the room, now that its creator is first in line. */
    default void open() {}

    /** Says that the room has ended. */
    default void release() {}
}
