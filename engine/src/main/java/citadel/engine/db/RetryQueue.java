package citadel.engine.db;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Spaces out the retries of the updates that have lost a race for a key, oldest first. If all of them tried again at once,
 * one would win in each round, and n updates would take n * n tries. It is not a lock: first tries do not pass through
 * it, and the next retry starts after {@link #MAX_GAP} whatever the last one's room is doing. Thread-safe.
 */
final class RetryQueue {
    static final Duration MAX_GAP = Duration.ofMillis(10);

    /** @param age lower for an update that began earlier */
    record Turn(long age, CompletableFuture<Void> begun, CompletableFuture<Void> ended) {}

    private final DatabaseBackend backend;
    private final AtomicLong ages = new AtomicLong();
    /** A key is here for as long as some turn on it has begun and not ended. */
    private final Map<String, Queue<Turn>> waiting = new HashMap<>();

    RetryQueue(DatabaseBackend backend) {
        this.backend = backend;
    }

    long nextAge() {
        return ages.incrementAndGet();
    }

    /** End the turn when its try is over. */
    Turn join(String key, long age) {
        Turn turn = new Turn(age, new CompletableFuture<>(), new CompletableFuture<>());
        synchronized (this) {
            Queue<Turn> others = waiting.putIfAbsent(key, new PriorityQueue<>(1, Comparator.comparingLong(Turn::age)));
            if (others != null) {
                others.add(turn);
                return turn;
            }
        }
        begin(key, turn);
        return turn;
    }

    private void begin(String key, Turn turn) {
        turn.begun.complete(null);
        var unused = turn.ended.acceptEither(backend.delay(MAX_GAP), none -> {
            Turn next = next(key);
            if (next != null) {
                begin(key, next);
            }
        });
    }

    private synchronized @Nullable Turn next(String key) {
        Turn next = Objects.requireNonNull(waiting.get(key)).poll();
        if (next == null) {
            waiting.remove(key);
        }
        return next;
    }
}
