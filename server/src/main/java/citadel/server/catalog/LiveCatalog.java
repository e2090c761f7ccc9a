package citadel.server.catalog;

import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.io.Poller;
import citadel.server.config.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A server's current maps, which follow the maps folder. Safe on any thread. */
public final class LiveCatalog implements MapSource, AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration CACHE_SWEEP = Duration.ofMinutes(2);

    private final BakeCache cache;
    private final MapMeters meters = new MapMeters();
    private final List<Consumer<MapCatalog>> listeners = new CopyOnWriteArrayList<>();
    private final Poller poller = new Poller("map-watcher");
    private volatile MapCatalog current = MapCatalog.of();
    private @Nullable FolderWatcher watcher;

    private LiveCatalog(BakeCache cache) {
        this.cache = cache;
    }

    /**
     * Loads {@code runtime.maps_dir} on the calling thread.
     *
     * @param cacheDirectory null to keep no baked navmeshes
     * @param nanoClock times how long a changed file must stay unchanged before it is read
     */
    public static LiveCatalog load(Settings settings, @Nullable Path cacheDirectory, LongSupplier nanoClock) {
        Path maps = settings.runtime().mapsDir();
        BakeCache cache = new BakeCache(cacheDirectory, maps);
        LiveCatalog live = new LiveCatalog(cache);
        if (settings.runtime().reloadMaps()) {
            live.watcher = new FolderWatcher(maps, cache, live.meters, live.poller, live::publish, nanoClock);
            live.watcher.loadAll();
        } else {
            live.publish(CatalogLoader.loadWith(maps, cache));
        }
        return live;
    }

    /** A catalog that never changes. */
    public static LiveCatalog of(MapCatalog catalog) {
        LiveCatalog live = new LiveCatalog(BakeCache.none());
        live.publish(catalog);
        return live;
    }

    /** Registers the meters, and starts to watch the folder if {@code runtime.reload_maps} is on. Call it once. */
    public void start(Metrics metrics) {
        meters.register(metrics, this, cache);
        if (watcher != null) {
            poller.repeat(POLL, watcher::poll);
            poller.repeat(CACHE_SWEEP, watcher::pruneCache);
        }
    }

    @Override
    public MapCatalog current() {
        return current;
    }

    /** The listener gets each new catalog once it is {@link #current}, and must not block. */
    public void onChange(Consumer<MapCatalog> listener) {
        listeners.add(listener);
    }

    public BackgroundLoad newBackgroundLoad() {
        return new BackgroundLoad(watcher != null ? watcher.turn() : new Semaphore(1, true));
    }

    @Override
    public void close() {
        if (watcher != null) {
            poller.execute(watcher::stop);
        }
        poller.close();
    }

    private void publish(MapCatalog catalog) {
        meters.published(catalog);
        current = catalog;
        listeners.forEach(listener -> listener.accept(catalog));
    }
}
