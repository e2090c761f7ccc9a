package citadel.engine.logic;

import citadel.api.GameException;
import citadel.api.LobbyLogic;
import citadel.api.Logic;
import citadel.api.Player;
import citadel.api.WorldListener;
import citadel.api.runtime.ScriptHost.Fault;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs one scope's game code, so that a hook that throws or is slow is reported and the room goes on. For its thread. */
final class HookSupervisor {
    private static final Set<Class<?>> HOOK_TYPES = Set.of(WorldListener.class, Logic.class, LobbyLogic.class);

    /** For each class of logic, the names of the hooks that it inherits and so does nothing in. */
    private static final ClassValue<Set<String>> UNUSED_HOOKS = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            try {
                return Arrays.stream(type.getMethods())
                        .filter(method -> HOOK_TYPES.contains(method.getDeclaringClass()))
                        .map(Method::getName)
                        .collect(Collectors.toUnmodifiableSet());
            } catch (LinkageError e) {
                // Some method names a missing class. To call a hook for nothing is safer than to skip a guard.
                return Set.of();
            }
        }
    };

    /** Game code that makes something, and may refuse to. */
    interface Maker<T> {
        T make() throws GameException;
    }

    private final LogicRunner runner;
    private final GameHost host;
    private final long deadlineNanos;

    HookSupervisor(LogicRunner runner, long deadlineNanos) {
        this.runner = runner;
        host = runner.host;
        this.deadlineNanos = deadlineNanos;
    }

    /** Whether the logic may do anything in that hook. May be called from any thread. */
    boolean has(String name) {
        return runner.runsScript()
                || !UNUSED_HOOKS.get(runner.logic().getClass()).contains(name);
    }

    /** Runs game code. The name is for the log. */
    void run(String hook, Runnable code) {
        long start = start();
        try {
            code.run();
        } catch (Throwable e) {
            if (!contain(hook, e)) {
                throw e;
            }
        }
        end(hook, start);
    }

    /** Runs a hook that gives an answer. The result is that of {@link PendingAnswers#watch}. */
    <T> CompletableFuture<T> ask(Question question, @Nullable Player player, Maker<CompletionStage<T>> code) {
        long start = start();
        CompletableFuture<T> answer;
        try {
            answer = Objects.requireNonNull(code.make(), "the hook returned null")
                    .toCompletableFuture();
        } catch (GameException e) {
            answer = CompletableFuture.failedFuture(e);
        } catch (Throwable e) {
            if (!host.supervisesHooks) {
                throw e;
            }
            answer = CompletableFuture.failedFuture(e);
        }
        end(question.hook, start);
        return runner.answers.watch(question, player, answer);
    }

    /** As {@link #ask}, for a hook that refuses if it fails. */
    CompletableFuture<Boolean> askGuard(Question question, Player player, Maker<CompletionStage<Boolean>> code) {
        CompletableFuture<Boolean> verdict = ask(question, player, code);
        return PendingAnswers.isGiven(verdict) ? verdict : verdict.exceptionally(failure -> false);
    }

    /** Runs game code that may refuse. Any other failure becomes a refusal that has it as its cause. */
    <T> T make(String hook, String refusal, Maker<T> code) throws GameException {
        try {
            return Objects.requireNonNull(code.make(), () -> hook + " returned null");
        } catch (GameException e) {
            throw e;
        } catch (Throwable e) {
            if (!host.supervisesHooks) {
                throw e;
            }
            runner.reportFailureToMake(FaultLog.describe(hook, e));
            throw new GameException(refusal, e);
        } finally {
            runner.simulation().releaseMaps();
        }
    }

    /** Reports what a hook has thrown. Returns false if the caller must throw it on. */
    boolean contain(String hook, Throwable thrown) {
        if (host.supervisesHooks) {
            runner.report(FaultLog.describe(hook, thrown));
        }
        return host.supervisesHooks;
    }

    long start() {
        return host.supervisesHooks ? host.nanoTime() : 0;
    }

    /** The scheduler charges rooms for processor time, so only this notices a hook that waits for a lock or a socket. */
    void end(String hook, long startNanos) {
        runner.simulation().releaseMaps();
        long nanos = host.supervisesHooks ? host.nanoTime() - startNanos : 0;
        if (nanos > deadlineNanos) {
            runner.services.reportOverrun();
            runner.report(Fault.warning(
                    hook,
                    "the hook held its thread for " + nanos / 1_000_000 + " ms, which is over runtime.deadline_ms;"
                            + " do slow work on another thread, and come back through executor()"));
        }
    }
}
