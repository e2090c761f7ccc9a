package citadel.engine.query;

import citadel.api.query.Query;
import citadel.engine.metrics.Metrics;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/** How often each query has been asked, by any room or HTTP client that shares this object. Thread-safe. */
public final class QueryCounts {
    private final Map<Query, LongAdder> counts = new EnumMap<>(Query.class);

    public QueryCounts() {
        for (Query query : Query.values()) {
            counts.put(query, new LongAdder());
        }
    }

    public void bindTo(Metrics metrics) {
        counts.forEach((query, count) -> metrics.countQueries(query.label(), count));
    }

    void add(Query query) {
        Objects.requireNonNull(counts.get(query)).increment();
    }
}
