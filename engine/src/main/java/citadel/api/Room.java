package citadel.api;

import org.jspecify.annotations.Nullable;

/**
 * One room, as its {@link RoomLogic} sees it. A room begins when a client asks for a name that no room has, or by {@link
 * Scope#createRoom}. It ends when it has no players and waits for none.
 */
public interface Room extends Scope {
    /** The id by which clients can join. It is never reused, and on a single node it counts from 1. Any thread. */
    long id();

    /** The name that the room's creator asked for. Any thread. */
    String name();

    /** What the room is like now. Any thread. */
    RoomSpec spec();

    /**
     * Changes whether the room is open or listed, its number of seats or its metadata. No member is removed.
     *
     * <pre>{@code
     * room.setSpec(room.spec().withOpen(false).withMetadata(Map.of("stage", "boss")));
     * }</pre>
     *
     * @throws ArgumentException if the spec differs from {@link #spec()} in anything else
     */
    void setSpec(RoomSpec spec);

    /**
     * Ends the room soon after the running hook has returned. {@link RoomLogic#onEnd} is called, and the players are
     * sent {@code room_closed} and return to the lobby. Any thread.
     */
    default void close() {
        close("");
    }

    /**
     * As {@link #close()}, and tells the players why. Only the first call counts.
     *
     * @param reason is cut to {@link Departure#MAX_REASON_BYTES}
     */
    void close(String reason);

    /** The reason that was given to {@link #close(String)}, or null if that has not been called. Any thread. */
    @Nullable
    String closeReason();

    /**
     * Sends a player to the lobby, and tells it why. None of its frames reaches this room from now on. Soon after the
     * running hook has returned, its seat is freed and {@link RoomLogic#onLeave} is called. It may ask to join again.
     *
     * @param reason is cut to {@link Departure#MAX_REASON_BYTES}
     * @return false if the player is not in this room, or is being removed already
     */
    boolean kick(Player player, String reason);
}
