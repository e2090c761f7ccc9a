package citadel.engine.room;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Gives out ids and names, and knows where rooms are. The lobby asks it about a room only if it has none that will do.
 * Safe on any thread. No method waits and no future fails, but a lookup may take long if its answer is about to change.
 */
public interface Registrar {
    /** A node of the cluster. Two are equal if they are the same process. */
    interface Node {
        boolean isThisOne();

        /** Where a client can reach this very node, if that is known. */
        @Nullable
        String publicUrl();

        /** For another node. A failure shows as the end of the passage. */
        NodeChannel open(RemoteJoinRequest application, NodeChannel.Listener listener);
    }

    /** The answer to where a room is. */
    sealed interface Lookup {}

    record Found(Node node, long roomId) implements Lookup {}

    /** The name was free. The asker must have it {@linkplain #adopt adopted} by some node, or else cancel. */
    record Reserved(long roomId, Runnable cancellation) implements Lookup {}

    record Absent() implements Lookup {}

    /** The cluster cannot say now. The reason is for the client. */
    record Unavailable(String reason) implements Lookup {}

    /** A room's hold on its name. */
    interface Title {
        /** Whether a player may enter under the name at this instant. */
        boolean isGood();

        /** Completes if another room takes the name. */
        CompletableFuture<?> lost();

        /** Lets the other nodes find the room, whose creator is now first in line. */
        void publish();

        /** The room has ended. */
        void release();
    }

    /** 0 if there is none to be had now. */
    long nextParticipantId();

    /** Whether a player may enter any room of this node at this instant. */
    boolean admits();

    /** What to tell a client that this node does not {@linkplain #admits admit}. */
    String refusal();

    /** Whether there are other nodes that a room could go to. */
    boolean hasOthers();

    /** Whether another node has the map and has not said that it takes no room, as one that has just died has not. */
    default boolean anotherMayHost(String map) {
        return false;
    }

    CompletableFuture<Lookup> find(long roomId);

    CompletableFuture<Lookup> find(String name);

    CompletableFuture<Lookup> findOrReserve(String name);

    /** For the lobby's strand, just before the name is adopted. */
    default long roomIdFor(Reserved reservation) {
        return reservation.roomId();
    }

    /** Chooses the node for a new room, and counts the room against it. Null if none can take it. */
    @Nullable
    Node place(String name, String map, Set<Node> shunned);

    /** The node that a client should go to for a room that it is about to create. That node will then prefer itself. */
    @Nullable
    Node steer(String name);

    /** Makes a reserved name that of a room on this node. Completes with null if it cannot. */
    CompletableFuture<@Nullable Title> adopt(String name, long roomId);

    /** For a session that is in hand, and about to enter a room on another node. */
    FrameTracker witness(Session session);

    /**
     * Waits before a join is tried again, after a node has not taken it.
     * Completes with false if the join has waited long enough.
     */
    CompletableFuture<Boolean> pause(int retries, long waitedNanos);
}
