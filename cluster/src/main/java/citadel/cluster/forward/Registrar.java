package citadel.cluster.forward;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Gives out the cluster's ids and room names, and knows which node has which room. Thread-safe. No method blocks and no
 * future fails, but a lookup can take long if its answer is about to change.
 */
public interface Registrar {
    /** A node of the cluster. Two are equal if they are the same process. */
    interface Node {
        boolean isThisOne();

        /** The URL at which a client can reach this particular node, if that is known. */
        @Nullable
        String publicUrl();

        /** Opens a channel to another node. If that fails, the listener sees the channel end. */
        NodeChannel open(RemoteJoinRequest request, NodeChannel.Listener listener);
    }

    /** The answer to the question where a room is. */
    sealed interface Lookup {}

    record Found(Node node, long roomId) implements Lookup {}

    /** The name was free. The caller must have some node {@linkplain #claimName claim} it, or else cancel. */
    record Reserved(long roomId, Runnable cancellation) implements Lookup {}

    record Absent() implements Lookup {}

    /** The cluster cannot answer now. The reason is for the client. */
    record Unavailable(String reason) implements Lookup {}

    /** A room's right to its name. */
    interface NameClaim {
        /** Whether a player may enter by the name at this instant. */
        boolean isValid();

        /** Completes if another room takes the name. */
        CompletableFuture<?> lost();

        /** Lets the other nodes find the room. Call it once the creator is first in line. */
        void publish();

        /** Says that the room has ended. */
        void release();
    }

    /** Returns 0 if no id can be had now. */
    long nextParticipantId();

    /** Whether a player may enter any room of this node at this instant. */
    boolean admits();

    /** What to tell a client that this node does not {@linkplain #admits admit}. */
    String refusal();

    /** Whether there are other nodes that a room could go to. */
    boolean hasOthers();

    /** Whether another node has the map and has not said that it takes no rooms. A node that has just died still counts. */
    boolean anotherMayHost(String map);

    CompletableFuture<Lookup> find(long roomId);

    CompletableFuture<Lookup> find(String name);

    CompletableFuture<Lookup> findOrReserve(String name);

    /** Chooses the node for a new room, and counts the room against it. Returns null if no node can take it. */
    @Nullable
    Node place(String name, String map, Set<Node> excluded);

    /** Chooses the node that a client should connect to before it creates a room. That node will then prefer itself. */
    @Nullable
    Node suggestNode(String name);

    /** Turns a reserved name into the name of a room on this node. Completes with null if that is not possible. */
    CompletableFuture<@Nullable NameClaim> claimName(String name, long roomId);

    /** Waits before the next try of a join. Completes with false if the join has waited long enough and should fail. */
    CompletableFuture<Boolean> backOff(int retries, long waitedNanos);
}
