package citadel.engine.db;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Gives the updates of a key turns, oldest first, once one of them has lost a race. If all of them tried again at once,
 * one would win in each round, and n updates would take n * n tries. It is not a lock: the next turn begins when the
 * last one's time is up, whatever its room is doing. Thread-safe.
 */
final class RetryQueue {
    private static final Duration TURN_TIME = Duration.ofMillis(10);
    /**
     * An update's turns double in length with each loss, so that a slow room wins too. Past this many losses they are short
     * again, since it is losing to writes that take no turns here, and would only hold up other rooms.
     */
    private static final int MAX_DOUBLINGS = 6;

    /** @param age lower for an update that began earlier */
    record Turn(long age, Duration time, CompletableFuture<Void> begun, CompletableFuture<Void> ended) {}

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

    /** The first of the keys whose updates are taking turns, or null. */
    synchronized @Nullable String contended(List<String> keys) {
        return keys.stream().filter(waiting::containsKey).findFirst().orElse(null);
    }

    /** End the turn when its try is over. */
    Turn join(String key, long age, int losses) {
        Duration time = losses > MAX_DOUBLINGS ? TURN_TIME : TURN_TIME.multipliedBy(1L << losses);
        Turn turn = new Turn(age, time, new CompletableFuture<>(), new CompletableFuture<>());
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
        var unused = turn.ended.acceptEither(backend.delay(turn.time), none -> {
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
