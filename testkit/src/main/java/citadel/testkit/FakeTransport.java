package citadel.testkit;

import citadel.api.HttpException;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.engine.outbound.HttpTransport;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Gives a game's requests to a {@link FakeBackend}, and keeps their timers by the game's clock. Thread-safe. */
final class FakeTransport implements HttpTransport {
    static final FakeBackend NO_BACKEND = request -> {
        throw new HttpException(HttpException.Kind.UNREACHABLE, "the test has no fake backend");
    };

    private record Task(long dueNanos, long order, Runnable action) {}

    private final NavigableSet<Task> tasks =
            new ConcurrentSkipListSet<>(Comparator.comparingLong(Task::dueNanos).thenComparingLong(Task::order));
    private final AtomicLong taskCount = new AtomicLong();
    volatile FakeBackend backend;

    /** The game may send requests while it starts, when there is no engine yet. */
    volatile LongSupplier nanoClock = () -> 0;

    private volatile @Nullable Thread answering;
    private volatile @Nullable Throwable failure;

    FakeTransport(FakeBackend backend) {
        this.backend = backend;
    }

    @Override
    public CompletableFuture<WebResponse> send(WebRequest request) {
        CompletableFuture<WebResponse> result = new CompletableFuture<>();
        FakeBackend current = backend;
        Runnable deliver;
        answering = Thread.currentThread();
        try {
            if (failure != null) {
                return result;
            }
            WebResponse response = Objects.requireNonNull(current.answer(request), "the fake backend returned null");
            deliver = () -> result.complete(response);
        } catch (HttpException e) {
            deliver = () -> result.completeExceptionally(e);
        } catch (RuntimeException | Error e) {
            failure = e;
            // A game that blocks on its request while it starts must get to the point where this is thrown.
            return CompletableFuture.failedFuture(e);
        } finally {
            answering = null;
        }
        if (current.delay().isZero()) {
            deliver.run();
        } else {
            schedule(current.delay(), deliver);
        }
        return result;
    }

    @Override
    public Runnable schedule(Duration delay, Runnable action) {
        Task task = new Task(nanoClock.getAsLong() + delay.toNanos(), taskCount.incrementAndGet(), action);
        tasks.add(task);
        return () -> tasks.remove(task);
    }

    /** Returns whether any task was due. */
    boolean runDueTasks() {
        Task now = new Task(nanoClock.getAsLong(), Long.MAX_VALUE, () -> {});
        boolean ran = false;
        for (Task task; (task = tasks.headSet(now, true).pollFirst()) != null; ran = true) {
            task.action.run();
        }
        return ran;
    }

    void requireNotAnswering() {
        if (Thread.currentThread().equals(answering)) {
            throw new AssertionError("a fake backend may not call the server or its players");
        }
    }

    /** Throws what the backend has thrown, once. The game would only have seen a request fail. */
    void failIfBackendFailed() {
        Throwable thrown = failure;
        failure = null;
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        } else if (thrown instanceof Error error) {
            throw error;
        }
    }
}
