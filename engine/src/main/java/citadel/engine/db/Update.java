package citadel.engine.db;

import citadel.api.ArgumentException;
import citadel.api.DatabaseException;
import citadel.api.PlainValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code update}. It reads the keys, runs the game's function with nothing held, and writes only if the keys
 * still have the values that were read. Values are compared, and not versions, so a key that was removed and made again
 * is no special case. Its steps run one at a time on the scope's thread.
 */
final class Update {
    /** How long an update goes on trying while other writes keep changing its keys. */
    static final Duration MAX_RETRY_TIME = Duration.ofSeconds(30);

    private final ScopeDatabase scope;
    private final Databases shared;
    private final List<String> keys;
    private final Function<Map<String, PlainValue>, @Nullable Map<String, ?>> change;
    private final CallQueue.Call<Optional<Map<String, PlainValue>>> call;
    private final long age;
    private final long startNanos;
    private int losses;
    private RetryQueue.@Nullable Turn turn;

    Update(
            ScopeDatabase scope,
            Databases shared,
            List<String> keys,
            Function<Map<String, PlainValue>, @Nullable Map<String, ?>> change,
            CallQueue.Call<Optional<Map<String, PlainValue>>> call) {
        this.scope = scope;
        this.shared = shared;
        this.keys = keys;
        this.change = change;
        this.call = call;
        age = shared.retries.nextAge();
        startNanos = shared.nanoClock.getAsLong();
    }

    void start() {
        String contended = shared.retries.contended(keys);
        if (contended == null) {
            readAfter(CompletableFuture.completedFuture(null));
        } else {
            turn = shared.retries.join(contended, age, losses);
            readAfter(turn.begun());
        }
    }

    private void readAfter(CompletableFuture<Void> wait) {
        scope.step(() -> wait.thenCompose(none -> shared.backend.read(keys)), this::attempt, this::fail);
    }

    private void attempt(List<byte[]> before) {
        Map<String, PlainValue> values = new LinkedHashMap<>();
        List<byte[]> after;
        try {
            IntStream.range(0, keys.size()).forEach(i -> values.put(keys.get(i), StoredValues.decode(before.get(i))));
            Map<String, ?> changed = change.apply(new LinkedHashMap<>(values));
            after = changed == null ? null : apply(changed, values, before);
        } catch (Throwable e) {
            // The future that runs this would swallow it, and the scope's later calls on these keys would wait for
            // ever.
            fail(e);
            return;
        }
        if (after == null) {
            succeed(Optional.empty());
            return;
        }
        long bytes = Stream.concat(before.stream(), after.stream())
                .mapToLong(value -> value.length)
                .sum();
        var write = new DatabaseBackend.Write(keys, false, bytes, now -> changedKey(before, now) == null ? after : now);
        scope.step(
                () -> shared.backend.write(write),
                now -> {
                    String lost = changedKey(before, now);
                    if (lost == null) {
                        succeed(Optional.of(Collections.unmodifiableMap(values)));
                    } else {
                        retry(lost, now);
                    }
                },
                this::fail);
    }

    private List<byte[]> apply(Map<String, ?> changed, Map<String, PlainValue> values, List<byte[]> before) {
        List<byte[]> after = new ArrayList<>(before);
        changed.forEach((key, given) -> {
            if (!values.containsKey(key) || given == null) {
                throw new ArgumentException(
                        "change",
                        given == null
                                ? "the function gave null for '" + key + "'; to remove a key, give PlainValue.NIL"
                                : "the function gave a value for '" + key + "', which is not one of the update's keys");
            }
            PlainValue value = PlainValue.of(given);
            values.put(key, value);
            after.set(keys.indexOf(key), StoredValues.encode(value));
        });
        return after;
    }

    private void retry(String key, List<byte[]> now) {
        shared.onRetry.run();
        if (shared.nanoClock.getAsLong() - startNanos >= MAX_RETRY_TIME.toNanos()) {
            fail(new DatabaseException(
                    DatabaseException.Reason.BUSY,
                    "other writes kept changing '" + key + "' for " + MAX_RETRY_TIME.toSeconds() + " s"));
            return;
        }
        // It joins before its last turn ends, so that the oldest update stays first until it has won.
        RetryQueue.Turn next = shared.retries.join(key, age, ++losses);
        endTurn();
        turn = next;
        if (next.begun().isDone()) {
            attempt(now);
        } else {
            readAfter(next.begun());
        }
    }

    /** The first key whose value differs, or null. */
    private @Nullable String changedKey(List<byte[]> before, List<byte[]> now) {
        for (int i = 0; i < keys.size(); i++) {
            if (!Arrays.equals(before.get(i), now.get(i))) {
                return keys.get(i);
            }
        }
        return null;
    }

    private void succeed(Optional<Map<String, PlainValue>> result) {
        endTurn();
        call.succeed(result);
    }

    private void fail(Throwable failure) {
        endTurn();
        call.fail(failure);
    }

    private void endTurn() {
        if (turn != null) {
            turn.ended().complete(null);
        }
    }
}
