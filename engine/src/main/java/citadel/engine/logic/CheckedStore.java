package citadel.engine.logic;

import citadel.api.ArgumentException;
import citadel.api.PlainValue;
import citadel.api.Store;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The store as games see it. It checks keys and values, so that no backend has to. */
record CheckedStore(StoreBackend backend) implements Store {
    @Override
    public PlainValue get(byte[] key) {
        return backend.get(checked(key));
    }

    @Override
    public void set(byte[] key, @Nullable Object value) {
        PlainValue plain = PlainValue.of(value);
        if (plain.sizeBytes() > PlainValue.MAX_SHARED_BYTES) {
            throw new ArgumentException("value", "a value may take " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB");
        }
        backend.set(checked(key), plain.isNil() ? null : plain);
    }

    @Override
    public void add(byte[] key, Number amount) {
        backend.add(checked(key), checked(amount), null);
    }

    @Override
    public CompletableFuture<PlainValue> addAndGet(byte[] key, Number amount) {
        CompletableFuture<PlainValue> sum = new CompletableFuture<>();
        backend.add(checked(key), checked(amount), sum);
        return sum;
    }

    private static String checked(byte[] key) {
        if (key.length > MAX_KEY_BYTES) {
            throw new ArgumentException("key", "a key may have " + MAX_KEY_BYTES + " bytes");
        }
        return new String(key, StandardCharsets.ISO_8859_1);
    }

    private static PlainValue checked(Number amount) {
        if (!Double.isFinite(amount.doubleValue())) {
            throw new ArgumentException("amount", "the amount must be finite, not " + amount);
        }
        return PlainValue.of(amount);
    }
}
