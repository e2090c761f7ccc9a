package citadel.cluster.forward;

import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.NameLookup;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.engine.room.JoinRouter;
import citadel.engine.room.RoomLease;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.session.JoinRequest;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What forwarding needs from the rest of the cluster: ids, room names, and channels to other nodes. An engine that is
 * given one as its topology becomes a node. Thread-safe, and no method blocks. A lookup can take long if its answer is about to
 * change. If it fails, {@link citadel.cluster.registry.ClusterUnavailableException#reason} has the text for the client.
 */
public interface Registrar extends Topology {
    @Override
    default JoinRouter newRouter(RoomManager manager) {
        return new ClusterJoinRouter(manager, this);
    }

    boolean isThisNode(ClusterNode node);

    /** Whether a player may enter any room of this node at this instant. */
    boolean admits();

    /** Whether there are other nodes that a room could go to. */
    boolean hasOthers();

    /** Whether another node has the map and has not said that it takes no rooms. A node that has just died still counts. */
    boolean anotherMayHost(String map);

    CompletableFuture<Optional<RoomAddress>> find(JoinRequest request);

    CompletableFuture<NameLookup> findOrReserve(String name);

    /** Chooses the node for a new room, and counts the room against it. Returns null if no node can take it. */
    @Nullable
    ClusterNode place(String name, String map, Set<String> excludedIds);

    /** Chooses the node that a client should connect to before it creates a room. That node will then prefer itself. */
    @Nullable
    ClusterNode suggestNode(String name);

    /** Turns a reserved name into the name of a room on this node. */
    CompletableFuture<? extends RoomLease> claimName(String name, long roomId);

    /** Opens a channel to another node. If that fails, the listener sees the channel end. */
    NodeChannel open(ClusterNode node, RemoteJoinRequest request, NodeChannel.Listener listener);

    /** Sends a request to {@link ClusterRoomCalls#answer} on another node. It fails if no answer comes in time. */
    CompletableFuture<byte[]> call(ClusterNode node, byte[] request);

    /** This node's {@linkplain ClusterNode#label label}. */
    String label();

    /** Returns null if no node has that label now. */
    @Nullable
    ClusterNode nodeLabelled(String label);

    /** Completes once this node takes rooms. The lobby's logic starts earlier than that. */
    default CompletableFuture<Void> whenServing() {
        return CompletableFuture.completedFuture(null);
    }

    /** Waits before the next try of a join. Completes with false if the join has waited long enough and should fail. */
    CompletableFuture<Boolean> backOff(int retries, long waitedNanos);
}
