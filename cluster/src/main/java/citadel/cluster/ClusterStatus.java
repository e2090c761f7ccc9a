package citadel.cluster;

import citadel.cluster.link.Links;
import citadel.cluster.link.Peer;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.MapMismatch;
import citadel.cluster.registry.Registry;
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

/** Shows a node's view of its cluster to operators. It sends Redis no command of its own. Safe on any thread. */
public final class ClusterStatus implements AutoCloseable {
    /** A state that only a node itself can know of, since Redis may not hear from it. */
    static final String CUT_OFF = "cut_off";

    private final ClusterSettings settings;
    private final Registry registry;
    private final Metrics metrics;
    private final LinkRpc neighbours;

    /**
     * Call it before the links start.
     *
     * @param nodeName this node's {@code server.node_id}
     */
    public ClusterStatus(ClusterSettings settings, String nodeName, Registry registry, Links links, Metrics metrics) {
        this.settings = settings;
        this.registry = registry;
        neighbours = new LinkRpc(ClusterNode.label(nodeName, registry.id()), links, this::others);
        this.metrics = metrics;
    }

    public void registerMeters(Lobby lobby) {
        NodeMeters.register(registry, lobby, metrics);
    }

    public NodeRpc rpc() {
        return neighbours;
    }

    @Override
    public void close() {
        neighbours.close();
    }

    static String word(ClusterNode.State state) {
        return state.name().toLowerCase(Locale.ROOT);
    }

    /** This node's own state is as of now, as in {@code /health}. Another's is as last read. */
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
                peers.put(
                        node.label(),
                        new Peer(
                                node.label(),
                                node.contact().linkAddress(),
                                node.contact().fingerprint()));
            }
        }
        return peers;
    }

    public ObjectNode describe() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("name", settings.name())
                .put("node", neighbours.self())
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
                    .put("version", node.contact().version())
                    .put("public_url", node.contact().publicUrl());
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

    /** Null if unknown: a node without a lease may not have heard of the others for long. */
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
