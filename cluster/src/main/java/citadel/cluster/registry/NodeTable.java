package citadel.cluster.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import citadel.cluster.registry.Registry.MapMismatch;
import io.lettuce.core.KeyValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The nodes as they were last read. The registry's thread updates it, and any thread reads it. */
final class NodeTable {
    private static final Logger LOG = LoggerFactory.getLogger(NodeTable.class);
    private static final Pattern LOOPBACK = Pattern.compile("127\\.[\\d.]+|[0:]+:1|localhost");

    private final Lease lease;
    private final Placement placement;
    private final Map<String, NodeDescription> descriptions = new HashMap<>();
    private volatile List<ClusterNode> nodes = List.of();
    private volatile List<String> mismatchedMaps = List.of();
    private final Map<String, Set<String>> reportedHashes = new HashMap<>();
    /** By id, the nodes whose arrival has been logged and whose departure has not. */
    private final Map<String, ClusterNode> announced = new HashMap<>();

    NodeTable(Lease lease, Placement placement) {
        this.lease = lease;
        this.placement = placement;
    }

    List<ClusterNode> all() {
        return nodes;
    }

    @Nullable
    ClusterNode find(String id) {
        return nodes.stream().filter(node -> node.id().equals(id)).findFirst().orElse(null);
    }

    List<MapMismatch> mismatches() {
        List<ClusterNode> now = nodes;
        return mismatchedMaps.stream()
                .map(map -> new MapMismatch(map, holders(now, map)))
                .filter(mismatch -> mismatch.nodesByHash().size() > 1)
                .toList();
    }

    /**
     * Takes the heartbeats that a renewal read, and fetches the descriptions that are new or have changed.
     *
     * @param quiet whether Redis is in its quiet period, in which a running node may have no entry yet
     */
    CompletableFuture<Void> update(List<NodeHeartbeat> heartbeats, boolean quiet) {
        List<NodeHeartbeat> changed = heartbeats.stream()
                .filter(heartbeat -> {
                    NodeDescription known = descriptions.get(heartbeat.id());
                    return known == null || known.version() < heartbeat.descriptionVersion();
                })
                .toList();
        if (changed.isEmpty()) {
            publish(heartbeats, false, quiet);
            return CompletableFuture.completedFuture(null);
        }
        byte[][] fields = changed.stream()
                .map(heartbeat -> ("about:" + heartbeat.id()).getBytes(UTF_8))
                .toArray(byte[][]::new);
        return lease.connection
                .call(redis -> redis.hmget(lease.key, fields))
                .handleAsync(
                        (values, error) -> {
                            // What could not be read now is asked for again after the next renewal.
                            for (int i = 0; error == null && i < changed.size(); i++) {
                                remember(changed.get(i).id(), values.get(i));
                            }
                            publish(heartbeats, true, quiet);
                            return null;
                        },
                        lease.thread);
    }

    private void remember(String id, KeyValue<byte[], byte[]> field) {
        try {
            if (field.hasValue()) {
                descriptions.put(id, NodeDescription.parse(field.getValue()));
            }
        } catch (IOException e) {
            LOG.atDebug().addKeyValue("node", id).setCause(e).log("cannot read what a node says of itself");
        }
    }

    private void publish(List<NodeHeartbeat> heartbeats, boolean descriptionsChanged, boolean quiet) {
        List<ClusterNode> fresh = new ArrayList<>();
        for (NodeHeartbeat heartbeat : heartbeats) {
            NodeDescription description = descriptions.get(heartbeat.id());
            if (description != null) {
                fresh.add(new ClusterNode(
                        heartbeat.id(),
                        description.contact(),
                        heartbeat.state(),
                        heartbeat.load(),
                        description.maps()));
            }
        }
        fresh.sort(Comparator.comparing(ClusterNode::label));
        Set<String> after = fresh.stream().map(ClusterNode::id).collect(toSet());
        List<ClusterNode> left = announced.values().stream()
                .filter(node -> !quiet && !after.contains(node.id()))
                .toList();
        List<ClusterNode> arrived =
                fresh.stream().filter(node -> !announced.containsKey(node.id())).toList();
        left.forEach(node -> log(node, "node left the cluster"));
        arrived.forEach(node -> log(node, "node is in the cluster"));
        left.forEach(node -> announced.remove(node.id()));
        arrived.forEach(node -> announced.put(node.id(), node));
        nodes = List.copyOf(fresh);
        if (!arrived.isEmpty()) {
            warnOfLoopback();
        }
        placement.update(heartbeats);
        if (descriptions.keySet().retainAll(after) || descriptionsChanged || !left.isEmpty()) {
            compareMaps(quiet);
        }
    }

    private static void log(ClusterNode node, String message) {
        LOG.atInfo()
                .addKeyValue("node", node.label())
                .addKeyValue(
                        "link", node.identity().host() + ":" + node.identity().port())
                .log(message);
    }

    /** A node that reaches Redis on its own machine listens on loopback, where no other machine finds it. */
    private void warnOfLoopback() {
        List<String> local = nodes.stream()
                .filter(node -> LOOPBACK.matcher(node.identity().host()).matches())
                .map(ClusterNode::label)
                .toList();
        if (!local.isEmpty() && local.size() < nodes.size()) {
            LOG.atWarn()
                    .addKeyValue("nodes", local)
                    .log("these nodes' links are on loopback, out of other machines' reach; set their cluster.bind");
        }
    }

    private void compareMaps(boolean quiet) {
        Map<String, Set<String>> hashes = new TreeMap<>();
        for (ClusterNode node : nodes) {
            node.maps()
                    .forEach((map, hash) -> hashes.computeIfAbsent(map, unused -> new HashSet<>())
                            .add(hash));
        }
        hashes.values().removeIf(versions -> versions.size() < 2);
        hashes.forEach((map, versions) -> {
            if (!reportedHashes.getOrDefault(map, Set.of()).containsAll(versions)) {
                Map<String, List<String>> labels = new TreeMap<>();
                holders(nodes, map)
                        .forEach((hash, holders) -> labels.put(
                                hash, holders.stream().map(ClusterNode::label).toList()));
                LOG.atWarn()
                        .addKeyValue("map", map)
                        .addKeyValue("versions", labels)
                        .log("nodes hold different versions of a map; give each the same level file and settings");
            }
        });
        if (!quiet) {
            reportedHashes.clear();
        }
        hashes.forEach((map, versions) ->
                reportedHashes.computeIfAbsent(map, unused -> new HashSet<>()).addAll(versions));
        mismatchedMaps = List.copyOf(hashes.keySet());
    }

    private static Map<String, List<ClusterNode>> holders(List<ClusterNode> nodes, String map) {
        return new TreeMap<>(nodes.stream()
                .filter(node -> node.maps().containsKey(map))
                .collect(groupingBy(node -> Objects.requireNonNull(node.maps().get(map)))));
    }
}
