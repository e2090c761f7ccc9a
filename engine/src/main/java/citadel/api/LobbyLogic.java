package citadel.api;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The game logic for players that are in no room. It also decides what each new room is like.
 *
 * <p>All of a node's players share the lobby's one thread, so keep its hooks short. Logins and joins bypass that thread
 * unless {@link #allowLogin}, {@link #onConnect}, {@link #allowFrame}, {@link #allowFrameAsync} or {@link #afterFrame} is overridden.
 */
public interface LobbyLogic extends Logic {
    /**
     * Decides whether a client may log in, after its token has been checked. It runs for guests too, and any exception
     * refuses. Until it is admitted, the player is in no list of players, messages to it are dropped, and its frames
     * wait. Data that is set on it stays with its session. No other hook runs for a player that is refused, or whose
     * connection ends before the decision.
     *
     * @param claims those of the client's token; an empty table for a guest
     * @throws GameException to refuse with a message for the client
     */
    default boolean allowLogin(Player player, PlainValue claims) throws GameException {
        return true;
    }

    /**
     * As {@link #allowLogin}, which it calls by default. The client is refused when {@code
     * transport.auth.handshake_timeout_ms} runs out, or at the latest after {@link Scope#MAX_GUARD_WAIT}.
     */
    default CompletionStage<Boolean> allowLoginAsync(Player player, PlainValue claims) throws GameException {
        return CompletableFuture.completedFuture(allowLogin(player, claims));
    }

    /** A player has logged in, and has just been sent {@code login_result}. */
    default void onConnect(Player player) {}

    /** A player's session has ended, and the player has left its room. A session that may still resume has not ended. */
    default void onDisconnect(Player player) {}

    /**
     * Decides what a room is like, when a player asks for a name that no room has. Any exception refuses the room.
     *
     * @param name chosen by the client, so check it before you trust it; {@code "default"} if it sent none
     * @return the room's settings, or {@link RoomSpec#REFUSED}. The default is {@code RoomSpec.onMap(name)}.
     * @throws GameException to refuse the room with a message for the player
     */
    default RoomSpec configureRoom(Player creator, String name) throws GameException {
        return RoomSpec.onMap(name);
    }

    /**
     * As {@link #configureRoom}, which it calls by default. The player's later frames wait for the decision, and the room
     * is refused after {@link Scope#MAX_GUARD_WAIT}. The name is not kept meanwhile. If another player has created the
     * room by then, the result is dropped and this player asks to join that room.
     */
    default CompletionStage<RoomSpec> configureRoomAsync(Player creator, String name) throws GameException {
        return CompletableFuture.completedFuture(configureRoom(creator, name));
    }

    /**
     * Decides what a room is like, when {@code citadel.match} has found none that fits. Any exception refuses the room,
     * and so does a spec that is not listed, does not fit the request, or has too few seats for the party.
     *
     * <p>If neither this nor {@link #configureMatchAsync} is overridden, the server calls {@link #configureRoomAsync}
     * with {@link MatchRequest#roomName}. Without that hook either, it takes {@link MatchRequest#spec}.
     *
     * @param creator the player that asked, or one member of its party
     * @throws GameException to refuse the room with a message for the party
     */
    default RoomSpec configureMatch(Player creator, MatchRequest request) throws GameException {
        return configureRoom(creator, request.roomName());
    }

    /**
     * As {@link #configureMatch}, which it calls by default. The room is refused after {@link Scope#MAX_GUARD_WAIT}.
     */
    default CompletionStage<RoomSpec> configureMatchAsync(Player creator, MatchRequest request) throws GameException {
        return CompletableFuture.completedFuture(configureMatch(creator, request));
    }
}
