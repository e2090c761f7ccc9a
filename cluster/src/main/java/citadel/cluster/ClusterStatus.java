package citadel.cluster;

import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.NodeLoad;
import citadel.cluster.registry.Registry;
import citadel.cluster.registry.Registry.MapMismatch;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import citadel.server.config.ClusterSettings;
import citadel.server.extension.ClusterJson;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's view of its cluster, for the console and the metrics. It sends no commands to Redis. Thread-safe. */
final class ClusterStatus {
    /** A state that only the node itself can know, because it cannot reach Redis to report it. */
    private static final String CUT_OFF = "cut_off";

    private final ClusterSettings settings;
    private final Registry registry;
    private final String self;

    ClusterStatus(ClusterSettings settings, String self, Registry registry) {
        this.settings = settings;
        this.self = self;
        this.registry = registry;
    }

    private static String word(ClusterNode.State state) {
        return state.name().toLowerCase(Locale.ROOT);
    }

    /** This node's state is current, as in {@code /health}. That of another node is as last read. */
    private String stateOf(ClusterNode node) {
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
                        ClusterJson.State.valueOf(stateOf(node).toUpperCase(Locale.ROOT)),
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

    void registerMeters(RoomManager manager, Metrics metrics) {
        List<String> states = Stream.concat(
                        Stream.of(ClusterNode.State.values()).map(ClusterStatus::word), Stream.of(CUT_OFF))
                .toList();
        for (String state : states) {
            Gauge.builder("citadel.cluster.nodes", () -> countNodesIn(state))
                    .description("Nodes, the others as last known")
                    .tag("state", state)
                    .register(metrics.registry());
        }
        metrics.gauge(
                "citadel.cluster.lease.held",
                "1 while this node's lease lets it admit players",
                () -> registry.admits() ? 1 : 0);
        metrics.gauge(
                "citadel.cluster.map.mismatches",
                "Maps of which nodes hold different versions",
                () -> registry.mismatches().size());
        metrics.gauge(
                "citadel.cluster.forwarded.sessions",
                "This node's clients that play in a room of another",
                manager.router()::forwardedCount);
        metrics.gauge(
                "citadel.cluster.visiting.sessions",
                "Other nodes' clients that play in a room of this one",
                manager.router()::remoteSessionCount);
        gaugeEachNode(metrics, "citadel.cluster.rooms", "Open rooms on each node", NodeLoad::rooms);
        gaugeEachNode(metrics, "citadel.cluster.players", "Players in each node's rooms", NodeLoad::players);
    }

    private long countNodesIn(String state) {
        return registry.nodes().stream()
                .map(this::stateOf)
                .filter(state::equals)
                .count();
    }

    /** A node's series is removed when it leaves, so there are never more series than nodes. */
    private void gaugeEachNode(Metrics metrics, String name, String description, ToIntFunction<NodeLoad> figure) {
        MultiGauge gauge = MultiGauge.builder(name).description(description).register(metrics.registry());
        metrics.beforeScrape(() -> gauge.register(
                registry.nodes().stream()
                        .map(node -> MultiGauge.Row.of(Tags.of("node", node.label()), figure.applyAsInt(node.load())))
                        .toList(),
                true));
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
