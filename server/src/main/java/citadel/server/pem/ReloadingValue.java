package citadel.server.pem;

import citadel.engine.limits.RepeatedLine;
import citadel.io.Poller;
import citadel.server.config.ConfigException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Keys or a certificate that a background thread loads again every two seconds. While loading fails, the last good
 * value stays in use and the log warns once. Safe on any thread.
 */
public final class ReloadingValue<T> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReloadingValue.class);
    private static final Duration PERIOD = Duration.ofSeconds(2);

    /** Runs on the background thread, and may block. */
    public interface Loader<T> {
        T load(T current) throws ConfigException;
    }

    private final Poller poller = new Poller("keys");
    private final RepeatedLine failures = RepeatedLine.oncePerCause(LOG, Level.WARN, 16);
    private final String name;
    private final Consumer<T> onChange;
    private volatile T current;
    private CompletableFuture<Void> requested = CompletableFuture.completedFuture(null);

    /** The name, such as "the TLS certificate", is for the log. */
    public ReloadingValue(String name, T first, Loader<T> loader, Consumer<T> onChange) {
        this.name = name;
        this.current = first;
        this.onChange = onChange;
        poller.repeat(PERIOD, () -> reload(loader));
    }

    public T current() {
        return current;
    }

    /** Loads ahead of the next period. Callers that ask before it is done share the one load. */
    public synchronized CompletableFuture<Void> reloadNow(Loader<T> loader) {
        if (requested.isDone()) {
            requested = CompletableFuture.runAsync(() -> reload(loader), poller);
        }
        return requested;
    }

    private void reload(Loader<T> loader) {
        try {
            T loaded = loader.load(current);
            failures.reset();
            if (!current.equals(loaded)) {
                current = loaded;
                onChange.accept(loaded);
            }
        } catch (ConfigException | RuntimeException e) {
            String problem = String.valueOf(e.getMessage());
            failures.next(problem).addKeyValue("error", problem).log("keeping " + name + " in use");
        }
    }

    @Override
    public void close() {
        poller.close();
    }
}
