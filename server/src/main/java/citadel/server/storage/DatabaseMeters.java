package citadel.server.storage;

import citadel.api.DatabaseException;
import citadel.engine.db.Databases;
import citadel.engine.limits.RepeatedLine;
import citadel.engine.metrics.Metrics;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Counts the database's reads and writes, and logs its failures. Thread-safe. */
final class DatabaseMeters {
    private static final Logger LOG = LoggerFactory.getLogger(SqlDatabase.class);
    private static final int MAX_CAUSES = 16;

    /** The series of reads, or of writes. */
    record Series(Timer answered, Counter failed) {}

    final Series reads;
    final Series writes;

    private final Counter uncertain;
    private final Counter commits;
    private final Counter refusals;
    private final SqlEngine engine;
    private final RepeatedLine failures =
            new RepeatedLine(LOG, Level.ERROR, Duration.ofSeconds(10), MAX_CAUSES, System::nanoTime);

    DatabaseMeters(Metrics metrics, SqlEngine engine, Supplier<Number> waiting) {
        this.engine = engine;
        reads = series(metrics, "read");
        writes = series(metrics, "write");
        uncertain = metrics.counter("citadel.db.uncertain.writes", "Failed writes that may have taken effect");
        commits = metrics.counter("citadel.db.commits", "Transactions, each of which holds one or more writes");
        refusals = metrics.refusals(Databases.LIMIT);
        metrics.gauge("citadel.db.waiting", "Reads and writes that wait for the database, or are under way", waiting);
    }

    private static Series series(Metrics metrics, String kind) {
        return new Series(
                Timer.builder("citadel.db.calls")
                        .description("The time of the reads and writes that succeeded, with their wait in the queue")
                        .tag("kind", kind)
                        .register(metrics.registry()),
                Counter.builder("citadel.db.failures")
                        .description("Reads and writes that failed")
                        .tag("kind", kind)
                        .register(metrics.registry()));
    }

    void count(Series series, long nanos, @Nullable Throwable failure) {
        if (failure == null) {
            series.answered.record(nanos, TimeUnit.NANOSECONDS);
        } else {
            series.failed.increment();
            uncertain.increment(failure instanceof DatabaseException known && known.mayHaveWritten() ? 1 : 0);
        }
    }

    void countCommit() {
        commits.increment();
    }

    void countRefusal() {
        refusals.increment();
    }

    /** A script may catch every error, so the operator is told here. */
    void logFailure(String problem) {
        failures.next(problem).addKeyValue("database", engine).log(problem);
    }
}
