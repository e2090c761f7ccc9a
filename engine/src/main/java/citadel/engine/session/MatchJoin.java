package citadel.engine.session;

import citadel.api.MatchRequest;
import citadel.api.RoomSpec;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A join that {@code citadel.match} makes in a client's name. It is {@linkplain Session#inject read} as one of the client's
 * frames, so it meets the same interceptor, guards and quotas. Only the task that holds the session calls these methods.
 */
public interface MatchJoin {
    /** The frame, positioned at its kind, or null if the join is no longer wanted. */
    @Nullable
    ByteBuffer frame();

    /** The frame has passed the interceptor. Returns false if the join is no longer wanted. */
    boolean begin();

    /** What to ask the game for, if the join creates the room. */
    MatchRequest request();

    /** Why no room of that spec should be created for this join, or null if it should. */
    @Nullable
    String refusalOf(RoomSpec spec);

    /** A room has granted a seat. The result says whether to take it, which for a party depends on the others. */
    CompletableFuture<Boolean> onSeatGranted(long roomId);

    /** Called in place of sending the client {@code rejected}. */
    void onRefused(String reason);

    /** The last call, whether the client got in, was refused, or had the frame dropped. */
    void onDone();
}
