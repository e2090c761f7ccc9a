package citadel.engine.logic;

import citadel.api.PlainValue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Where the {@link citadel.api.Store} keeps its data. It is thread-safe, and no method waits. A key has one character
 * for each of its bytes. A write that is refused throws an {@link IllegalStateException} and changes nothing.
 */
public interface StoreBackend {
    PlainValue get(String key);

    /** A null value removes the key. */
    void set(String key, @Nullable PlainValue value);

    /** If a future is given, it is completed on any thread, or cancelled if the addition turns out to be impossible. */
    void add(String key, PlainValue amount, @Nullable CompletableFuture<PlainValue> sum);

    /** The heap that the keys and values take. */
    long bytes();
}
