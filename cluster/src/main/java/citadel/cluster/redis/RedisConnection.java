package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.RedisReadOnlyException;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.protocol.AsyncCommand;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection to Redis, made again whenever it is lost. Safe on any thread, and no method waits.
 *
 * <p>Commands run at most once. They run in the order of the calls, except that a script which Redis no longer has is
 * sent again, and later commands can overtake it. One fails at once while there is no connection or {@link
 * #MAX_PENDING} are unanswered, and after half a lease (a second at least) without a reply, which also drops the
 * connection. A command that {@linkplain RedisFailure#mayHaveRun may have run} can still do so later, even after those
 * of the next connection. Futures fail with {@link RedisFailure} and complete on Lettuce's thread, which must not be
 * held up.
 */
public final class RedisConnection {
    public static final int MAX_PENDING = 16_384;

    private static final long RETRY_MILLIS = 200;

    /** Hears how commands went, on any thread. It must not wait. */
    public interface Observer {
        default void commandEnded(boolean failed) {}

        /** Other commands are not timed, since some wait in Redis on purpose. */
        default void scriptAnswered(long nanos) {}
    }

    private final Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dialler;
    private final EpochTracker epoch;
    private final Observer observer;
    private final Semaphore pending = new Semaphore(MAX_PENDING);
    // No lock: Lettuce fails commands while it holds one of its own, which senders wait for.
    private final AtomicReference<@Nullable StatefulRedisConnection<byte[], byte[]>> socket = new AtomicReference<>();
    private volatile String whyDown = "the connection is not made yet";
    private volatile boolean stopped;
    private CompletableFuture<?> dialling = CompletableFuture.completedFuture(null);

    RedisConnection(
            Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dialler,
            EpochTracker epoch,
            Observer observer) {
        this.epoch = epoch;
        this.observer = observer;
        this.dialler = dialler;
    }

    /**
     * Runs a script.
     *
     * @param keys from {@link Redis#key}
     * @param arguments byte arrays, or anything else as its text in UTF-8
     */
    public CompletableFuture<ScriptReply> run(RedisScript script, List<byte[]> keys, Object... arguments) {
        long sentNanos = System.nanoTime();
        return this.<ScriptReply>send(on -> evaluate(on, CommandType.EVALSHA, script.digest, keys, arguments)
                        .exceptionallyCompose(error -> {
                            if (!(error.getCause() instanceof RedisNoScriptException)) {
                                return CompletableFuture.failedFuture(error);
                            }
                            epoch.markAgain();
                            return evaluate(on, CommandType.EVAL, script.source, keys, arguments);
                        }))
                .thenApply(reply -> {
                    observer.scriptAnswered(System.nanoTime() - sentNanos);
                    return reply;
                });
    }

    /** Sends any one command. One that blocks, as {@code XREAD} can, must do so for less than a third of a lease. */
    public <T> CompletableFuture<T> call(Function<RedisAsyncCommands<byte[], byte[]>, RedisFuture<T>> command) {
        return send(on -> command.apply(on.async()));
    }

    /** Dials, unless the connection is open or being made. */
    synchronized CompletableFuture<?> mend() {
        if (!stopped && dialling.isDone() && open() == null) {
            dialling = dialler.get().thenCompose(this::verified).whenComplete((made, error) -> {
                if (error == null) {
                    socket.set(made);
                    whyDown = RedisFailure.LOST;
                } else {
                    whyDown = String.valueOf(RedisFailure.of(error).getMessage());
                }
            });
        }
        return dialling;
    }

    /**
     * Leaves the socket for Lettuce's shutdown to close, which complains of one that is closed or dialled meanwhile.
     *
     * @return the dial that may still be under way
     */
    synchronized CompletableFuture<?> stop() {
        stopped = true;
        return dialling;
    }

    private CompletionStage<StatefulRedisConnection<byte[], byte[]>> verified(
            StatefulRedisConnection<byte[], byte[]> made) {
        // Lettuce now and then hands over a socket a moment before it takes commands on it.
        // Verifying twice is harmless.
        return epoch.verify(made.async())
                .exceptionallyComposeAsync(
                        error -> made.isOpen() && !stopped
                                ? epoch.verify(made.async())
                                : CompletableFuture.failedFuture(error),
                        CompletableFuture.delayedExecutor(RETRY_MILLIS, TimeUnit.MILLISECONDS))
                .thenApply(done -> made)
                .whenComplete((same, error) -> {
                    if (error != null && !stopped) {
                        var unused = made.closeAsync();
                    }
                });
    }

    private CompletableFuture<ScriptReply> evaluate(
            StatefulRedisConnection<byte[], byte[]> on,
            CommandType type,
            byte[] script,
            List<byte[]> keys,
            Object[] arguments) {
        CommandArgs<byte[], byte[]> words = new CommandArgs<>(ByteArrayCodec.INSTANCE)
                .add(script)
                .add(keys.size() + epoch.keys().size())
                .addKeys(keys)
                .addKeys(epoch.keys());
        Stream.concat(Arrays.stream(arguments), epoch.arguments().stream())
                .map(each ->
                        each instanceof byte[] bytes ? bytes : each.toString().getBytes(UTF_8))
                .forEach(words::add);
        var command = new AsyncCommand<>(new Command<>(type, new NestedMultiOutput<>(ByteArrayCodec.INSTANCE), words));
        // Attached before the command is sent, so that the epoch hears of replies in Redis's order.
        CompletableFuture<ScriptReply> result = command.thenApply(items -> {
            ScriptReply reply = new ScriptReply(items);
            if (!epoch.advance(reply.number(0), reply.number(1))) {
                throw new CompletionException(new RedisFailure("it has lost its latest writes", true));
            }
            epoch.mark(on.async());
            return reply.list(2);
        });
        on.dispatch(command);
        return result;
    }

    private @Nullable StatefulRedisConnection<byte[], byte[]> open() {
        var current = stopped ? null : socket.get();
        if (current != null && !current.isOpen()) {
            drop(current);
            return null;
        }
        return current;
    }

    private <T> CompletableFuture<T> send(
            Function<StatefulRedisConnection<byte[], byte[]>, CompletionStage<T>> command) {
        var on = open();
        if (on == null || !pending.tryAcquire()) {
            observer.commandEnded(true);
            return CompletableFuture.failedFuture(
                    new RedisFailure(on == null ? whyDown : "too many commands are waiting for it", false));
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        command.apply(on).whenComplete((value, error) -> {
            pending.release();
            observer.commandEnded(error != null);
            if (error == null) {
                result.complete(value);
                return;
            }
            RedisFailure failure = RedisFailure.of(error);
            Throwable cause = error instanceof CompletionException ? error.getCause() : error;
            if (failure.mayHaveRun() || cause instanceof RedisReadOnlyException) {
                // After a failover the same host name leads to the new primary.
                whyDown = String.valueOf(failure.getMessage());
                drop(on);
            }
            result.completeExceptionally(failure);
        });
        return result;
    }

    private void drop(StatefulRedisConnection<byte[], byte[]> lost) {
        if (!stopped && socket.compareAndSet(lost, null)) {
            var unused = lost.closeAsync();
        }
    }
}
