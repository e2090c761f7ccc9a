package citadel.engine.logic;

import citadel.api.LimitException;
import citadel.api.Scope;
import citadel.api.runtime.Futures;
import citadel.api.runtime.ScriptHost.Fault;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The slow work that the server does for one scope, such as a write to the database. A scope that has ended stays until
 * this work is done, so that its logic can finish saving. For the scope's thread, except for {@link #track}.
 */
final class TrackedWork {
    /** With the default settings, the lobby starts so many HTTP requests in two seconds, well within their timeout. */
    private static final int BACKLOG_CALLS = 1000;

    private record Delay(long dueNanos, CompletableFuture<Void> done) {}

    private final LogicRunner runner;
    private final LongSupplier nanoClock;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Queue<Delay> delays = new PriorityQueue<>(1, Comparator.comparingLong(Delay::dueNanos));

    /** Set once the scope has ended. */
    private @Nullable CompletableFuture<Void> finished;

    private long deadlineNanos;

    TrackedWork(LogicRunner runner, LongSupplier nanoClock) {
        this.runner = runner;
        this.nanoClock = nanoClock;
    }

    /** See {@link LogicRunner#track}. */
    <T> CompletableFuture<T> track(Supplier<? extends CompletionStage<T>> start) {
        if (runner.tasks.isStopped()) {
            return CompletableFuture.failedFuture(new IllegalStateException(TaskQueue.STOPPED));
        }
        if (unfinished.get() >= Scope.MAX_WAITING_TASKS) {
            return CompletableFuture.failedFuture(
                    new LimitException(Scope.MAX_WAITING_TASKS + " calls from here are already unfinished"));
        }
        CompletionStage<T> work = start.get();
        CompletableFuture<T> result = new CompletableFuture<>();
        unfinished.incrementAndGet();
        var unused = work.whenComplete((value, failure) -> runner.tasks.executeCounted(() -> {
            unfinished.decrementAndGet();
            if (failure == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(Futures.cause(failure));
            }
        }));
        return result;
    }

    boolean hasBacklog() {
        return unfinished.get() >= BACKLOG_CALLS;
    }

    CompletableFuture<Void> delay(Duration time) {
        // A longer delay would not fit in nanoseconds, and no room lives that long.
        long nanos = time.toDays() > 10_000 ? Long.MAX_VALUE / 4 : time.toNanos();
        return track(() -> {
            Delay delay = new Delay(nanoClock.getAsLong() + nanos, new CompletableFuture<>());
            delays.add(delay);
            return delay.done;
        });
    }

    void tick() {
        if (delays.isEmpty() && finished == null) {
            return;
        }
        long now = nanoClock.getAsLong();
        while (!delays.isEmpty() && delays.element().dueNanos - now <= 0) {
            delays.remove().done.complete(null);
        }
        if (finished != null && !finished.isDone() && now - deadlineNanos >= 0) {
            runner.report(Fault.error(
                    "end",
                    "the logic was still at work " + Scope.MAX_FINISH_TIME.toSeconds()
                            + " s after the end, and was stopped; what it had not yet saved or sent is lost"));
            stop(finished);
        }
    }

    /** Call it once, when the scope ends. The result completes on its thread, at once if it has nothing left to do. */
    CompletableFuture<Void> finish() {
        finished = new CompletableFuture<>();
        deadlineNanos = nanoClock.getAsLong() + Scope.MAX_FINISH_TIME.toNanos();
        if (!runner.tasks.isStarted()) {
            stop(finished);
        }
        afterTask();
        return finished;
    }

    /** Call it after each task. A queued task may be the next step of some work, so the queue must be empty too. */
    void afterTask() {
        if (finished != null && unfinished.get() == 0 && runner.tasks.isEmpty()) {
            stop(finished);
        }
    }

    private void stop(CompletableFuture<Void> finished) {
        runner.tasks.stop();
        finished.complete(null);
    }
}
