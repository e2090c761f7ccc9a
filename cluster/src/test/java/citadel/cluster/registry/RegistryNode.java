package citadel.cluster.registry;

import citadel.cluster.TestSettings;
import citadel.cluster.redis.Redis;
import citadel.cluster.redis.RedisFailure;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.server.config.ClusterSettings;
import citadel.testing.TestRedis;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A node that is only a registry. */
final class RegistryNode implements AutoCloseable {
    static final int STEADY_LEASE_MILLIS = 600_000;

    final Redis redis;
    final Registry registry;
    volatile NodeLoad load = new NodeLoad(0, 0, 0, false);
    volatile MapCatalog maps = MapCatalog.of();
    private volatile boolean frozen;
    private volatile CompletableFuture<Void> thaw = CompletableFuture.completedFuture(null);

    RegistryNode(ClusterSettings settings) throws RedisFailure {
        this(settings, identity("127.0.0.1", 1));
    }

    RegistryNode(ClusterSettings settings, NodeIdentity identity) throws RedisFailure {
        redis = new Redis(settings, new Metrics());
        try {
            registry = Registry.join(redis, identity, this::load, () -> maps);
        } catch (RedisFailure e) {
            redis.close();
            throw e;
        }
    }

    static NodeIdentity identity(String host, int protocol) {
        return new NodeIdentity("dev-1", host, 1, "print", protocol, null, "0.1.0");
    }

    /** The settings of a cluster whose quiet period is over, and whose nodes renew only when a test asks them to. */
    static ClusterSettings steady(TestRedis server, String name) throws RedisFailure {
        ClusterSettings settings = TestSettings.of(server.url(), name, STEADY_LEASE_MILLIS);
        new RegistryNode(settings).close();
        server.command("HINCRBY", name + ":registry", "clock", STEADY_LEASE_MILLIS + "000");
        return settings;
    }

    /** Has each node report itself, and then read the others. */
    static void meet(RegistryNode... members) {
        for (int round = 0; round < 2; round++) {
            Arrays.stream(members).forEach(member -> member.registry.refresh().join());
        }
    }

    static ConditionFactory soon() {
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(30));
    }

    /** Stops the registry's thread at its next renewal, as a long collection of garbage would. */
    void freeze() {
        if (thaw.isDone()) {
            thaw = new CompletableFuture<>();
        }
    }

    boolean frozen() {
        return frozen;
    }

    void thaw() {
        thaw.complete(null);
    }

    Reservation reserve(String name) {
        return (Reservation) registry.reserve(name).join();
    }

    Reservation reserveOnceFree(String name) {
        return (Reservation) soon().until(() -> registry.reserve(name).join(), Reservation.class::isInstance);
    }

    RoomRegistration open(String name) {
        RoomRegistration registration =
                registry.take(name, reserve(name).roomId()).join();
        registration.open();
        return registration;
    }

    private NodeLoad load() {
        CompletableFuture<Void> awaited = thaw;
        frozen = !awaited.isDone();
        awaited.join();
        frozen = false;
        return load;
    }

    @Override
    public void close() {
        thaw();
        registry.close();
        redis.close();
    }
}
