package citadel.server.extension;

import citadel.engine.logic.StoreBackend;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import java.io.IOException;
import java.time.Duration;

/** One server's membership of a cluster, as the server and its extensions see it. Safe on any thread. */
public interface ClusterMember extends AutoCloseable {
    /** Connects the engine to the cluster. The {@link RoomManager} is built on it. */
    Topology topology();

    /** The store that the nodes share. It waits until this node has loaded it. */
    StoreBackend store() throws IOException;

    /** Serves the other nodes from these rooms. Called once, and returns when players can be admitted. */
    void serve(RoomManager rooms);

    /** Whether this node holds its lease now. Without it, {@code /health} shows {@code cut_off}. */
    boolean holdsLease();

    /** One line for the log that names this node and its cluster. */
    String describe();

    /** The body of {@code GET /v1/cluster}. It does not block. */
    ClusterJson status();

    NodeRpc rpc();

    /** Stops new rooms from being placed on this node, and returns how long its open rooms may go on. */
    Duration drain();

    /** Leaves the cluster. If it throws, the server closes its other parts and then passes the exception on. */
    @Override
    void close();
}
