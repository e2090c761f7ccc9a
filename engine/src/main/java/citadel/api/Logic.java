package citadel.api;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The hooks that both a {@link RoomLogic} and the {@link LobbyLogic} have. Override those that you need. The
 * world's hooks are inherited from {@link WorldListener}. A client's frames go to the room that it is in, or else to the lobby.
 *
 * <p>Hooks are called one at a time and must not block. The server cannot stop a hook, but it moves a slow room to
 * threads where it delays no healthy one. If a hook throws, what it has sent or changed so far stays.
 *
 * <p>Each hook that gives an answer has a second form whose name ends in {@code Async}, for an answer that must wait, such as
 * for a backend. That form returns a stage, which may complete on any thread, and the room goes on meanwhile. A stage that
 * fails counts as an exception in the hook. The server never cancels a stage, but ignores a result that comes too late.
 */
public interface Logic extends WorldListener {
    /**
     * What became of a client's frame.
     *
     * @param body the frame after its kind; it wraps the whole of its array
     * @param dropped whether {@link #allowFrame} dropped it
     * @param delivered how many messages and replies it caused, counting each receiver. The reply to an RPC counts even
     *     if it is still to come.
     */
    record HandledFrame(int kind, ByteBuffer body, boolean dropped, long delivered) {}

    /**
     * A player has sent a message whose kind is not reserved by the protocol.
     *
     * @param kind from 0 to 65535
     * @param body the logic may keep or change it
     */
    default void onMessage(Player sender, int kind, byte[] body) {}

    /**
     * A player has called a method and waits for the reply. Methods named {@code citadel.*} are the server's own and
     * never come here. If this throws, the player gets an error reply that does not say why.
     */
    default RpcReply onRpc(Player sender, String method, byte[] body) {
        return RpcReply.unknownMethod(method);
    }

    /**
     * As {@link #onRpc}, which it calls by default. The player's later frames do not wait for the reply. The player gets
     * an error instead if it leaves the room first, if the room ends, or after {@link Scope#MAX_RPC_WAIT}. If the stage
     * fails with a {@link GameException}, the error is that exception's message.
     *
     * <pre>{@code
     * return backend.loadProfile(sender.userId()).thenApplyAsync(profile -> equip(sender, profile), room.executor());
     * }</pre>
     */
    default CompletionStage<RpcReply> onRpcAsync(Player sender, String method, byte[] body) {
        return CompletableFuture.completedFuture(onRpc(sender, method, body));
    }

    /**
     * A player has lost its connection, and keeps its seat while it may still resume. {@link #onResume} follows, unless
     * it leaves first. This is also called for a player that arrives here with no connection.
     */
    default void onDrop(Player player) {}

    /** A player for which {@link #onDrop} was called has a connection again. */
    default void onResume(Player player) {}

    /**
     * A room or a lobby has {@linkplain Scope#sendToRoom(RoomRef, Object) sent} a value here.
     *
     * @param from pass it to {@code sendToRoom} to reply
     */
    default void onRoomMessage(PlainValue value, RoomRef from) {}

    /**
     * The game's backend has sent a value here, through the HTTP API. If neither this nor {@link #onAdminAsync} is
     * overridden, the backend is told that there is no handler.
     *
     * @return the answer, of up to {@link PlainValue#MAX_SHARED_BYTES}
     * @throws GameException to fail with a message for the backend, and nothing in the log
     */
    default PlainValue onAdmin(PlainValue value) throws GameException {
        return PlainValue.NIL;
    }

    /** As {@link #onAdmin}, which it calls by default. The backend gets an error after {@link Scope#MAX_ADMIN_WAIT}. */
    default CompletionStage<PlainValue> onAdminAsync(PlainValue value) throws GameException {
        return CompletableFuture.completedFuture(onAdmin(value));
    }

    /**
     * Called {@code runtime.tick_hz} times a second, or 20 times if that is 0. The world has moved and the timers have
     * run before it, and snapshots go out after it. A room that is behind skips the ticks that it missed.
     *
     * @param seconds the nominal time between two ticks
     */
    default void onTick(double seconds) {}

    /**
     * The server has been told to stop, and makes no more rooms. Called once at most.
     *
     * @param timeLeft how long the rooms may go on before the server ends them
     */
    default void onDrain(Duration timeLeft) {}

    /**
     * Sees each frame that a player sends after login, before the server acts on it. That includes joins, RPCs and
     * moves. Use it to mute or restrict a player. Frames are copied for it only if it, {@link #allowFrameAsync} or
     * {@link #afterFrame} is overridden.
     *
     * @param body a copy of the frame after its kind
     * @return false to drop the frame with no answer. An exception drops it too.
     */
    default boolean allowFrame(Player sender, int kind, byte[] body) {
        return true;
    }

    /**
     * As {@link #allowFrame}, which it calls by default. The player's later frames wait for the decision, which counts
     * as false after {@link Scope#MAX_GUARD_WAIT}.
     */
    default CompletionStage<Boolean> allowFrameAsync(Player sender, int kind, byte[] body) {
        return CompletableFuture.completedFuture(allowFrame(sender, kind, body));
    }

    /**
     * Sees each frame once it has been handled or dropped. For a join or a leave, this is called where the sender has
     * ended up.
     */
    default void afterFrame(Player sender, HandledFrame frame) {}
}
