package citadel.server.cluster.registry;

import citadel.server.catalog.MapCatalog;
import citadel.server.cluster.redis.Redis;
import citadel.server.cluster.redis.RedisFailure;
import citadel.server.config.ClusterSettings;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A node that is only a registry. */
final class Member implements AutoCloseable {
    final Redis redis;
    final Registry registry;
    volatile Load load = new Load(0, 0, 0, false);
    volatile MapCatalog maps = MapCatalog.of();
    private volatile CompletableFuture<Void> thaw = CompletableFuture.completedFuture(null);

    Member(ClusterSettings settings) throws RedisFailure {
        this(settings, 1);
    }

    Member(ClusterSettings settings, int protocol) throws RedisFailure {
        redis = new Redis(settings);
        try {
            Contact contact = new Contact("dev-1", "127.0.0.1", 1, "print", protocol, null);
            registry = Registry.join(redis, contact, this::load, () -> maps);
        } catch (RedisFailure e) {
            redis.close();
            throw e;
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

    void thaw() {
        thaw.complete(null);
    }

    Reservation reserve(String name) {
        return (Reservation) registry.reserve(name).join();
    }

    Holding open(String name) {
        Holding holding = registry.take(name, reserve(name).roomId()).join();
        holding.open();
        return holding;
    }

    private Load load() {
        thaw.join();
        return load;
    }

    @Override
    public void close() {
        thaw();
        registry.close();
        redis.close();
    }
}
