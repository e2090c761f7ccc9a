package citadel.cluster.store;

import citadel.api.PlainValue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A script's change to one key, on its way to Redis. */
sealed interface Write {
    /** A null value removes the key. */
    record Set(@Nullable PlainValue value) implements Write {}

    /** The sum is null if nobody waits for it. */
    record Add(PlainValue amount, @Nullable CompletableFuture<PlainValue> sum) implements Write {}
}
