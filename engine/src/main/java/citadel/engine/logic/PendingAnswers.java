package citadel.engine.logic;

import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.runtime.Futures;
import citadel.api.runtime.ScriptHost.Fault;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The answers that one room's logic has yet to give. It sees to it that each ends in time, and on the room's thread. For
 * that thread.
 *
 * <p>A player has at most one guard here, because its frames wait for that, and a limited number of RPCs.
 */
final class PendingAnswers {
    private final class Entry<T> {
        final Question question;

        /** Null for a call from the backend. */
        final @Nullable Player player;

        final long dueNanos;
        /** The logic's own future, which may complete on any thread. */
        final CompletableFuture<T> answer;

        final CompletableFuture<T> result = new CompletableFuture<>();

        /** Whether it goes on although its player has left, or its room has ended. */
        boolean isSpared;

        Entry(Question question, @Nullable Player player, CompletableFuture<T> answer) {
            this.question = question;
            this.player = player;
            this.answer = answer;
            dueNanos = runner.host.nanoTime() + question.maxWait.toNanos();
        }

        /** Gives up on it, unless it is an RPC whose player the room is transferring. */
        void abandon(String reason) {
            isSpared |= question == Question.RPC && player != null && runner.players.isTransferring(player);
            if (!isSpared) {
                finish(reason);
            }
        }

        /** Passes the answer on if it has come by now, and otherwise fails with this text for the client. */
        void finish(String otherwise) {
            if (result.isDone()) {
                return;
            }
            List<Entry<?>> others = Objects.requireNonNull(byPlayer.get(player));
            others.remove(this);
            if (others.isEmpty()) {
                byPlayer.remove(player);
            }
            if (!answer.isDone()) {
                result.completeExceptionally(new GameException(otherwise));
                return;
            }
            Throwable failure = answer.handle((value, thrown) -> thrown).join();
            if (failure != null) {
                fail(Futures.cause(failure));
            } else if (answer.join() == null) {
                fail(new NullPointerException(question.hook + " returned null"));
            } else {
                result.complete(answer.join());
            }
        }

        private void fail(Throwable failure) {
            if (failure instanceof GameException) {
                result.completeExceptionally(failure);
            } else {
                result.completeExceptionally(new GameException(question.failureText, failure));
                runner.report(FaultLog.describe(question.hook, failure));
            }
        }
    }

    private final LogicRunner runner;
    private final Map<@Nullable Player, List<Entry<?>>> byPlayer = new LinkedHashMap<>();

    PendingAnswers(LogicRunner runner) {
        this.runner = runner;
    }

    /**
     * Takes what a hook has returned. The result completes on the room's thread, at once if the answer is there. It is
     * never null, and it fails only with a {@link GameException} whose message is for the client.
     */
    <T> CompletableFuture<T> watch(Question question, @Nullable Player player, CompletableFuture<T> answer) {
        if (isGiven(answer)) {
            return answer;
        }
        Entry<T> entry = new Entry<>(question, player, answer);
        byPlayer.computeIfAbsent(player, first -> new ArrayList<>(1)).add(entry);
        Runnable finish = () -> entry.finish(question.failureText);
        if (answer.isDone()) {
            finish.run();
        } else {
            var unused = answer.handle((value, failure) -> {
                if (!entry.result.isDone()) {
                    runner.services.post(finish);
                }
                return null;
            });
        }
        return entry.result;
    }

    /** Whether the answer is there already, as nearly all are. Such an answer needs no further stage. */
    static boolean isGiven(CompletableFuture<?> answer) {
        return answer.isDone() && !answer.isCompletedExceptionally() && answer.join() != null;
    }

    int countFor(@Nullable Player player) {
        return byPlayer.isEmpty() ? 0 : byPlayer.getOrDefault(player, List.of()).size();
    }

    /** Gives up on the answers that are overdue. */
    void expire() {
        if (byPlayer.isEmpty()) {
            return;
        }
        long now = runner.host.nanoTime();
        for (Entry<?> entry : all()) {
            if (now - entry.dueNanos >= 0) {
                boolean isMissing = !entry.answer.isDone();
                entry.finish(entry.question.timeoutText);
                if (isMissing) {
                    reportOverdue(entry);
                }
            }
        }
    }

    /** Gives up on one player's answers. The reason is for the client. */
    void abandon(Player player, String reason) {
        List.copyOf(byPlayer.getOrDefault(player, List.of())).forEach(entry -> entry.abandon(reason));
    }

    void abandonAll(String reason) {
        all().forEach(entry -> entry.abandon(reason));
    }

    /** Gives up on what {@link #abandonAll} has spared, once the logic can no longer answer. */
    void abandonSpared(String reason) {
        all().forEach(entry -> entry.finish(reason));
    }

    /** Runs an action once the player's spared RPCs have been answered, in a later task so that their replies go first. */
    void afterSpared(Player player, Runnable action) {
        CompletableFuture<?>[] results = byPlayer.getOrDefault(player, List.of()).stream()
                .filter(entry -> entry.isSpared)
                .map(entry -> entry.result)
                .toArray(CompletableFuture<?>[]::new);
        if (results.length == 0) {
            action.run();
        } else {
            var unused = CompletableFuture.allOf(results).whenComplete((none, failure) -> runner.services.post(action));
        }
    }

    private void reportOverdue(Entry<?> entry) {
        String problem = "the hook gave no answer within " + entry.question.maxWait.toSeconds() + " s, so the "
                + switch (entry.question) {
                    case RPC -> "client got an error";
                    case ADMIN -> "backend got an error";
                    default -> "client was refused";
                };
        if (runner.runsScript()) {
            entry.answer.completeExceptionally(new TimeoutException(problem));
        } else {
            runner.report(Fault.error(entry.question.hook, problem));
        }
    }

    private List<Entry<?>> all() {
        List<Entry<?>> all = new ArrayList<>();
        byPlayer.values().forEach(all::addAll);
        return all;
    }
}
