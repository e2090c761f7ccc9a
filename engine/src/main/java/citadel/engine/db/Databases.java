package citadel.engine.db;

import citadel.api.Database;
import citadel.engine.metrics.Metrics;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Gives each scope of one game its {@link Database}, over one backend. Thread-safe. */
public final class Databases {
    /** The reason in {@code citadel_refusals_total} for a call that met a full queue. */
    public static final String LIMIT = "database_calls";

    /** The thread of a scope. */
    public interface Owner {
        /** Gives a future that completes as the work does, but on that thread. It may refuse by failing at once. */
        CompletableFuture<Void> track(CompletableFuture<Void> work);
    }

    final DatabaseBackend backend;
    final RetryQueue retries;
    final LongSupplier nanoClock;
    final Runnable onRefusal;
    final Runnable onRetry;

    public Databases(DatabaseBackend backend, LongSupplier nanoClock, @Nullable Metrics metrics) {
        this.backend = backend;
        this.nanoClock = nanoClock;
        onRefusal = metrics == null ? () -> {} : metrics.refusals(LIMIT)::increment;
        onRetry = metrics == null
                ? () -> {}
                : metrics.counter("citadel.db.retries", "Tries of db.update that another write came before")::increment;
        retries = new RetryQueue(backend);
    }

    public ScopeDatabase forScope(Owner owner) {
        return new ScopeDatabase(this, owner);
    }

    /** A database whose futures and functions run on the backend's threads for callbacks. */
    public Database withoutScope() {
        return forScope(work -> work.thenRunAsync(() -> {}, backend.callbacks()));
    }
}
