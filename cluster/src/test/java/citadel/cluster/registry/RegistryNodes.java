package citadel.cluster.registry;

import citadel.cluster.redis.RedisFailure;
import citadel.server.config.ClusterSettings;
import java.util.ArrayList;
import java.util.List;

/** Starts a test's nodes, and closes them after it. */
final class RegistryNodes implements AutoCloseable {
    private final List<RegistryNode> started = new ArrayList<>();

    RegistryNode join(ClusterSettings settings) throws RedisFailure {
        return join(settings, RegistryNode.identity("127.0.0.1", 1));
    }

    RegistryNode join(ClusterSettings settings, NodeIdentity identity) throws RedisFailure {
        RegistryNode member = new RegistryNode(settings, identity);
        started.add(member);
        return member;
    }

    @Override
    public void close() {
        started.forEach(RegistryNode::close);
    }
}
