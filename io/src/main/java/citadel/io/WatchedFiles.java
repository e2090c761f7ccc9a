package citadel.io;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Tracks the state of files that are checked repeatedly, and reads one only when it may have changed. It polls,
 * since network and container mounts send no events. For one thread.
 */
public final class WatchedFiles {
    /** Longer than the coarsest file clock in use, FAT's two seconds. */
    private static final long CLOCK_TICK_NANOS = Duration.ofMillis(2500).toNanos();

    /** @param certain whether it was read late enough that any later write must change its stamp */
    private record Known(FileState state, long stampSeenNanos, boolean certain) {}

    private final LongSupplier nanoClock;
    private Map<Path, Known> lastRound = new HashMap<>();
    private Map<Path, Known> thisRound = new HashMap<>();

    public WatchedFiles(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Forgets the files that were not looked at since the call before. */
    public void beginRound() {
        lastRound = thisRound;
        thisRound = new HashMap<>();
    }

    public Map<Path, FileState> look(Collection<Path> files) {
        Map<Path, FileState> states = new HashMap<>();
        files.forEach(file -> states.put(file, look(file)));
        return states;
    }

    private FileState look(Path file) {
        Known known = thisRound.getOrDefault(file, lastRound.get(file));
        long now = nanoClock.getAsLong();
        if (known == null || known.state().size() < 0 || !known.state().stamp().equals(FileState.stamp(file))) {
            known = new Known(FileState.read(file), now, false);
        } else if (!known.certain() && now - known.stampSeenNanos() > CLOCK_TICK_NANOS) {
            FileState state = FileState.read(file);
            known = new Known(state, now, state.stamp().equals(known.state().stamp()));
        }
        thisRound.put(file, known);
        return known.state();
    }
}
