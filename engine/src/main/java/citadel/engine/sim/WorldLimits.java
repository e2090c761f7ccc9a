package citadel.engine.sim;

import citadel.engine.maps.LoadedMap;
import citadel.engine.metrics.Metrics;
import citadel.engine.query.QueriedMap;
import citadel.engine.query.QueryCounts;
import citadel.engine.settings.LimitSettings;
import citadel.engine.sync.ReplicationBudget;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The limits, counters and random numbers that all the worlds of one server share. Thread-safe. */
public final class WorldLimits {
    static final String ACTORS = "actors_per_room";
    static final String OBSTACLES = "obstacles_per_room";

    final int actorsPerRoom;
    final int obstaclesPerRoom;
    final ReplicationBudget replication;
    public final QueryCounts queries = new QueryCounts();
    public final Supplier<RandomGenerator> random;
    private final @Nullable Metrics metrics;

    /** @param metrics null for a command that has no server, which then loads no meters */
    public WorldLimits(LimitSettings limits, @Nullable Metrics metrics, Supplier<RandomGenerator> random) {
        this.random = random;
        this.metrics = metrics;
        actorsPerRoom = limits.actorsPerRoom();
        obstaclesPerRoom = limits.obstaclesPerRoom();
        replication = new ReplicationBudget(limits.replicationBytes(), () -> refused(ReplicationBudget.LIMIT));
        if (metrics != null) {
            List.of(ACTORS, OBSTACLES, ReplicationBudget.LIMIT).forEach(metrics::refusals);
            queries.bindTo(metrics);
        }
    }

    /** A loaded map, with no room's changes. */
    public QueriedMap queried(LoadedMap map) {
        return new QueriedMap(map, queries, random);
    }

    /** Counts a refusal by the limit with that key under {@code limits}. */
    void refused(String key) {
        if (metrics != null) {
            metrics.refusals(key).increment();
        }
    }
}
