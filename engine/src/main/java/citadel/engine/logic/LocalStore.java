package citadel.engine.logic;

import citadel.api.LimitException;
import citadel.api.PlainValue;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The store in this process's memory. */
public final class LocalStore implements StoreBackend {
    /** The key under {@code limits}. */
    public static final String LIMIT = "store_bytes";

    /** What the heap spends on an entry besides its key and value. */
    private static final int ENTRY_OVERHEAD_BYTES = 112;

    private final Map<String, PlainValue> values = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();
    private final long maxBytes;
    private final Runnable onRefusal;

    public LocalStore(long maxBytes, Runnable onRefusal) {
        this.maxBytes = maxBytes;
        this.onRefusal = onRefusal;
    }

    @Override
    public long bytes() {
        return bytes.get();
    }

    @Override
    public PlainValue get(String key) {
        return values.getOrDefault(key, PlainValue.NIL);
    }

    @Override
    public void set(String key, @Nullable PlainValue value) {
        values.compute(key, (same, old) -> replace(key, old, value));
    }

    @Override
    public void add(String key, PlainValue amount, @Nullable CompletableFuture<PlainValue> sum) {
        PlainValue result = values.compute(
                key,
                (same, old) -> replace(
                        key,
                        old,
                        Objects.requireNonNullElse(old, PlainValue.NIL).plus(amount)));
        if (sum != null) {
            sum.complete(result);
        }
    }

    /** As {@link #set}, but ignores the limit. It is for a value that another node has already accepted. */
    public void overwrite(String key, @Nullable PlainValue value) {
        values.compute(key, (same, old) -> {
            bytes.addAndGet(size(key, value) - size(key, old));
            return value;
        });
    }

    private @Nullable PlainValue replace(String key, @Nullable PlainValue old, @Nullable PlainValue value) {
        long growth = size(key, value) - size(key, old);
        if (bytes.addAndGet(growth) > maxBytes && growth > 0) {
            bytes.addAndGet(-growth);
            onRefusal.run();
            throw new LimitException("the store is full at " + maxBytes
                    + " bytes; set keys to nil to remove them, or raise limits.store_bytes");
        }
        return value;
    }

    private static long size(String key, @Nullable PlainValue value) {
        return value == null ? 0 : value.sizeBytes() + ENTRY_OVERHEAD_BYTES + key.length();
    }
}
