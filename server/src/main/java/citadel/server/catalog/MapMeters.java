package citadel.server.catalog;

import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.spatial.Level;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The meters of the maps. They count from the first load, and are registered afterwards. Safe on any thread. */
final class MapMeters {
    final LongAdder reloads = new LongAdder();
    final LongAdder failedReloads = new LongAdder();

    private final Set<Level> versions = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    void published(MapCatalog catalog) {
        catalog.maps().forEach(map -> versions.add(map.level()));
    }

    void register(Metrics metrics, MapSource source, BakeCache cache) {
        MeterRegistry registry = metrics.registry();
        metrics.gauge(
                "citadel.maps",
                "Maps that a new room can have",
                () -> source.current().names().size());
        metrics.gauge(
                "citadel.maps.skipped",
                "Level files that could not be used",
                () -> source.current().skipped().size());
        metrics.gauge(
                "citadel.map.versions",
                "Versions of maps in memory, those that only running rooms have included",
                versions::size);
        FunctionCounter.builder("citadel.bakes", cache.bakes, LongAdder::sum)
                .description("Navmeshes that were in neither the map nor the cache")
                .register(registry);
        FunctionCounter.builder("citadel.bake.seconds", cache.bakeNanos, nanos -> nanos.sum() / 1e9)
                .description("Time spent baking")
                .register(registry);
        Map.of("ok", reloads, "failed", failedReloads)
                .forEach((result, count) -> FunctionCounter.builder("citadel.map.reloads", count, LongAdder::sum)
                        .description("Maps that were added, changed or removed while the server ran")
                        .tag("result", result)
                        .register(registry));
    }
}
