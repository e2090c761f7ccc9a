package citadel.engine.db;

import citadel.api.DatabaseException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished database calls of one scope. A call starts once the scope's earlier calls on its keys allow it.
 * Overflow rule: a new call fails. Thread-safe.
 */
public final class CallQueue {
    public static final int MAX_CALLS = 4096;
    /** For the keys and values of the calls. */
    public static final int MAX_BYTES = 16 << 20;
    /**
     * For the keys and pages that are being read. It bounds the scope's results in memory, and its share of the readers.
     * The keys of the largest update must fit.
     */
    public static final int MAX_READING = 32;

    enum Kind {
        READ,
        /** The backend keeps these in order, so one need not wait for another. */
        WRITE,
        UPDATE
    }

    /** One call. Whoever starts it must finish it, once. */
    final class Call<T> {
        private final Kind kind;
        private final List<String> keys;
        private final long bytes;
        private final Consumer<Call<T>> start;
        private final CompletableFuture<T> result = new CompletableFuture<>();

        private Call(Kind kind, List<String> keys, long bytes, Consumer<Call<T>> start) {
            this.kind = kind;
            this.keys = keys;
            this.bytes = bytes;
            this.start = start;
        }

        void succeed(T value) {
            release(this);
            result.complete(value);
            startReady();
        }

        void fail(Throwable failure) {
            // Each call behind it would otherwise wait for its own time limit in turn.
            List<Call<?>> behind = isOutage(failure) ? removeWaiting() : List.of();
            release(this);
            result.completeExceptionally(failure);
            behind.forEach(call -> call.result.completeExceptionally(new DatabaseException(
                    DatabaseException.Reason.UNAVAILABLE, ((DatabaseException) failure).problem())));
            startReady();
        }

        private int reads() {
            return kind == Kind.WRITE ? 0 : Math.max(1, keys.size());
        }

        private void start() {
            start.accept(this);
        }
    }

    /** The calls on one key. */
    private static final class KeyCalls {
        final Queue<Call<?>> waiting = new ArrayDeque<>(1);
        int running;
        Kind runningKind = Kind.READ;

        boolean admits(Call<?> call) {
            return waiting.peek() == call && (running == 0 || (runningKind == call.kind && call.kind != Kind.UPDATE));
        }
    }

    private final Runnable onRefusal;
    private final Map<String, KeyCalls> byKey = new HashMap<>();
    private final Set<Call<?>> waiting = new LinkedHashSet<>();
    /** Those of the waiting calls that only {@link #MAX_READING} holds back. */
    private final Set<Call<?>> waitingToRead = new LinkedHashSet<>();

    private final Queue<Call<?>> ready = new ArrayDeque<>();
    private boolean isStarting;
    private int calls;
    private int reading;
    private long bytes;

    CallQueue(Runnable onRefusal) {
        this.onRefusal = onRefusal;
    }

    /** @param keys distinct; none for a call that is in no order with the others */
    <T> CompletableFuture<T> add(Kind kind, List<String> keys, long size, Consumer<Call<T>> start) {
        Call<T> call = new Call<>(kind, keys, size, start);
        synchronized (this) {
            if (calls == MAX_CALLS || bytes + size > MAX_BYTES) {
                onRefusal.run();
                return CompletableFuture.failedFuture(new DatabaseException(
                        DatabaseException.Reason.BUSY,
                        "a room may have " + MAX_CALLS + " unfinished database calls, with " + (MAX_BYTES >> 20)
                                + " MiB of values"));
            }
            calls++;
            bytes += size;
            waiting.add(call);
            keys.forEach(key ->
                    byKey.computeIfAbsent(key, absent -> new KeyCalls()).waiting.add(call));
            admit(call);
        }
        startReady();
        return call.result;
    }

    /** Whether it is a quarter full. */
    synchronized boolean hasBacklog() {
        return calls >= MAX_CALLS / 4 || bytes >= MAX_BYTES / 4;
    }

    private boolean admit(Call<?> call) {
        if (!call.keys.stream().allMatch(key -> callsOn(key).admits(call))) {
            return false;
        }
        if (call.kind != Kind.WRITE) {
            waitingToRead.add(call);
            // In order, so that reads of one key cannot keep an update of many waiting.
            if (waitingToRead.iterator().next() != call || reading + call.reads() > MAX_READING) {
                return false;
            }
            reading += call.reads();
        }
        for (String key : call.keys) {
            KeyCalls onKey = callsOn(key);
            onKey.waiting.remove();
            onKey.running++;
            onKey.runningKind = call.kind;
        }
        waiting.remove(call);
        waitingToRead.remove(call);
        ready.add(call);
        return true;
    }

    private synchronized void release(Call<?> call) {
        calls--;
        bytes -= call.bytes;
        reading -= call.reads();
        call.keys.forEach(key -> callsOn(key).running--);
        call.keys.forEach(this::advance);
        while (!waitingToRead.isEmpty()) {
            Call<?> oldest = waitingToRead.iterator().next();
            if (!admit(oldest)) {
                return;
            }
            oldest.keys.forEach(this::advance);
        }
    }

    private void advance(String key) {
        KeyCalls onKey = callsOn(key);
        boolean admitted = true;
        while (admitted && !onKey.waiting.isEmpty()) {
            admitted = admit(onKey.waiting.element());
        }
        if (onKey.running == 0 && onKey.waiting.isEmpty()) {
            byKey.remove(key);
        }
    }

    private synchronized List<Call<?>> removeWaiting() {
        List<Call<?>> removed = List.copyOf(waiting);
        calls -= removed.size();
        bytes -= removed.stream().mapToLong(call -> call.bytes).sum();
        waiting.clear();
        waitingToRead.clear();
        byKey.values().forEach(onKey -> onKey.waiting.clear());
        byKey.values().removeIf(onKey -> onKey.running == 0);
        return removed;
    }

    /** One thread at a time starts calls, so that they reach the backend in order, and it holds no lock meanwhile. */
    private void startReady() {
        synchronized (this) {
            if (isStarting) {
                return;
            }
            isStarting = true;
        }
        Call<?> call = null;
        try {
            for (call = nextReady(); call != null; call = nextReady()) {
                call.start();
            }
        } finally {
            if (call != null) {
                stopStarting();
            }
        }
    }

    private synchronized @Nullable Call<?> nextReady() {
        isStarting = !ready.isEmpty();
        return ready.poll();
    }

    private synchronized void stopStarting() {
        isStarting = false;
    }

    private KeyCalls callsOn(String key) {
        return Objects.requireNonNull(byKey.get(key));
    }

    private static boolean isOutage(Throwable failure) {
        return failure instanceof DatabaseException known
                && (known.reason() == DatabaseException.Reason.UNAVAILABLE || known.mayHaveWritten());
    }
}
