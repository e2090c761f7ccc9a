package citadel.engine.sim;

import citadel.engine.metrics.Metrics;
import citadel.engine.query.QueryCounts;
import citadel.engine.settings.LimitSettings;
import citadel.engine.sync.ReplicationBudget;
import java.util.List;
import java.util.function.Consumer;

/** The limits and counters that all the worlds of one server share. Thread-safe. */
public final class WorldLimits {
    static final String ACTORS = "actors_per_room";
    static final String OBSTACLES = "obstacles_per_room";

    final int actorsPerRoom;
    final int obstaclesPerRoom;
    final ReplicationBudget replication;
    final QueryCounts queries = new QueryCounts();
    private volatile Consumer<String> refusals = key -> {};

    public WorldLimits(LimitSettings limits) {
        actorsPerRoom = limits.actorsPerRoom();
        obstaclesPerRoom = limits.obstaclesPerRoom();
        replication = new ReplicationBudget(limits.replicationBytes(), () -> refused(ReplicationBudget.LIMIT));
    }

    /** Reports refusals and queries from now on. A command that has no server skips this, and loads no meters. */
    public void bindTo(Metrics metrics) {
        List.of(ACTORS, OBSTACLES, ReplicationBudget.LIMIT).forEach(metrics::refusals);
        refusals = key -> metrics.refusals(key).increment();
        queries.bindTo(metrics);
    }

    /** Counts a refusal by the limit with that key under {@code limits}. */
    void refused(String key) {
        refusals.accept(key);
    }
}
