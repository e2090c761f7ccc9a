package citadel.cluster;

import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.Registry;
import citadel.cluster.registry.Registry.MapMismatch;
import citadel.server.config.ClusterSettings;
import citadel.server.extension.ClusterJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A node's view of its cluster, for operators. It sends no commands to Redis. Thread-safe. */
final class ClusterStatus {
    /** A state that only the node itself can know, because it cannot reach Redis to report it. */
    static final String CUT_OFF = "cut_off";

    private final ClusterSettings settings;
    private final Registry registry;
    private final String self;

    ClusterStatus(ClusterSettings settings, String self, Registry registry) {
        this.settings = settings;
        this.self = self;
        this.registry = registry;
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

    ClusterJson describe() {
        boolean admits = registry.admits();
        List<ClusterJson.NodeJson> nodes = registry.nodes().stream()
                .map(node -> new ClusterJson.NodeJson(
                        node.label(),
                        ClusterJson.State.valueOf(stateOf(node, registry).toUpperCase(Locale.ROOT)),
                        holdsLease(node, admits),
                        node.load().rooms(),
                        node.load().players(),
                        node.load().connections(),
                        node.load().full(),
                        node.identity().version(),
                        node.identity().publicUrl()))
                .toList();
        return new ClusterJson(
                settings.name(),
                self,
                settings.lease().toMillis(),
                nodes,
                registry.mismatches().stream().map(ClusterStatus::describe).toList());
    }

    private static ClusterJson.MapMismatchJson describe(MapMismatch mismatch) {
        List<ClusterJson.MapVersionJson> versions = new ArrayList<>();
        mismatch.nodesByHash()
                .forEach((hash, holders) -> versions.add(new ClusterJson.MapVersionJson(
                        hash, holders.stream().map(ClusterNode::label).toList())));
        return new ClusterJson.MapMismatchJson(mismatch.map(), versions);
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
