package citadel.engine.room;

import static java.util.concurrent.CompletableFuture.completedFuture;

import citadel.api.PlainValue;
import citadel.api.RoomRef;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes a session, or a call, to the room that it asks for. {@link LocalJoinRouter} does this for a single node. */
public interface JoinRouter {
    /**
     * Finds the room, creates it or refuses the join. It runs on the {@linkplain RoomManager#routerStrand router's
     * strand} and holds the session, so the frames after the join wait for the new room.
     */
    void route(Session session, JoinRequest request);

    /** Does the work of {@link RoomCalls#create}. From any thread. */
    CompletableFuture<Long> create(NewRoom room);

    /** Does the work of {@link RoomCalls#ask}. From any thread. */
    CompletableFuture<PlainValue> ask(RoomRef to, RoomCall call);

    /** This node's name in its cluster, or null on a single server. From any thread. */
    default @Nullable String node() {
        return null;
    }

    /** Completes with the URL of the node that the client should connect to instead, or with null. From any thread. */
    default CompletableFuture<@Nullable String> locate(JoinRequest request) {
        return completedFuture(null);
    }

    /** How many of this node's clients are in another node's room, or on their way into one. From any thread. */
    default int forwardedCount() {
        return 0;
    }

    /** How many clients of other nodes are in this node's rooms, or on their way into one. From any thread. */
    default int remoteSessionCount() {
        return 0;
    }

    /** Takes this node's clients out of other nodes' rooms, because the server stops. Runs on the lobby's strand. */
    default void stop() {}
}
