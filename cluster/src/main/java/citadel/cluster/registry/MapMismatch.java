package citadel.cluster.registry;

import java.util.List;
import java.util.Map;

/** A map of which nodes hold different versions. A node that lacks the map is in no list. */
public record MapMismatch(String map, Map<String, List<ClusterNode>> nodesByHash) {}
