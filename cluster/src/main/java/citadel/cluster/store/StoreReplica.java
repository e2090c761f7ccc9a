package citadel.cluster.store;

import citadel.api.LimitException;
import citadel.api.PlainValue;
import citadel.engine.logic.LocalStore;
import citadel.engine.logic.StoreBackend;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The store as this node's game sees it: what Redis last had, with the node's own unconfirmed writes on top. Reads take
 * no lock. The poller's thread takes the writers' lock for one key or one batch at a time, and never while it waits for
 * Redis.
 */
final class StoreReplica implements StoreBackend {
    static final int MAX_WRITES = 100_000;

    // With these limits, a batch blocks Redis for a few milliseconds at most.
    private static final int BATCH_WRITES = 5000;
    private static final int BATCH_KEYS = 1000;
    private static final int BATCH_BYTES = 1 << 20;

    private final LocalStore view;
    private final Runnable onBacklogFull;
    /** Used on the poller's thread only. */
    private final Map<String, PlainValue> confirmed = new HashMap<>();

    private final Map<String, Deque<Write>> waiting = new LinkedHashMap<>();
    private volatile int unconfirmed;

    StoreReplica(LocalStore view, Runnable onBacklogFull) {
        this.view = view;
        this.onBacklogFull = onBacklogFull;
    }

    @Override
    public PlainValue get(String key) {
        return view.get(key);
    }

    @Override
    public long bytes() {
        return view.bytes();
    }

    @Override
    public synchronized void set(String key, @Nullable PlainValue value) {
        Deque<Write> earlier = waiting.get(key);
        if (earlier == null || isAwaited(earlier.getLast())) {
            requireRoom();
        }
        view.set(key, value);
        while (earlier != null && !earlier.isEmpty() && !isAwaited(earlier.getLast())) {
            earlier.removeLast();
            unconfirmed--;
        }
        enqueue(key, new Write.Set(value));
    }

    /** Additions are not merged, since the order and the rounding of each would show in the sum. */
    @Override
    public synchronized void add(String key, PlainValue amount, @Nullable CompletableFuture<PlainValue> sum) {
        requireRoom();
        view.add(key, amount, null);
        enqueue(key, new Write.Add(amount, sum));
    }

    int unconfirmedWrites() {
        return unconfirmed;
    }

    Map<String, PlainValue> confirmed() {
        return Collections.unmodifiableMap(confirmed);
    }

    /** The oldest keys' writes. They still count as unconfirmed until they are {@linkplain #retire retired}. */
    synchronized Map<String, List<Write>> takeBatch() {
        Map<String, List<Write>> batch = new LinkedHashMap<>();
        int writes = 0;
        long bytes = 0;
        while (!waiting.isEmpty() && batch.size() < BATCH_KEYS && writes < BATCH_WRITES && bytes < BATCH_BYTES) {
            String key = waiting.keySet().iterator().next();
            Deque<Write> queue = Objects.requireNonNull(waiting.remove(key));
            List<Write> taken = new ArrayList<>();
            for (; !queue.isEmpty() && writes < BATCH_WRITES && bytes < BATCH_BYTES; writes++) {
                Write write = queue.remove();
                taken.add(write);
                bytes += key.length()
                        + (write instanceof Write.Set set && set.value() != null
                                ? set.value().sizeBytes()
                                : 0);
            }
            batch.put(key, taken);
            if (!queue.isEmpty()) {
                waiting.put(key, queue);
            }
        }
        return batch;
    }

    /**
     * Adopts the value that Redis has for a key.
     *
     * @param sent the key's writes that {@link #takeBatch} has returned and that are not in that value yet
     */
    void confirm(String key, @Nullable PlainValue value, List<Write> sent) {
        confirmed.compute(key, (same, old) -> value);
        PlainValue seen = replay(value, sent);
        synchronized (this) {
            Deque<Write> later = waiting.get(key);
            view.overwrite(key, later == null ? seen : replay(seen, later));
        }
    }

    synchronized void retire(int writes) {
        unconfirmed -= writes;
    }

    private void requireRoom() {
        if (unconfirmed >= MAX_WRITES) {
            onBacklogFull.run();
            throw new LimitException("the store has " + MAX_WRITES
                    + " writes waiting for Redis, which is down or too slow; try again later");
        }
    }

    private synchronized void enqueue(String key, Write write) {
        waiting.computeIfAbsent(key, same -> new ArrayDeque<>(1)).add(write);
        unconfirmed++;
    }

    private static boolean isAwaited(Write write) {
        return write instanceof Write.Add add && add.sum() != null;
    }

    private static @Nullable PlainValue replay(@Nullable PlainValue start, Collection<Write> writes) {
        PlainValue value = start;
        for (Write write : writes) {
            value = write instanceof Write.Add add ? sumOrSame(value, add) : ((Write.Set) write).value();
        }
        return value;
    }

    /** Like Redis, it leaves a value unchanged if it cannot be added to. Redis reports the failure. */
    private static @Nullable PlainValue sumOrSame(@Nullable PlainValue value, Write.Add add) {
        try {
            return Objects.requireNonNullElse(value, PlainValue.NIL).plus(add.amount());
        } catch (IllegalStateException e) {
            return value;
        }
    }
}
