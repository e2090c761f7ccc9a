package citadel.engine.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/**
 * One server's meters. Safe on any thread. Each part registers its own when it starts, so that they show at 0 and no hot
 * path looks one up. A tag's value never comes from a client or a script.
 */
public final class Metrics {
    /** Of {@link #scrape}. */
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<String, List<LongAdder>> queries = new ConcurrentHashMap<>();
    private final List<Runnable> refreshers = new CopyOnWriteArrayList<>();

    public MeterRegistry registry() {
        return registry;
    }

    public Counter counter(String name, String description) {
        return Counter.builder(name).description(description).register(registry);
    }

    public void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }

    /** The count of refusals for one reason, which for a limit is the name of its key. */
    public Counter refusals(String reason) {
        return Counter.builder("citadel.refusals")
                .description("Connections, logins, joins, moves and script calls that were refused")
                .tag("reason", reason)
                .register(registry);
    }

    /** Adds a count to the series of one kind of map query, which scripts and HTTP share. */
    public void countQueries(String kind, LongAdder count) {
        queries.computeIfAbsent(kind, this::registerQueries).add(count);
    }

    private List<LongAdder> registerQueries(String kind) {
        List<LongAdder> counts = new CopyOnWriteArrayList<>();
        FunctionCounter.builder(
                        "citadel.queries",
                        counts,
                        all -> all.stream().mapToLong(LongAdder::sum).sum())
                .description("Map queries that scripts and HTTP clients have made")
                .tag("kind", kind)
                .register(registry);
        return counts;
    }

    /** For meters whose series come and go. No two refreshers run at once. */
    public void beforeScrape(Runnable refresher) {
        refreshers.add(refresher);
    }

    /** In the text format of Prometheus. */
    public synchronized String scrape() {
        refreshers.forEach(Runnable::run);
        return registry.scrape();
    }
}
