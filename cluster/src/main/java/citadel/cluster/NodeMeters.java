package citadel.cluster;

import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.NodeLoad;
import citadel.cluster.registry.Registry;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The gauges of the cluster's nodes, as this one last read them. */
final class NodeMeters {
    private NodeMeters() {}

    static void register(Registry registry, RoomManager manager, Metrics metrics) {
        List<String> states = Stream.concat(
                        Stream.of(ClusterNode.State.values()).map(ClusterStatus::word),
                        Stream.of(ClusterStatus.CUT_OFF))
                .toList();
        for (String state : states) {
            Gauge.builder(
                            "citadel.cluster.nodes",
                            () -> registry.nodes().stream()
                                    .filter(node -> ClusterStatus.stateOf(node, registry)
                                            .equals(state))
                                    .count())
                    .description("Nodes, the others as last known")
                    .tag("state", state)
                    .register(metrics.registry());
        }
        Gauge.builder("citadel.cluster.lease.held", () -> registry.admits() ? 1 : 0)
                .description("1 while this node's lease lets it admit players")
                .register(metrics.registry());
        Gauge.builder(
                        "citadel.cluster.map.mismatches",
                        () -> registry.mismatches().size())
                .description("Maps of which nodes hold different versions")
                .register(metrics.registry());
        Gauge.builder("citadel.cluster.forwarded.sessions", manager.router()::forwardedCount)
                .description("This node's clients that play in a room of another")
                .register(metrics.registry());
        Gauge.builder("citadel.cluster.visiting.sessions", manager.router()::remoteSessionCount)
                .description("Other nodes' clients that play in a room of this one")
                .register(metrics.registry());
        forEachNode(registry, metrics, "citadel.cluster.rooms", "Open rooms on each node", NodeLoad::rooms);
        forEachNode(registry, metrics, "citadel.cluster.players", "Players in each node's rooms", NodeLoad::players);
    }

    /** A node's series is removed when it leaves, so there are never more series than nodes. */
    private static void forEachNode(
            Registry registry, Metrics metrics, String name, String description, ToIntFunction<NodeLoad> figure) {
        MultiGauge gauge = MultiGauge.builder(name).description(description).register(metrics.registry());
        metrics.beforeScrape(() -> gauge.register(
                registry.nodes().stream()
                        .map(node -> MultiGauge.Row.of(Tags.of("node", node.label()), figure.applyAsInt(node.load())))
                        .toList(),
                true));
    }
}
