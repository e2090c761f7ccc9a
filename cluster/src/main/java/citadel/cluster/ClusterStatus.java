package citadel.cluster;

import citadel.cluster.link.Links;
import citadel.cluster.link.Peer;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.Registry;
import citadel.cluster.registry.Registry.MapMismatch;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.Lobby;
import citadel.server.config.ClusterSettings;
import citadel.server.extension.NodeRpc;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A node's view of its cluster, for operators. It sends no commands to Redis. Thread-safe. */
final class ClusterStatus implements AutoCloseable {
    /** A state that only the node itself can know, because it cannot reach Redis to report it. */
    static final String CUT_OFF = "cut_off";

    private final ClusterSettings settings;
    private final Registry registry;
    private final Metrics metrics;
    private final LinkRpc rpc;

    /**
     * Call it before the links start.
     *
     * @param nodeName this node's {@code server.node_id}
     */
    ClusterStatus(ClusterSettings settings, String nodeName, Registry registry, Links links, Metrics metrics) {
        this.settings = settings;
        this.registry = registry;
        rpc = new LinkRpc(ClusterNode.label(nodeName, registry.id()), links, this::others);
        this.metrics = metrics;
    }

    void registerMeters(Lobby lobby) {
        NodeMeters.register(registry, lobby, metrics);
    }

    NodeRpc rpc() {
        return rpc;
    }

    @Override
    public void close() {
        rpc.close();
    }

    static String word(ClusterNode.State state) {
        return state.name().toLowerCase(Locale.ROOT);
    }

    /** This node's state is current, as in {@code /health}. That of another node is as last read. */
    static String stateOf(ClusterNode node, Registry registry) {
        if (node.id().equals(registry.id())) {
            if (registry.isDraining()) {
                return word(ClusterNode.State.DRAINING);
            }
            if (!registry.admits()) {
                return CUT_OFF;
            }
        }
        return word(node.state());
    }

    private Map<String, Peer> others() {
        Map<String, Peer> peers = new TreeMap<>();
        for (ClusterNode node : registry.nodes()) {
            if (!node.id().equals(registry.id())) {
                peers.put(node.label(), node.peer());
            }
        }
        return peers;
    }

    ObjectNode describe() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("name", settings.name())
                .put("node", rpc.self())
                .put("lease_ms", settings.lease().toMillis());
        ArrayNode nodes = json.putArray("nodes");
        boolean admits = registry.admits();
        for (ClusterNode node : registry.nodes()) {
            nodes.addObject()
                    .put("id", node.label())
                    .put("state", stateOf(node, registry))
                    .put("lease_held", holdsLease(node, admits))
                    .put("rooms", node.load().rooms())
                    .put("players", node.load().players())
                    .put("connections", node.load().connections())
                    .put("full", node.load().full())
                    .put("version", node.identity().version())
                    .put("public_url", node.identity().publicUrl());
        }
        ArrayNode mismatches = json.putArray("map_mismatches");
        for (MapMismatch mismatch : registry.mismatches()) {
            ArrayNode versions =
                    mismatches.addObject().put("map", mismatch.map()).putArray("versions");
            mismatch.nodesByHash()
                    .forEach((hash, holders) -> holders.stream()
                            .map(ClusterNode::label)
                            .forEach(versions.addObject().put("hash", hash).putArray("nodes")::add));
        }
        return json;
    }

    /** Null if unknown, because a node without a lease may not have read the others for a long time. */
    private @Nullable Boolean holdsLease(ClusterNode node, boolean thisOneAdmits) {
        if (node.id().equals(registry.id())) {
            return thisOneAdmits;
        }
        if (!thisOneAdmits) {
            return null;
        }
        return node.state() == ClusterNode.State.READY || node.state() == ClusterNode.State.DRAINING;
    }
}
