package citadel.cluster;

import citadel.cluster.redis.Redis;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.ClusterProvider;
import java.io.IOException;
import java.util.Objects;

/**
 * Makes a server a node of a cluster whose nodes find each other through Redis. Add it with {@code
 * Citadel.builder().with(new RedisCluster())}, and set {@code cluster.redis_url}.
 *
 * <p>Do not log {@code io.lettuce.core.protocol.CommandEncoder} at the trace level: it prints the Redis password.
 */
public final class RedisCluster implements ClusterProvider {
    @Override
    public void check(Settings settings) throws ConfigException {
        Redis.tlsOptions(Objects.requireNonNull(settings.cluster()));
    }

    @Override
    public ClusterMember join(Settings settings, MapSource maps, Metrics metrics) throws IOException {
        return new RedisClusterMember(settings, Objects.requireNonNull(settings.cluster()), maps, metrics);
    }
}
