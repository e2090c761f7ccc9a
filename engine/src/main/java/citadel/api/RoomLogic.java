package citadel.api;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The game logic of one room. Its fields are that room's state, and need no locks.
 *
 * <p>The hooks come in this order: {@link #onCreate}, {@link #onStart}, any number of joins, leaves, messages and
 * ticks, {@link #onEnd}, and {@link #close}. When a player changes rooms, the new room's {@link #allowJoin} runs first,
 * then the old room's {@link #onLeave}, and then the new room's {@link #onJoin}.
 */
public interface RoomLogic extends Logic {
    /** Why a room has ended. */
    enum EndReason {
        /** The last player has left. */
        FINAL_DEPARTURE,
        /** The room was empty, and the players that it waited for did not come in time. */
        JOIN_TIMEOUT,
        /** The server is stopping, or the logic has called {@link Room#close}. */
        SERVER_CLOSED
    }

    /** The room exists, and has no players yet. This is the first hook. */
    default void onCreate() {}

    /**
     * Decides whether a player may take a free seat. The room's creator is not asked about: use {@link
     * LobbyLogic#configureRoom} for that.
     *
     * @return false to refuse, which leaves the player where it was. An exception refuses too.
     */
    default boolean allowJoin(Player player) {
        return true;
    }

    /**
     * As {@link #allowJoin}, which it calls by default. The player's later frames wait for the decision, which counts as
     * false after {@link Scope#MAX_GUARD_WAIT}. No seat is kept meanwhile, so the room may be full by then.
     */
    default CompletionStage<Boolean> allowJoinAsync(Player player) {
        return CompletableFuture.completedFuture(allowJoin(player));
    }

    /** The first player is in. {@link #onJoin} follows. */
    default void onStart() {}

    /** A player is in. What this hook sends reaches the player before {@code joined} does. */
    default void onJoin(Player player) {}

    /** A player has left or has disconnected, and is no longer among the room's players. */
    default void onLeave(Player player) {}

    /** As {@link #onLeave(Player)}, which it calls by default, and says why. */
    default void onLeave(Player player, Departure departure) {
        onLeave(player);
    }

    /**
     * The room has ended. Players that are still in it can be sent a last message, and get no {@link #onLeave}. It may
     * save and post results: {@link #close} and a drain {@linkplain Scope#MAX_FINISH_TIME wait for that}.
     */
    default void onEnd(EndReason reason) {}

    /** Frees what the logic holds. This is always called, even if the room ended before {@link #onCreate}. */
    default void close() {}
}
