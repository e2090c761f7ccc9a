package citadel.cli.loadtest;

import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** What the bots have seen. For the clients' thread. Times are in nanoseconds. */
final class ClientStats {
    private static final int MAX_KINDS_OF_FAILURE = 20;

    // Over the whole run, since nothing may be lost while warming up either.
    long reliableDue;
    long reliableArrived;
    final Map<String, Integer> failures = new TreeMap<>();

    /** What is counted afresh when the measuring begins. */
    Window window = new Window();

    static final class Window {
        final Histogram roundTrips = new Histogram(3);
        final Histogram deliveries = new Histogram(3);
        final Histogram snapshotGaps = new Histogram(3);
        final Histogram joins = new Histogram(3);
        long moves;
        long missedMoves;
        long refusedMoves;
        long snapshots;
        long updates;
        long roomsOpened;
    }

    void fail(String reason) {
        boolean fits = failures.size() < MAX_KINDS_OF_FAILURE || failures.containsKey(reason);
        failures.merge(fits ? reason : "other reasons", 1, Integer::sum);
    }
}
