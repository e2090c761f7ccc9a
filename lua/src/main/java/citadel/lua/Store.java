package citadel.lua;

import citadel.lua.vm.PlainValue;
import citadel.lua.vm.ScriptError;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What is behind {@code citadel.store}. Thread-safe, and no method waits. A key has one character for each of its bytes.
 * A write that is refused throws a {@link ScriptError} and changes nothing.
 */
public interface Store {
    PlainValue get(String key);

    /** A null value removes the key. */
    void set(String key, @Nullable PlainValue value);

    /** A future that is given is completed on any thread, or cancelled if the addition turns out to be impossible. */
    void add(String key, PlainValue amount, @Nullable CompletableFuture<PlainValue> sum);

    /** The heap that the keys and values take. */
    long bytes();
}
