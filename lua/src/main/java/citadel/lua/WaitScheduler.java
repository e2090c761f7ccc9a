package citadel.lua;

import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.Scope;
import citadel.api.Timer;
import citadel.api.runtime.Futures;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.bindings.DatabaseCalls;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.bindings.Waits;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.ScriptError;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Decides when each of a state's tasks and waiting hooks goes on, and has the {@link HookCaller} run it. For that state's
 * thread.
 */
final class WaitScheduler implements Waits {
    private static final LuaValue[] NO_VALUES = {};
    private static final LuaString LEFT = Lua.string("left");

    /** What a suspended call waits for. */
    private interface Wait {
        /** Returns what stops the wait. */
        Runnable begin(HookRun run);
    }

    private final Environment environment;
    private final Scope scope;
    private final HookCaller caller;
    private final IntSupplier timerCount;
    private final UnfinishedRuns runs = new UnfinishedRuns();
    /** The runs that are due to start, go on or be closed, in order. */
    private final Set<HookRun> ready = new LinkedHashSet<>();
    /** Other threads leave the results of their work here, one for each wait. */
    private final Queue<Runnable> completions = new ConcurrentLinkedQueue<>();

    /** Set when the ready runs took too long. The rest then wait for the next tick, so that frames are still read. */
    private boolean isBehind;

    /** Why nothing may wait any more, or null before {@link #close}. */
    private @Nullable String closeReason;

    WaitScheduler(Environment environment, Scope scope, HookCaller caller, IntSupplier timerCount) {
        this.environment = environment;
        this.scope = scope;
        this.caller = caller;
        this.timerCount = timerCount;
    }

    @Override
    public Varargs sleep(Args args, Duration delay, Varargs results) {
        HookRun running = caller.running();
        if (running != null && isPauseBetweenTries(running, delay)) {
            return awaitWork(args, () -> scope.delay(delay), none -> results);
        }
        return suspend(args, false, run -> {
            Timer timer = scope.after(delay, () -> {
                wake(run, results);
                runReady();
            });
            return timer::cancel;
        });
    }

    /** A hook that saves for a player or a room that is gone gets no second chance, so its pauses count as work. */
    private static boolean isPauseBetweenTries(HookRun run, Duration delay) {
        return run.origin.name().equals(Hooks.ON_MATCH_ENDED)
                || (run.isLeaving() && run.waitsForWork && delay.compareTo(Scope.MAX_FINISH_TIME) < 0);
    }

    @Override
    public <T> Varargs await(Args args, Supplier<CompletionStage<T>> start, Function<T, Varargs> results) {
        return suspend(args, false, until(start, results));
    }

    @Override
    public <T> Varargs awaitWork(Args args, Supplier<CompletionStage<T>> start, Function<T, Varargs> results) {
        return suspend(args, true, until(start, results));
    }

    private <T> Wait until(Supplier<CompletionStage<T>> start, Function<T, Varargs> results) {
        return run -> {
            CompletableFuture<T> work = start.get().toCompletableFuture();
            var unused = work.whenComplete((value, failure) -> {
                completions.add(() -> wake(run, failure == null ? results.apply(value) : nilAndReason(failure)));
                runReadySoon();
            });
            return () -> work.cancel(false);
        };
    }

    @Override
    public void startTask(long id, Hook task, LuaValue[] arguments) {
        HookRun run = new HookRun(task, environment.timing().hook(), arguments);
        HookRun starter = caller.running();
        run.key = id;
        run.isTask = true;
        if (starter != null) {
            run.origin = starter.origin;
            run.sender = starter.sender;
            run.clientId = starter.clientId;
            run.context = starter.context;
            run.finishBy = starter.finishBy;
        }
        checkSpace();
        runs.checkShare(run);
        runs.add(run);
        ready.add(run);
    }

    @Override
    public boolean cancel(Args args, long id) {
        HookRun run = runs.withKey(id);
        // A timer that cancels itself means only that it is not to be called again.
        if (run == null || run.isCancelled || (run == caller.running() && !run.isTask)) {
            return false;
        }
        stop(run);
        // A task that cancels itself ends when it next waits.
        if (run != caller.running()) {
            runs.remove(run);
            ready.remove(run);
            LuaValue error = run.call == null ? null : args.cancel(run.call);
            if (error != null) {
                caller.report(Fault.error(run.hook.name(), Lua.text(error)));
            }
        }
        return true;
    }

    @Override
    public void checkSpace() {
        if (timerCount.getAsInt() + runs.size() >= Scope.MAX_TIMERS) {
            throw new ScriptError("a state may have " + Scope.MAX_TIMERS
                    + " timers, tasks and waiting hooks; cancel those it no longer needs");
        }
    }

    int count() {
        return runs.size();
    }

    @Override
    public boolean isUnfinished(Object key) {
        return runs.withKey(key) != null;
    }

    /** Notes how a stretch of a run has ended, and begins its wait if it has one. */
    void afterStretch(HookRun run, Outcome outcome) {
        if (!(outcome instanceof Outcome.Suspended suspended)) {
            // Most hooks never wait, and so were never added.
            if (run.isTask || run.call != null) {
                runs.remove(run);
            }
            return;
        }
        run.call = suspended.call();
        run.values = NO_VALUES;
        runs.add(run);
        if (run.isCancelled) {
            ready.add(run);
            return;
        }
        try {
            run.stopWait = ((Wait) suspended.request()).begin(run);
        } catch (RuntimeException e) {
            cancel(run);
            caller.report(
                    new Fault(false, run.hook.name(), "the hook could not wait: " + e.getMessage(), List.of(), e));
        }
    }

    /** Runs what is due, and what that makes due in turn, for as long as one hook may take. */
    void runReady() {
        if (isBehind || (ready.isEmpty() && completions.isEmpty())) {
            return;
        }
        // By the real clock, since the point is to give the thread back.
        long start = System.nanoTime();
        for (HookRun run = nextReady(); run != null; run = nextReady()) {
            caller.runStretch(run);
            if (run.isCancelled) {
                refuse(run, run.finishBy == null ? "the hook could not wait" : run.finishBy.reason());
            }
            if (System.nanoTime() - start >= environment.timing().hook().nanos()) {
                environment.host().reportOverrun(scope);
                if (closeReason == null) {
                    isBehind = true;
                } else {
                    runReadySoon();
                }
                return;
            }
        }
    }

    void onTick() {
        isBehind = false;
        runReady();
    }

    /** Ends a run from outside Lua code. Its variables are closed when the ready runs next have their turn. */
    void cancel(HookRun run) {
        stop(run);
        if (run.call == null) {
            runs.remove(run);
            ready.remove(run);
        } else if (runs.contains(run)) {
            ready.add(run);
        }
    }

    /** The client's hooks go on, so that a client cannot choose where a script's code stops. */
    void onLeft(Player client) {
        for (HookRun run : runs.ofClient(client.id())) {
            run.sender = null;
            Objects.requireNonNull(run.context).rawset(LEFT, LuaValue.TRUE);
        }
    }

    /** Removes all the runs, with no effect on them, for either {@link #putBack} or {@link #end}. */
    List<HookRun> setAside() {
        List<HookRun> old = runs.all();
        old.forEach(runs::remove);
        return old;
    }

    /** Undoes {@link #setAside}, and drops the tasks that were started since. */
    void putBack(List<HookRun> old) {
        runs.all().forEach(this::cancel);
        old.forEach(runs::add);
    }

    /**
     * Ends runs that were set aside. Their {@code <close>} variables together have as long as top-level code has.
     *
     * @param mayFinish chooses, among the runs that are saving, those that go on until they have finished
     * @param reason for the clients that wait for an answer
     */
    void end(List<HookRun> old, Predicate<HookRun> mayFinish, String reason) {
        long start = System.nanoTime();
        var finishBy = new HookRun.Deadline(environment.host().nanoTime() + Scope.MAX_FINISH_TIME.toNanos(), reason);
        for (HookRun run : old) {
            // A state that is behind may have yet to start the tasks of a leave hook.
            boolean isSaving = run.waitsForWork || (run.isLeaving() && run.call == null);
            if (isSaving && !run.isCancelled && mayFinish.test(run)) {
                run.finishBy = Objects.requireNonNullElse(run.finishBy, finishBy);
                runs.add(run);
                continue;
            }
            stop(run);
            ready.remove(run);
            if (run.call != null
                    && caller.canRun()
                    && System.nanoTime() - start
                            < environment.timing().topLevel().nanos()) {
                caller.runStretch(run);
            }
            refuse(run, reason);
        }
    }

    void endAll(String reason) {
        end(setAside(), run -> false, reason);
    }

    /** Ends the runs that wait for anything but work, and allows only such waits from now on, since no tick will follow. */
    void close(String reason) {
        // A task that a leave hook has started must get its turn.
        onTick();
        closeReason = reason;
        isBehind = false;
        end(setAside(), run -> true, reason);
        runReady();
    }

    /** The functions of the runs that wait or have yet to start. */
    List<Hook> hooks() {
        return runs.all().stream().map(run -> run.hook).toList();
    }

    void visit(Consumer<LuaValue> visitor) {
        runs.all().forEach(run -> run.visit(visitor));
    }

    private Varargs suspend(Args args, boolean isWork, Wait wait) {
        HookRun run = caller.running();
        if (run == null) {
            throw new ScriptError(
                    "top-level code cannot wait; put this code in a function, and pass that to citadel.task");
        }
        if (run.hook.name().equals(DatabaseCalls.UPDATE)) {
            throw new ScriptError("the function of db.update cannot wait; get what it needs before the update");
        }
        if (run.finishBy != null) {
            run.isCancelled |= !isWork || isOverdue(run, run.finishBy);
        } else if (closeReason != null && !isWork) {
            throw new ScriptError(closeReason + ", so a hook can wait only for the database or a backend");
        }
        run.waitsForWork = isWork;
        // A run that has waited before keeps its place, so only its first wait can meet a limit.
        if (!runs.contains(run)) {
            checkSpace();
            runs.checkShare(run);
        }
        return args.suspend(wait);
    }

    private boolean isOverdue(HookRun run, HookRun.Deadline deadline) {
        boolean isOverdue = environment.host().nanoTime() - deadline.nanos() >= 0;
        if (isOverdue) {
            caller.report(Fault.error(
                    "end",
                    deadline.reason() + ", and " + run.hook.name() + " was still at work "
                            + Scope.MAX_FINISH_TIME.toSeconds()
                            + " s later; what it had not yet saved or sent is lost"));
        }
        return isOverdue;
    }

    private void wake(HookRun run, Varargs results) {
        if (!run.isCancelled) {
            run.stopWait = null;
            run.values = new LuaValue[results.narg()];
            for (int i = 0; i < run.values.length; i++) {
                run.values[i] = results.arg(i + 1);
            }
            ready.add(run);
        }
    }

    private @Nullable HookRun nextReady() {
        for (Runnable completion = completions.poll(); completion != null; completion = completions.poll()) {
            completion.run();
        }
        HookRun next = ready.isEmpty() ? null : ready.iterator().next();
        ready.remove(next);
        return next;
    }

    /** May be called from any thread. */
    private void runReadySoon() {
        try {
            scope.executor().execute(this::runReady);
        } catch (RejectedExecutionException e) {
            // Either the room has ended, or the tasks that fill its executor will find the result.
        }
    }

    private static void stop(HookRun run) {
        run.isCancelled = true;
        if (run.stopWait != null) {
            run.stopWait.run();
            run.stopWait = null;
        }
    }

    private static void refuse(HookRun run, String reason) {
        if (run.answer != null) {
            run.answer.completeExceptionally(new GameException(reason));
        }
    }

    private static Varargs nilAndReason(Throwable failure) {
        return LuaValue.varargsOf(
                LuaValue.NIL, Lua.string(String.valueOf(Futures.cause(failure).getMessage())));
    }
}
