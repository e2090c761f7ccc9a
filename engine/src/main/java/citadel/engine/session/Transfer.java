package citadel.engine.session;

import citadel.api.GameException;
import java.util.concurrent.CompletableFuture;

/** The game's order to move one player to another room. Thread-safe. */
public final class Transfer {
    public static final String NOT_HERE = "the player is not here";
    public static final String UNDER_WAY = "the player is already being transferred";
    public static final String LEFT_ROOM = "the player has left the room";
    public static final String SESSION_ENDED = "the player's session has ended";

    public final JoinRequest.ByName request;

    /** Completes, on any thread, when the player is in. It fails only with a {@link GameException}. */
    public final CompletableFuture<Void> result = new CompletableFuture<>();

    /** Completes after {@link #result}, when the room that gave the order has answered the RPCs that waited for it. */
    public final CompletableFuture<Void> answered = new CompletableFuture<>();

    /** Whether the player's room gave the order, and not the lobby. */
    final boolean isFromRoom;

    public Transfer(JoinRequest.ByName request, boolean isFromRoom) {
        this.request = request;
        this.isFromRoom = isFromRoom;
    }

    public void fail(String reason) {
        result.completeExceptionally(new GameException(reason));
    }
}
