package citadel.engine.logic;

import citadel.api.LimitException;
import citadel.api.Scope;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A scope's {@link Scope#executor() executor}. Only one of its tasks is in the room's mailbox at a time, so a long queue
 * does not hold up ticks and frames. Overflow rule: a new task is rejected. Thread-safe.
 */
final class TaskQueue implements Executor {
    static final String STOPPED = "the room has ended, or the server has stopped";

    private final Executor mailbox;
    private final Consumer<Runnable> runner;
    private final Queue<Runnable> waiting = new ArrayDeque<>(0);
    /** True while a turn is in the mailbox, and also before {@link #start}, so that none is put there. */
    private boolean scheduled = true;

    private boolean started;
    private boolean stopped;
    /** How many tasks {@link #executeOrReport} has dropped and not yet reported. */
    private int dropped;

    /** @param runner runs a task on the room's thread */
    TaskQueue(Executor mailbox, Consumer<Runnable> runner) {
        this.mailbox = mailbox;
        this.runner = runner;
    }

    @Override
    public synchronized void execute(Runnable task) {
        Objects.requireNonNull(task);
        if (stopped) {
            throw new RejectedExecutionException(STOPPED);
        }
        if (waiting.size() >= Scope.MAX_WAITING_TASKS) {
            throw new RejectedExecutionException(Scope.MAX_WAITING_TASKS + " tasks are already waiting");
        }
        executeCounted(task);
    }

    /** For a caller that bounds the number of its own tasks, which therefore always fit. */
    synchronized void executeCounted(Runnable task) {
        if (!stopped) {
            waiting.add(task);
            if (!scheduled) {
                scheduleNext();
            }
        }
    }

    /** For a caller that has nobody to throw to. A task that does not fit is reported later, on the room's thread. */
    synchronized void executeOrReport(Runnable task) {
        if (waiting.size() >= Scope.MAX_WAITING_TASKS) {
            dropped++;
        } else {
            executeCounted(task);
        }
    }

    /** Call it once, when tasks may begin to run. */
    synchronized void start() {
        started = true;
        scheduleNext();
    }

    synchronized boolean isStarted() {
        return started;
    }

    synchronized boolean isStopped() {
        return stopped;
    }

    synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }

    synchronized void stop() {
        stopped = true;
        waiting.clear();
    }

    private synchronized void scheduleNext() {
        // Cleared first, so that the next task tries again if the heap is too full to post a turn now.
        scheduled = false;
        if (!waiting.isEmpty()) {
            mailbox.execute(this::runNext);
            scheduled = true;
        }
    }

    private void runNext() {
        Runnable task = next();
        try {
            if (task != null) {
                runner.accept(task);
            }
        } finally {
            scheduleNext();
        }
    }

    private synchronized @Nullable Runnable next() {
        if (dropped == 0 || stopped) {
            return waiting.poll();
        }
        LimitException overflow = new LimitException("whenDone dropped " + dropped + " actions, because "
                + Scope.MAX_WAITING_TASKS + " tasks were already waiting");
        dropped = 0;
        return () -> {
            throw overflow;
        };
    }
}
