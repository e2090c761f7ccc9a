package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.metrics.Metrics;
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
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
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
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection to Redis, which is made again whenever it is lost. Thread-safe, and no method blocks.
 *
 * <p>A command runs at most once. Commands run in the order of the calls, with one exception: a script that Redis no
 * longer has is sent again, and later commands can overtake it.
 *
 * <p>A command fails at once if there is no connection or {@link #MAX_PENDING} commands are unanswered. It also fails
 * after half a lease (a second at least) without a reply, which drops the connection. One that {@linkplain
 * RedisFailure#mayHaveRun may have run} can still run later, even after commands of the next connection. Futures fail
 * with {@link RedisFailure} and complete on Lettuce's thread, which must not be blocked.
 */
public final class RedisConnection {
    public static final int MAX_PENDING = 16_384;

    private static final long RETRY_MILLIS = 200;

    private final Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> connector;
    private final EpochTracker epoch;
    private final Counter commands;
    private final Counter errors;

    /** Only scripts are timed, because some other commands wait in Redis on purpose. */
    private final Timer delay;

    private final Semaphore pending = new Semaphore(MAX_PENDING);
    // A lock here could deadlock: Lettuce fails commands while it holds a lock that senders wait for.
    private final AtomicReference<@Nullable StatefulRedisConnection<byte[], byte[]>> socket = new AtomicReference<>();
    private volatile String downReason = "the connection is not made yet";
    private volatile boolean stopped;
    private CompletableFuture<?> connecting = CompletableFuture.completedFuture(null);

    RedisConnection(
            Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> connector,
            EpochTracker epoch,
            Metrics metrics) {
        this.epoch = epoch;
        this.connector = connector;
        commands = metrics.counter("citadel.redis.commands", "Commands for Redis that have ended, well or not");
        errors = metrics.counter(
                "citadel.redis.errors", "Commands that could not be sent, got no reply, or got an error");
        delay = Timer.builder("citadel.redis.delay")
                .description("From sending a script to Redis until its reply")
                .serviceLevelObjectives(LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 1000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(metrics.registry());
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
                    delay.record(System.nanoTime() - sentNanos, TimeUnit.NANOSECONDS);
                    return reply;
                });
    }

    /** Sends any one command. One that blocks, as {@code XREAD} can, must do so for less than a third of a lease. */
    public <T> CompletableFuture<T> call(Function<RedisAsyncCommands<byte[], byte[]>, RedisFuture<T>> command) {
        return send(on -> command.apply(on.async()));
    }

    /** Connects, unless the connection is open or being made. */
    synchronized CompletableFuture<?> reconnect() {
        if (!stopped && connecting.isDone() && open() == null) {
            connecting = connector.get().thenCompose(this::verified).whenComplete((made, error) -> {
                if (error == null) {
                    socket.set(made);
                    downReason = RedisFailure.LOST;
                } else {
                    downReason = String.valueOf(RedisFailure.of(error).getMessage());
                }
            });
        }
        return connecting;
    }

    /**
     * Stops reconnecting. The socket is left for Lettuce's shutdown, which complains if sockets are closed or opened
     * while it runs.
     *
     * @return the attempt to connect that may still be under way
     */
    synchronized CompletableFuture<?> stop() {
        stopped = true;
        return connecting;
    }

    private CompletionStage<StatefulRedisConnection<byte[], byte[]>> verified(
            StatefulRedisConnection<byte[], byte[]> made) {
        // Lettuce sometimes returns a socket a moment before it accepts commands on it.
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
        // Attached before the command is sent, so that the epoch tracker sees replies in Redis's order.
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
            commands.increment();
            errors.increment();
            return CompletableFuture.failedFuture(
                    new RedisFailure(on == null ? downReason : "too many commands are waiting for it", false));
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        command.apply(on).whenComplete((value, error) -> {
            pending.release();
            commands.increment();
            if (error == null) {
                result.complete(value);
                return;
            }
            errors.increment();
            RedisFailure failure = RedisFailure.of(error);
            Throwable cause = error instanceof CompletionException ? error.getCause() : error;
            if (failure.mayHaveRun() || cause instanceof RedisReadOnlyException) {
                // After a failover the same host name leads to the new primary.
                downReason = String.valueOf(failure.getMessage());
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
