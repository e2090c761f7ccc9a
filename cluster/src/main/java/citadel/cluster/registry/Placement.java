package citadel.cluster.registry;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses the node for a new room. Safe on any thread. */
final class Placement {
    /** A new room counts as one room and one player. */
    private static final int WEIGHT_OF_NEW_ROOM = 2;

    /** Rooms that this node has placed on another since that one last reported its load. */
    private static final class Recent {
        long renewedMicros;
        int placed;
    }

    private final String self;
    private final int protocol;
    private Map<String, Recent> recent = new HashMap<>();

    Placement(String self, int protocol) {
        this.self = self;
        this.protocol = protocol;
    }

    synchronized void update(List<NodeHeartbeat> heartbeats) {
        Map<String, Recent> kept = new HashMap<>();
        for (NodeHeartbeat heartbeat : heartbeats) {
            Recent count = recent.getOrDefault(heartbeat.id(), new Recent());
            if (count.renewedMicros != heartbeat.renewedMicros()) {
                count.renewedMicros = heartbeat.renewedMicros();
                count.placed = 0;
            }
            kept.put(heartbeat.id(), count);
        }
        recent = kept;
    }

    /** The nodes that could take a room on the map. */
    List<ClusterNode> candidates(List<ClusterNode> nodes, String map) {
        // Normalized as in the catalog, so that an accent matches however it is encoded.
        String composed = Normalizer.normalize(map, Normalizer.Form.NFC);
        Predicate<ClusterNode> hasMap =
                node -> node.maps().containsKey(map) || node.maps().containsKey(composed);
        // If any node has the map, only such nodes count, even if all are busy. Elsewhere the room would have no map.
        boolean someHaveIt = nodes.stream().anyMatch(hasMap);
        return nodes.stream()
                .filter(node -> node.state() == ClusterNode.State.READY || node.state() == ClusterNode.State.CLAIMING)
                .filter(node -> !node.load().full())
                .filter(node -> node.identity().protocol() == protocol)
                .filter(node -> !someHaveIt || hasMap.test(node))
                .toList();
    }

    synchronized Optional<ClusterNode> place(List<ClusterNode> nodes, String map, Set<String> except) {
        // A tie goes to this node, which saves forwarding. Other ties are ordered differently on each node.
        Optional<ClusterNode> chosen = candidates(nodes, map).stream()
                .filter(node -> !except.contains(node.id()))
                .min(Comparator.comparingLong(this::weight)
                        .thenComparing(node -> !node.id().equals(self))
                        .thenComparingInt(node -> node.id().hashCode() ^ self.hashCode()));
        chosen.ifPresent(node -> recent.computeIfAbsent(node.id(), unused -> new Recent()).placed++);
        return chosen;
    }

    private long weight(ClusterNode node) {
        Recent count = recent.get(node.id());
        return (long) node.load().rooms()
                + node.load().players()
                + (count == null ? 0 : WEIGHT_OF_NEW_ROOM * count.placed);
    }
}
