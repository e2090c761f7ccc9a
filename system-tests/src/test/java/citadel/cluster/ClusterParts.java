package citadel.cluster;

import citadel.cluster.link.Links;
import citadel.cluster.registry.Registry;
import citadel.server.extension.ClusterMember;

/** Gives tests in other packages the parts of a running node, which the cluster does not expose. */
public final class ClusterParts {
    private ClusterParts() {}

    public static Registry registry(ClusterMember node) {
        return ((RedisClusterMember) node).registry;
    }

    public static Links links(ClusterMember node) {
        return ((RedisClusterMember) node).links;
    }
}
