package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keys and values that all rooms share, and in a cluster all nodes. A single server keeps them in memory until it
 * stops. Every method may be called from any thread, and none waits.
 *
 * <p>A key is a string of up to {@link #MAX_KEY_BYTES} bytes, and text is taken as UTF-8. A write that throws changes
 * nothing. It throws {@link ArgumentException} for a key or value that is too large, and {@link
 * LimitException} if the store is full. An addition to what is not a number, or past 64 bits, throws {@link
 * IllegalStateException}.
 */
public interface Store {
    /** The longest key. */
    int MAX_KEY_BYTES = 1024;

    /** The key's value, or {@link PlainValue#NIL}. */
    default PlainValue get(String key) {
        return get(key.getBytes(UTF_8));
    }

    /** As {@link #get(String)}, for a key that need not be text. */
    PlainValue get(byte[] key);

    /**
     * Replaces a key's value. A {@code get} and a {@code set} together are not atomic, so count with {@code add}.
     *
     * @param value anything that {@link PlainValue#of} takes, up to {@link PlainValue#MAX_SHARED_BYTES}; null or nil
     *     removes the key
     */
    default void set(String key, @Nullable Object value) {
        set(key.getBytes(UTF_8), value);
    }

    /** As {@link #set(String, Object)}, for a key that need not be text. */
    void set(byte[] key, @Nullable Object value);

    /** Adds a finite amount to a number, atomically. A missing key counts as 0. */
    default void add(String key, Number amount) {
        add(key.getBytes(UTF_8), amount);
    }

    /** As {@link #add(String, Number)}, for a key that need not be text. */
    void add(byte[] key, Number amount);

    /**
     * As {@link #add(String, Number)}, and gives the sum. In a cluster the sum comes later and on another thread, so go
     * on with {@link Scope#whenDone}. The future is cancelled if a write by another node has
     * made the addition impossible.
     */
    default CompletableFuture<PlainValue> addAndGet(String key, Number amount) {
        return addAndGet(key.getBytes(UTF_8), amount);
    }

    /** As {@link #addAndGet(String, Number)}, for a key that need not be text. */
    CompletableFuture<PlainValue> addAndGet(byte[] key, Number amount);
}
