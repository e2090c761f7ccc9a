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

/** A cluster whose nodes meet in Redis. Add it to a server with {@code Citadel.builder().with(new RedisCluster())}. */
public final class RedisCluster implements ClusterProvider {
    @Override
    public void check(Settings settings) throws ConfigException {
        Redis.tlsOptions(Objects.requireNonNull(settings.cluster()));
    }

    @Override
    public ClusterMember join(Settings settings, MapSource maps, Metrics metrics) throws IOException {
        return new Cluster(settings, Objects.requireNonNull(settings.cluster()), maps, metrics);
    }
}
