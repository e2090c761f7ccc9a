package citadel.engine.db;

import citadel.api.Database;
import citadel.api.DatabaseException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;

/**
 * Where the values of a {@link Database} are kept. Arguments have been checked, and values are the result of {@link
 * StoredValues#encode}. No method waits or throws. A future may complete on any thread, and fails only with {@link
 * DatabaseException}. Thread-safe.
 */
public interface DatabaseBackend {
    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    record Row(String key, byte[] value) {}

    /** The first rows of a range, and whether it has more. */
    record Rows(List<Row> rows, boolean hasMore) {}

    /**
     * An atomic change of some keys.
     *
     * @param isBlind true if the change ignores the old values, which then need not be read
     * @param bytes about how much memory it holds
     * @param change turns the keys' values into their new ones, in the same order. It is quick, has no effects and may
     *     throw {@link DatabaseException}.
     */
    record Write(List<String> keys, boolean isBlind, long bytes, UnaryOperator<List<byte[]>> change) {}

    /** Gives the values that the keys had at one moment, in their order. */
    CompletableFuture<List<byte[]>> read(List<String> keys);

    /** Gives the values that the write was applied to, once it is durable. Writes take effect in the order made. */
    CompletableFuture<List<byte[]>> write(Write write);

    /** Gives up to that many rows. It may stop once their values have {@link Database#MAX_PAGE_BYTES} bytes. */
    CompletableFuture<Rows> list(KeyRange range, int limit);

    /** Gives the rows that have a {@linkplain StoredValues#rank rank}, by rank and then by key. */
    CompletableFuture<List<Row>> top(String prefix, int count);

    /** Completes after about that time. A backend that answers at once need not wait. */
    CompletableFuture<Void> delay(Duration time);

    /** Where the futures of calls that belong to no room complete, so that their users cannot hold up the backend. */
    Executor callbacks();
}
