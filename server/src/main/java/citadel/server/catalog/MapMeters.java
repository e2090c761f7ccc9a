package citadel.server.catalog;

import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The meters of the maps. They count from the first load, and are registered afterwards. Safe on any thread. */
final class MapMeters {
    final LongAdder reloads = new LongAdder();
    final LongAdder failedReloads = new LongAdder();

    private final LongAdder bakes = new LongAdder();
    private final LongAdder bakeNanos = new LongAdder();
    private final Set<Level> versions = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    BakedNavigation bake(GameMap map, BakeProgress progress) throws MapException {
        long start = System.nanoTime();
        try {
            return Baker.bake(map, progress);
        } finally {
            bakeNanos.add(System.nanoTime() - start);
            bakes.increment();
        }
    }

    void published(MapCatalog catalog) {
        catalog.maps().forEach(map -> versions.add(map.level()));
    }

    void register(Metrics metrics, MapSource source) {
        MeterRegistry registry = metrics.registry();
        Gauge.builder("citadel.maps", () -> source.current().names().size())
                .description("Maps that a new room can have")
                .register(registry);
        Gauge.builder("citadel.maps.skipped", () -> source.current().skipped().size())
                .description("Level files that could not be used")
                .register(registry);
        Gauge.builder("citadel.map.versions", versions::size)
                .description("Versions of maps in memory, those that only running rooms have included")
                .register(registry);
        FunctionCounter.builder("citadel.bakes", bakes, LongAdder::sum)
                .description("Navmeshes that were in neither the map nor the cache")
                .register(registry);
        FunctionCounter.builder("citadel.bake.seconds", bakeNanos, nanos -> nanos.sum() / 1e9)
                .description("Time spent baking")
                .register(registry);
        registerReloads(registry, "ok", reloads);
        registerReloads(registry, "failed", failedReloads);
    }

    private static void registerReloads(MeterRegistry registry, String result, LongAdder count) {
        FunctionCounter.builder("citadel.map.reloads", count, LongAdder::sum)
                .description("Maps that were added, changed or removed while the server ran")
                .tag("result", result)
                .register(registry);
    }
}
