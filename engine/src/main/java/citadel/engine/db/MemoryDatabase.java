package citadel.engine.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.DatabaseException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database in memory, for tests and trial runs. It answers at once, unless it is paused or told to fail. */
public final class MemoryDatabase implements DatabaseBackend {
    public static final int MAX_BYTES = 64 << 20;

    /** What the heap spends on an entry besides its key and value. */
    private static final int ENTRY_OVERHEAD_BYTES = 96;

    private final NavigableMap<byte[], byte[]> values = new TreeMap<>(Arrays::compareUnsigned);
    private long bytes;
    private long callsLeft = Long.MAX_VALUE;
    private @Nullable DatabaseException failure;
    /** The calls that wait for {@link #resume}, or null unless it is paused. */
    private @Nullable List<Runnable> held;

    /**
     * Answers only so many calls from now on, and then pauses. It stops a loop that would never let a test's time pass.
     *
     * @return whether the last allowance was used up
     */
    public synchronized boolean allowCalls(long count) {
        boolean ranOut = callsLeft < 0;
        callsLeft = count;
        return ranOut;
    }

    /** Leaves calls unanswered until {@link #resume}. */
    public synchronized void pause() {
        held = held == null ? new ArrayList<>() : held;
    }

    /**
     * Answers calls from now on, beginning with those that have waited.
     *
     * @param cause null to let them work. One that may have written fails only writes, which then do take effect.
     */
    public void resume(@Nullable DatabaseException cause) {
        List<Runnable> waiting;
        synchronized (this) {
            waiting = held == null ? List.of() : held;
            held = null;
            failure = cause;
        }
        waiting.forEach(Runnable::run);
    }

    /** The value that a key has now, even while calls fail or are paused. */
    public synchronized byte[] peek(String key) {
        return values.getOrDefault(key.getBytes(UTF_8), StoredValues.MISSING);
    }

    /** The keys that begin with the prefix now, in order. */
    public synchronized List<String> keys(String prefix) {
        return rows(KeyRange.of(prefix, null)).map(Row::key).toList();
    }

    /** Sets or removes a key now, even while calls fail or are paused. */
    public synchronized void set(String key, byte[] value) {
        bytes += size(key, value) - size(key, peek(key));
        values.compute(key.getBytes(UTF_8), (same, old) -> value.length == 0 ? null : value);
    }

    @Override
    public CompletableFuture<List<byte[]>> read(List<String> keys) {
        return answer(false, () -> keys.stream().map(this::peek).toList());
    }

    @Override
    public CompletableFuture<List<byte[]>> write(Write write) {
        return answer(true, () -> {
            List<String> keys = write.keys();
            List<byte[]> before = keys.stream().map(this::peek).toList();
            List<byte[]> after = write.change().apply(before);
            long growth = IntStream.range(0, keys.size())
                    .mapToLong(i -> size(keys.get(i), after.get(i)) - size(keys.get(i), before.get(i)))
                    .sum();
            if (growth > 0 && bytes + growth > MAX_BYTES) {
                throw new DatabaseException(
                        DatabaseException.Reason.REJECTED,
                        "the database in memory is full at " + (MAX_BYTES >> 20) + " MiB");
            }
            IntStream.range(0, keys.size()).forEach(i -> set(keys.get(i), after.get(i)));
            return before;
        });
    }

    @Override
    public CompletableFuture<Rows> list(KeyRange range, int limit) {
        return answer(false, () -> {
            // Later rows cost nothing here, and the caller ends the page.
            List<Row> rows = rows(range).limit(limit + 1L).toList();
            return new Rows(rows.subList(0, Math.min(limit, rows.size())), rows.size() > limit);
        });
    }

    @Override
    public CompletableFuture<List<Row>> top(String prefix, int count) {
        return answer(
                false,
                () -> rows(KeyRange.of(prefix, null))
                        .filter(row -> StoredValues.rank(row.value()) != null)
                        .map(row -> Map.entry(Objects.requireNonNull(StoredValues.rank(row.value())), row))
                        .sorted(Map.Entry.comparingByKey(Arrays::compareUnsigned))
                        .limit(count)
                        .map(Map.Entry::getValue)
                        .toList());
    }

    @Override
    public CompletableFuture<Void> delay(Duration time) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public Executor callbacks() {
        return Runnable::run;
    }

    private <T> CompletableFuture<T> answer(boolean writes, Supplier<T> work) {
        synchronized (this) {
            if (--callsLeft < 0) {
                pause();
            }
            if (held != null) {
                CompletableFuture<Void> turn = new CompletableFuture<>();
                held.add(() -> turn.complete(null));
                return turn.thenCompose(none -> answer(writes, work));
            }
            if (failure != null && !failure.mayHaveWritten()) {
                return CompletableFuture.failedFuture(failure);
            }
            try {
                T result = work.get();
                return failure != null && writes
                        ? CompletableFuture.failedFuture(failure)
                        : CompletableFuture.completedFuture(result);
            } catch (DatabaseException e) {
                return CompletableFuture.failedFuture(e);
            }
        }
    }

    private Stream<Row> rows(KeyRange range) {
        return values.tailMap(range.from(), true).entrySet().stream()
                .takeWhile(entry -> Arrays.compareUnsigned(entry.getKey(), range.to()) < 0)
                .map(entry -> new Row(new String(entry.getKey(), UTF_8), entry.getValue()));
    }

    private static long size(String key, byte[] value) {
        return value.length == 0 ? 0 : (long) ENTRY_OVERHEAD_BYTES + key.length() + value.length;
    }
}
