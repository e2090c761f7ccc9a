package citadel.api;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keys and values that last: a write whose future has completed survives a crash. All rooms share them, and in a cluster
 * all nodes. No method waits, and each may be called from any thread.
 *
 * <pre>{@code
 * room.whenDone(room.db().add("wins:" + player.userId(), 1), wins -> announce(player, wins.asLong()));
 * }</pre>
 *
 * <p>The futures of {@link Scope#db()} complete on that scope's thread, so never wait for one there. The calls of one
 * scope on one key take effect in the order in which they were made. Cancelling a future does not stop its call.
 *
 * <p>A key is text of 1 to {@link #MAX_KEY_BYTES} bytes in UTF-8, and keys are compared by those bytes. A bad argument
 * throws {@link ArgumentException} at once. If a call cannot be done, its future fails with {@link DatabaseException}.
 */
public interface Database {
    /** The longest key. */
    int MAX_KEY_BYTES = 1024;

    /** How many keys one {@link #update(List, Function) update} may change. */
    int MAX_UPDATE_KEYS = 32;

    /** The most entries that {@link #list} or {@link #top} gives at once. */
    int MAX_ENTRIES = 1000;

    /** How many entries a page has, unless the call says otherwise. */
    int DEFAULT_ENTRIES = 100;

    /** A page ends early once the {@link PlainValue#sizeBytes} of its values reach this. */
    int MAX_PAGE_BYTES = 1 << 20;

    /** A key and its value, which is never nil. */
    record Entry(String key, PlainValue value) {}

    /**
     * Some of the entries that have a prefix, in the order of their keys.
     *
     * @param next what to pass as {@code after} for the next page, or null if this is the last
     */
    record Page(List<Entry> entries, @Nullable String next) {}

    /** Gives the key's value, or {@link PlainValue#NIL} if there is no such key. */
    CompletableFuture<PlainValue> get(String key);

    /**
     * Sets a key's value. A {@code get} and a {@code put} together are not atomic, so use {@code update} for that.
     *
     * @param value anything but nil that {@link PlainValue#of} takes, up to {@link PlainValue#MAX_SHARED_BYTES}
     */
    CompletableFuture<Void> put(String key, Object value);

    /** Removes a key, if it exists. */
    CompletableFuture<Void> delete(String key);

    /** Adds a finite amount to a number atomically, and gives the sum. A missing key counts as 0. */
    CompletableFuture<PlainValue> add(String key, Number amount);

    /**
     * Replaces a key's value with a function of it, atomically. If another write comes between the read and the write,
     * the function runs again on the newer value, so it should have no other effects. It runs on the scope's thread.
     *
     * @param change takes the value, or nil. It returns the new value, {@link PlainValue#NIL} to remove the key, or
     *     null to write nothing. If it throws, nothing is written and the future fails with that exception.
     * @return the new value, or nothing if the function returned null
     */
    default CompletableFuture<Optional<PlainValue>> update(String key, Function<PlainValue, @Nullable Object> change) {
        CompletableFuture<Optional<Map<String, PlainValue>>> all = update(List.of(key), values -> {
            Object changed = change.apply(Objects.requireNonNull(values.get(key)));
            return changed == null ? null : Map.of(key, changed);
        });
        return all.thenApply(written -> written.map(values -> values.get(key)));
    }

    /**
     * As {@link #update(String, Function)}, for several distinct keys that change together or not at all.
     *
     * @param change takes the value of each key, which may be nil. It returns new values for some or all of the keys,
     *     or null to write nothing.
     * @return the value of each key afterwards, or nothing if the function returned null
     */
    CompletableFuture<Optional<Map<String, PlainValue>>> update(
            List<String> keys, Function<Map<String, PlainValue>, @Nullable Map<String, ?>> change);

    /** Gives the first page of the entries whose keys begin with the prefix, which may be empty. */
    default CompletableFuture<Page> list(String prefix) {
        return list(prefix, null, DEFAULT_ENTRIES);
    }

    /**
     * Gives a page of the entries whose keys begin with the prefix.
     *
     * @param after only keys that sort after this one are given; null to begin with the first
     * @param limit from 1 to {@link #MAX_ENTRIES}
     */
    CompletableFuture<Page> list(String prefix, @Nullable String after, int limit);

    /**
     * Gives the highest numbers among the keys that begin with the prefix, highest first. Equal numbers are in the order
     * of their keys, and other values are left out. It is quickest if the prefix reaches to the last {@code :} or {@code
     * /} of those keys.
     *
     * @param count from 1 to {@link #MAX_ENTRIES}
     */
    CompletableFuture<List<Entry>> top(String prefix, int count);
}
