package citadel.server.catalog;

import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.SkippedFile;
import citadel.io.CopyDetector;
import citadel.io.FileErrors;
import citadel.io.FileState;
import citadel.io.WatchedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a catalog in step with the maps folder. One thread at a time calls it, and loads run on threads of their own. */
final class FolderWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(FolderWatcher.class);
    /** How long a map's files must stay as they are before they are read. */
    private static final Duration QUIET = Duration.ofMillis(900);
    /** A limit on memory, since each running load holds a partly built map. */
    private static final int MAX_JOBS = 4;

    private final Path directory;
    private final BakeCache cache;
    private final MapMeters meters;
    private final Executor ownThread;
    private final Consumer<MapCatalog> publisher;
    private final LongSupplier nanoClock;
    private final WatchedFiles files;
    private final SortedMap<String, WatchedMap> maps = new TreeMap<>();
    private final Semaphore turn = new Semaphore(1, true);
    /** Null while the folder cannot be read. */
    private @Nullable MapFolder folder;

    private List<SkippedFile> folderProblems = List.of();
    private long polledNanos;
    private int jobs;
    private boolean stopped;

    /** @param ownThread the watcher's own thread, on which loads deliver their results */
    FolderWatcher(
            Path directory,
            BakeCache cache,
            MapMeters meters,
            Executor ownThread,
            Consumer<MapCatalog> publisher,
            LongSupplier nanoClock) {
        this.directory = directory;
        this.cache = cache;
        this.meters = meters;
        this.ownThread = ownThread;
        this.publisher = publisher;
        this.nanoClock = nanoClock;
        files = new WatchedFiles(nanoClock);
    }

    /** The first load, on the calling thread and all cores. */
    void loadAll() {
        MapCatalog catalog = CatalogLoader.load(directory, (listing, stem) -> {
            folder = listing;
            Map<Path, FileState> own = files.look(listing.filesOf(stem));
            Map<Path, FileState> linked = new HashMap<>();
            MapLoader loader = new MapLoader(
                    (name, map) -> LevelOpener.open(name, map, cache, BakeProgressLog::new),
                    file -> linked.computeIfAbsent(file, FileState::read));
            MapEntry entry = loader.load(listing, stem);
            WatchedMap map = newMap();
            map.linked = Set.copyOf(linked.keySet());
            linked.putAll(own);
            map.accept(entry, linked);
            map.see(linked, nanoClock.getAsLong());
            maps.put(stem, map);
            return entry;
        });
        folderProblems = folder == null ? catalog.skipped() : List.of();
        publisher.accept(catalog);
        pruneCache();
    }

    void poll() {
        MapFolder listing = list();
        folder = listing;
        if (listing == null) {
            return;
        }
        files.beginRound();
        polledNanos = nanoClock.getAsLong();
        boolean hasNew = !maps.keySet().containsAll(listing.stems());
        listing.stems().forEach(stem -> maps.computeIfAbsent(stem, unused -> newMap()));
        maps.forEach((stem, map) -> map.see(look(listing, stem, map), polledNanos));
        List<String> gone = maps.entrySet().stream()
                .filter(entry -> !listing.stems().contains(entry.getKey())
                        && entry.getValue().job == null
                        && entry.getValue().detector.isReady(polledNanos))
                .map(Map.Entry::getKey)
                .toList();
        for (String stem : gone) {
            WatchedMap map = maps.remove(stem);
            if (map != null) {
                noteRemoval(map.entry);
            }
        }
        if (hasNew || !gone.isEmpty()) {
            publish();
        }
        startJobs();
    }

    /** The permit that a load must hold in order to run. Safe on any thread. */
    Semaphore turn() {
        return turn;
    }

    boolean isLoading() {
        return jobs > 0;
    }

    void pruneCache() {
        cache.prune(maps.values().stream().map(map -> map.entry).toList());
    }

    /** Cancels the running loads, and starts no more. */
    void stop() {
        stopped = true;
        maps.values().stream().map(map -> map.job).filter(Objects::nonNull).forEach(BackgroundLoad::cancel);
    }

    /** Returns null if the folder cannot be read. It may be in the middle of a swap or a mount, so its maps stay. */
    private @Nullable MapFolder list() {
        MapFolder listing = null;
        List<SkippedFile> problems = List.of();
        try {
            listing = MapFolder.list(directory);
        } catch (IOException e) {
            problems = List.of(CatalogLoader.unreadable(directory, e));
            if (!problems.equals(folderProblems)) {
                LOG.atWarn()
                        .addKeyValue("maps_dir", directory)
                        .addKeyValue("error", FileErrors.reason(e))
                        .log("cannot read maps_dir, so the loaded maps stay");
            }
        }
        if (!problems.equals(folderProblems)) {
            folderProblems = problems;
            publish();
        }
        return listing;
    }

    private WatchedMap newMap() {
        return new WatchedMap(new CopyDetector(files, QUIET));
    }

    private Map<Path, FileState> look(MapFolder listing, String stem, WatchedMap map) {
        if (!listing.stems().contains(stem)) {
            return Map.of();
        }
        Map<Path, FileState> states = files.look(listing.filesOf(stem));
        states.putAll(files.look(map.linked));
        return states;
    }

    private void startJobs() {
        MapFolder listing = folder;
        if (listing == null || stopped) {
            return;
        }
        maps.forEach((stem, map) -> {
            if (jobs < MAX_JOBS
                    && map.job == null
                    && listing.stems().contains(stem)
                    && map.isOutdated()
                    && map.detector.isReady(polledNanos)) {
                start(listing, stem, map);
            }
        });
    }

    private void start(MapFolder listing, String stem, WatchedMap map) {
        BackgroundLoad job = new BackgroundLoad(turn);
        Map<Path, FileState> own = new HashMap<>(map.seen());
        own.keySet().retainAll(Set.copyOf(listing.filesOf(stem)));
        MapEntry.Version previous = map.entry.version();
        job.start(() -> {
            Map<Path, FileState> linked = new HashMap<>();
            HeapGuard heap = new HeapGuard();
            MapLoader loader =
                    new MapLoader((name, cooked) -> job.open(name, cooked, cache, heap, BakeProgressLog::new), file -> {
                        FileState state = linked.computeIfAbsent(file, FileState::read);
                        heap.require(state.size());
                    });
            MapEntry entry = null;
            try {
                entry = loader.reload(listing, stem, previous);
            } catch (CancellationException e) {
                LOG.atDebug().addKeyValue("map", stem).log("the map changed again while it was being loaded");
            } finally {
                MapEntry result = entry;
                ownThread.execute(() -> finish(map, result, own, linked));
            }
        });
        map.job = job;
        jobs++;
    }

    /** A result counts only if its files are still as they were before they were read, and none is still being copied. */
    private void finish(
            WatchedMap map, @Nullable MapEntry entry, Map<Path, FileState> own, Map<Path, FileState> linked) {
        map.job = null;
        jobs--;
        Map<Path, FileState> before = new HashMap<>(linked);
        before.putAll(own);
        Map<Path, FileState> after = files.look(before.keySet());
        map.linked = Set.copyOf(linked.keySet());
        long now = nanoClock.getAsLong();
        map.see(after, now);
        if (entry != null && after.equals(before) && map.detector.areFinished(now)) {
            if (entry.version() == null) {
                noteRemoval(map.entry);
            }
            if (map.accept(entry, before)) {
                meters.reloads.increment();
            } else if (!entry.skipped().isEmpty()) {
                meters.failedReloads.increment();
            }
            publish();
            pruneCache();
        }
        startJobs();
    }

    private void noteRemoval(MapEntry old) {
        if (old.version() != null) {
            LOG.atInfo().addKeyValue("map", old.version().map().name()).log("removed map");
            meters.reloads.increment();
        }
    }

    private void publish() {
        List<MapEntry> entries = new ArrayList<>();
        entries.add(new MapEntry(null, folderProblems));
        maps.values().forEach(map -> entries.add(map.entry));
        publisher.accept(CatalogLoader.from(
                entries,
                maps.entrySet().stream()
                        .filter(entry -> !entry.getValue().wasRead())
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet())));
    }
}
