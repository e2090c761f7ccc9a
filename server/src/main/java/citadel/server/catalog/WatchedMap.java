package citadel.server.catalog;

import citadel.io.CopyDetector;
import citadel.io.FileState;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link FolderWatcher} knows of one stem. For the watcher's thread. */
final class WatchedMap {
    final CopyDetector detector;
    MapEntry entry = MapEntry.NONE;
    /** The files that the level referred to at the last load, including missing ones. */
    Set<Path> linked = Set.of();

    @Nullable
    BackgroundLoad job;

    private Map<Path, FileState> tried = Map.of();
    private boolean failed;
    private Map<Path, FileState> seen = Map.of();

    WatchedMap(CopyDetector detector) {
        this.detector = detector;
    }

    Map<Path, FileState> seen() {
        return seen;
    }

    boolean wasRead() {
        return !tried.isEmpty();
    }

    void see(Map<Path, FileState> files, long nowNanos) {
        if (job != null && !FileState.sameContent(files, seen)) {
            job.cancel();
        }
        seen = files;
        detector.see(files, nowNanos);
    }

    /** After a failure a mere {@code touch} counts, since the cause may have been a full heap and not the file. */
    boolean isOutdated() {
        return failed ? !seen.equals(tried) : !FileState.sameContent(seen, tried);
    }

    /** Returns whether there is a new version. */
    boolean accept(MapEntry loaded, Map<Path, FileState> files) {
        failed = loaded.version() == null || loaded.version().equals(entry.version());
        entry = loaded;
        tried = files;
        if (!failed) {
            detector.use(files);
        }
        return !failed;
    }
}
