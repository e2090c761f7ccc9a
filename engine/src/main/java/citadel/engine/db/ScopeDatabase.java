package citadel.engine.db;

import citadel.api.ArgumentException;
import citadel.api.Database;
import citadel.api.DatabaseException;
import citadel.api.PlainValue;
import citadel.api.runtime.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The database as one room, or the lobby, sees it. It checks arguments, so that no backend has to. Thread-safe. */
public final class ScopeDatabase implements Database {
    private final Databases shared;
    private final DatabaseBackend backend;
    private final Databases.Owner owner;
    private final CallQueue calls;

    ScopeDatabase(Databases shared, Databases.Owner owner) {
        this.shared = shared;
        this.owner = owner;
        backend = shared.backend;
        calls = new CallQueue(shared.onRefusal);
    }

    @Override
    public CompletableFuture<PlainValue> get(String key) {
        List<String> keys = List.of(StoredValues.checkKey(key));
        return call(
                CallQueue.Kind.READ,
                keys,
                key.length(),
                () -> backend.read(keys).thenApply(values -> StoredValues.decode(values.get(0))));
    }

    @Override
    public CompletableFuture<Void> put(String key, Object value) {
        PlainValue plain = PlainValue.of(value);
        if (plain.isNil()) {
            throw new ArgumentException("value", "a value cannot be nil; to remove a key, use delete");
        }
        return replace(key, StoredValues.encode(plain));
    }

    @Override
    public CompletableFuture<Void> delete(String key) {
        return replace(key, StoredValues.MISSING);
    }

    private CompletableFuture<Void> replace(String key, byte[] value) {
        List<String> keys = List.of(StoredValues.checkKey(key));
        var write = new DatabaseBackend.Write(keys, true, (long) key.length() + value.length, old -> List.of(value));
        return call(
                CallQueue.Kind.WRITE,
                keys,
                write.bytes(),
                () -> backend.write(write).thenRun(() -> {}));
    }

    @Override
    public CompletableFuture<PlainValue> add(String key, Number amount) {
        List<String> keys = List.of(StoredValues.checkKey(key));
        if (!Double.isFinite(amount.doubleValue())) {
            throw new ArgumentException("amount", "the amount must be finite, not " + amount);
        }
        PlainValue plain = PlainValue.of(amount);
        Function<List<byte[]>, PlainValue> sum = old -> StoredValues.sum(old.get(0), plain);
        var write = new DatabaseBackend.Write(
                keys, false, key.length(), old -> List.of(sum.apply(old).toBytes()));
        return call(
                CallQueue.Kind.WRITE,
                keys,
                write.bytes(),
                () -> backend.write(write).thenApply(sum));
    }

    @Override
    public CompletableFuture<Optional<Map<String, PlainValue>>> update(
            List<String> keys, Function<Map<String, PlainValue>, @Nullable Map<String, ?>> change) {
        List<String> checked = keys.stream().map(StoredValues::checkKey).toList();
        if (checked.isEmpty() || checked.size() > MAX_UPDATE_KEYS) {
            throw new ArgumentException("keys", "an update takes from 1 to " + MAX_UPDATE_KEYS + " keys");
        }
        if (Set.copyOf(checked).size() < checked.size()) {
            throw new ArgumentException("keys", "an update cannot have the same key twice");
        }
        long bytes = checked.stream().mapToLong(String::length).sum();
        return calls.add(
                CallQueue.Kind.UPDATE, checked, bytes, call -> new Update(this, shared, checked, change, call).start());
    }

    @Override
    public CompletableFuture<Page> list(String prefix, @Nullable String after, int limit) {
        KeyRange range = KeyRange.of(
                StoredValues.checkText("prefix", prefix),
                after == null ? null : StoredValues.checkText("after", after));
        checkCount("limit", limit);
        return call(
                CallQueue.Kind.READ,
                List.of(),
                prefix.length(),
                () -> backend.list(range, limit).thenApply(ScopeDatabase::page));
    }

    @Override
    public CompletableFuture<List<Entry>> top(String prefix, int count) {
        StoredValues.checkText("prefix", prefix);
        checkCount("count", count);
        return call(
                CallQueue.Kind.READ,
                List.of(),
                prefix.length(),
                () -> backend.top(prefix, count)
                        .thenApply(
                                rows -> rows.stream().map(ScopeDatabase::entry).toList()));
    }

    /** Whether so many calls are unfinished that work which can wait should leave the rest of the queue free. */
    public boolean hasBacklog() {
        return calls.hasBacklog();
    }

    /** Starts some work of the backend, and goes on with its outcome on the scope's thread. */
    <T> void step(Supplier<CompletableFuture<T>> start, Consumer<T> onResult, Consumer<Throwable> onFailure) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        CompletableFuture<Void> back = owner.track(done);
        Throwable refusal = back.handle((none, failure) -> failure).getNow(null);
        if (refusal != null) {
            onFailure.accept(
                    new DatabaseException(DatabaseException.Reason.UNAVAILABLE, String.valueOf(refusal.getMessage())));
            return;
        }
        CompletableFuture<T> work = start.get();
        // Attached while it cannot yet have completed, since it would otherwise run on the caller's thread.
        var unused = back.thenRun(() -> {
            Throwable failure = work.handle((value, thrown) -> thrown).join();
            if (failure == null) {
                onResult.accept(work.join());
            } else {
                onFailure.accept(Futures.cause(failure));
            }
        });
        var unusedToo = work.whenComplete((value, failure) -> done.complete(null));
    }

    private <T> CompletableFuture<T> call(
            CallQueue.Kind kind, List<String> keys, long bytes, Supplier<CompletableFuture<T>> start) {
        return calls.add(kind, keys, bytes, call -> step(start, call::succeed, call::fail));
    }

    private static Page page(DatabaseBackend.Rows rows) {
        List<Entry> entries = new ArrayList<>();
        long bytes = 0;
        while (entries.size() < rows.rows().size() && bytes < MAX_PAGE_BYTES) {
            Entry entry = entry(rows.rows().get(entries.size()));
            entries.add(entry);
            bytes += entry.value().sizeBytes();
        }
        boolean hasMore = rows.hasMore() || entries.size() < rows.rows().size();
        return new Page(
                List.copyOf(entries), hasMore ? entries.get(entries.size() - 1).key() : null);
    }

    private static Entry entry(DatabaseBackend.Row row) {
        return new Entry(row.key(), StoredValues.decode(row.value()));
    }

    private static void checkCount(String parameter, int count) {
        if (count < 1 || count > MAX_ENTRIES) {
            throw new ArgumentException(parameter, "must be from 1 to " + MAX_ENTRIES);
        }
    }
}
