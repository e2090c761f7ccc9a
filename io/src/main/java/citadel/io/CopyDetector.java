package citadel.io;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Decides when changed files that are loaded together are finished. The first part of a text file is often valid by
 * itself, so a file that may be a stalled copy is held back until it has stayed unchanged for a while or is saved
 * again. For one thread.
 */
public final class CopyDetector {
    private static final Logger LOG = LoggerFactory.getLogger(CopyDetector.class);
    /** Formats with a stated length or a closing mark, whose readers refuse a file that is cut short. */
    private static final Pattern SELF_CHECKING =
            Pattern.compile("(?i)\\.(map|glb|gltf|bin|png|vox|tmx|tsx|tx|tmj|tsj|tj|json|ldtk|ldtkl)$");

    private static final Pattern OBJ_NAME = Pattern.compile("(?i)\\.obj$");

    /** Why a file may be unfinished, and for how long it is then held back. */
    private enum Doubt {
        EMPTY("it is empty", 60, Level.WARN),
        SHORTER("it is shorter than the version in use, and has lost its end", 60, Level.WARN),
        OTHER_END("it does not end as the version in use does", 10, Level.INFO),
        OBJ("nothing shows where an OBJ file ends", 10, Level.INFO),
        NEW("it is new", 10, Level.INFO),
        MISSING("it is missing or cannot be read", 10, Level.INFO);

        final String reason;
        final int seconds;
        final Level level;

        Doubt(String reason, int seconds, Level level) {
            this.reason = reason;
            this.seconds = seconds;
            this.level = level;
        }
    }

    /** @param ending null if it is not needed, or if the file had changed again before it could be read */
    private record InUse(FileState state, @Nullable FileEnding ending) {}

    /** @param doubt null once the file counts as finished */
    private record Change(
            FileState state, long sinceNanos, @Nullable Doubt doubt) {}

    private final WatchedFiles files;
    private final long quietNanos;
    private final Map<Path, InUse> inUse = new HashMap<>();
    private final Map<Path, Change> changes = new HashMap<>();
    private Map<Path, FileState> seen = Map.of();
    private long seenSinceNanos;

    /** @param quiet how long all files must stay as they are, so that those saved together are loaded together */
    public CopyDetector(WatchedFiles files, Duration quiet) {
        this.files = files;
        quietNanos = quiet.toNanos();
    }

    /** Takes the files of the version that is live, as they were read. Changes are compared with these. */
    public void use(Map<Path, FileState> version) {
        inUse.keySet().retainAll(version.keySet());
        version.forEach((file, state) -> inUse.compute(
                file,
                (unused, old) ->
                        old != null && old.state.sameContent(state) ? old : new InUse(state, endingOf(file, state))));
    }

    /** Call it at every poll. It also reads the state of any file in use that is not given, since that may be missing. */
    public void see(Map<Path, FileState> states, long nowNanos) {
        Map<Path, FileState> all = files.look(inUse.keySet().stream()
                .filter(file -> !states.containsKey(file))
                .toList());
        all.putAll(states);
        if (!all.equals(seen)) {
            seen = all;
            seenSinceNanos = nowNanos;
            changes.entrySet().removeIf(change -> !change.getValue().state.sameContent(all.get(change.getKey())));
        }
    }

    /** Whether the files may be loaded now. */
    public boolean isReady(long nowNanos) {
        return nowNanos - seenSinceNanos >= quietNanos && areFinished(nowNanos);
    }

    /** Whether no file is held back. Ask again after a load, which may have read further files. */
    public boolean areFinished(long nowNanos) {
        seen.forEach((file, state) -> changes.compute(
                file,
                (unused, change) -> change == null ? examine(file, state) : review(file, change, state, nowNanos)));
        return changes.values().stream().allMatch(change -> change.doubt == null);
    }

    private Change examine(Path file, FileState state) {
        Doubt doubt = doubtAbout(file, state);
        if (doubt != null) {
            LOG.atLevel(doubt.level)
                    .addKeyValue("path", file)
                    .addKeyValue("reason", doubt.reason)
                    .addKeyValue("wait_s", doubt.seconds)
                    .log("waiting in case the file is still being copied"
                            + (state.size() > 0 ? "; if it is whole, save or touch it again to load it now" : ""));
        }
        return new Change(state, seenSinceNanos, doubt);
    }

    private static Change review(Path file, Change change, FileState state, long nowNanos) {
        if (change.doubt == null) {
            return change;
        }
        // A copy that continues changes the content, and one that restarts leaves the file empty again.
        boolean savedAgain = state.size() > 0 && !Objects.equals(state.modified(), change.state.modified());
        if (!savedAgain && Duration.ofNanos(nowNanos - change.sinceNanos).toSeconds() < change.doubt.seconds) {
            return change;
        }
        LOG.atInfo()
                .addKeyValue("path", file)
                .addKeyValue("reason", savedAgain ? "it was saved again" : "it did not change during the wait")
                .log("taking the file as it is");
        return new Change(state, change.sinceNanos, null);
    }

    private @Nullable Doubt doubtAbout(Path file, FileState state) {
        InUse old = inUse.get(file);
        long oldSize = old == null ? -1 : old.state.size();
        // Every box in an OBJ has the same length and ending, so a partial copy can look like the old file.
        Doubt least = OBJ_NAME.matcher(file.toString()).find() ? Doubt.OBJ : null;
        if (state.size() == oldSize) {
            // This is an edit in place. A copy would very rarely stall at exactly the old size.
            return old == null || old.state.sameContent(state) ? null : least;
        }
        if (state.size() < 0) {
            return Doubt.MISSING;
        }
        if (isSelfChecking(file)) {
            return null;
        }
        if (state.size() == 0) {
            return Doubt.EMPTY;
        }
        if (old == null || oldSize <= 0) {
            return Doubt.NEW;
        }
        if (keepsEnding(file, old.ending)) {
            return least;
        }
        return state.size() < oldSize ? Doubt.SHORTER : Doubt.OTHER_END;
    }

    private static boolean keepsEnding(Path file, @Nullable FileEnding ending) {
        try {
            return ending != null && ending.isKeptIn(file);
        } catch (IOException e) {
            return false;
        }
    }

    private static @Nullable FileEnding endingOf(Path file, FileState state) {
        if (state.size() <= 0 || isSelfChecking(file)) {
            return null;
        }
        try {
            FileEnding ending = FileEnding.of(file);
            return FileState.stamp(file).equals(state.stamp()) ? ending : null;
        } catch (IOException e) {
            return null;
        }
    }

    private static boolean isSelfChecking(Path file) {
        return SELF_CHECKING.matcher(file.toString()).find();
    }
}
