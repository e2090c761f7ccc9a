package citadel.server.catalog;

import citadel.spatial.BakeProgress;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shows how a long bake is going, and says nothing of a short one. It writes ordinary log lines and not a bar, so it
 * reads the same on a terminal, in a file and as JSON.
 */
final class BakeProgressLog implements BakeProgress {
    private static final Logger LOG = LoggerFactory.getLogger(BakeProgressLog.class);
    private static final long SHORTEST_PAUSE_NANOS = Duration.ofSeconds(2).toNanos();
    private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(30).toNanos();

    private final String mapName;
    private final LongSupplier nanoClock;
    private final long startedAt;
    private long nextLineAt;
    private boolean shown;

    BakeProgressLog(String mapName) {
        this(mapName, System::nanoTime);
    }

    BakeProgressLog(String mapName, LongSupplier nanoClock) {
        this.mapName = mapName;
        this.nanoClock = nanoClock;
        startedAt = nanoClock.getAsLong();
        nextLineAt = SHORTEST_PAUSE_NANOS;
    }

    @Override
    public synchronized void report(int done, int total) {
        long elapsed = nanoClock.getAsLong() - startedAt;
        boolean finished = done >= total;
        if (finished ? !shown : elapsed < nextLineAt) {
            return;
        }
        shown = !finished;
        // The pause grows with the bake, so that even an hour of it leaves a log that can be read.
        nextLineAt = elapsed + Math.min(Math.max(SHORTEST_PAUSE_NANOS, elapsed / 4), LONGEST_PAUSE_NANOS);
        LOG.atInfo()
                .addKeyValue("map", mapName)
                .addKeyValue("percent", finished ? 100 : 100L * done / total)
                .addKeyValue("seconds", Duration.ofNanos(elapsed).toSeconds())
                .log("baking navigation mesh");
    }
}
