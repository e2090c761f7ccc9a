package citadel.server.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.RedisReadOnlyException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection to Redis, made again whenever it is lost. Safe on any thread, and no method waits.
 *
 * <p>Commands run in the order of the calls, at most once. One fails at once while there is no connection or {@link
 * #MAX_PENDING} are unanswered, and after half a lease (a second at least) without a reply, which also drops the
 * connection. A command that {@linkplain RedisFailure#mayHaveRun may have run} can still do so later, even after those
 * of the next connection. Futures fail with {@link RedisFailure} and complete on Lettuce's thread, which must not be
 * held up.
 */
public final class Connection {
    public static final int MAX_PENDING = 16_384;

    /** Hears how commands went, on any thread. It must not wait. */
    public interface Observer {
        default void commandEnded(boolean failed) {}

        /** Other commands are not timed, since some wait in Redis on purpose. */
        default void scriptAnswered(long nanos) {}
    }

    /** @param scripts those that were sent in full on this socket */
    private record Socket(StatefulRedisConnection<byte[], byte[]> lettuce, Set<Script> scripts) {}

    private final Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dialler;
    private final Observer observer;
    private final Semaphore pending = new Semaphore(MAX_PENDING);
    // No lock: Lettuce fails commands while it holds one of its own, which senders wait for.
    private final AtomicReference<@Nullable Socket> socket = new AtomicReference<>();
    private volatile String whyDown = "the connection is not made yet";
    private volatile boolean stopped;
    private CompletableFuture<?> dialling = CompletableFuture.completedFuture(null);

    Connection(Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dialler, Observer observer) {
        this.observer = observer;
        this.dialler = dialler;
    }

    /**
     * Runs a script.
     *
     * @param keys from {@link Redis#key}
     * @param arguments byte arrays, or anything else as its text in UTF-8
     */
    public CompletableFuture<Reply> run(Script script, List<byte[]> keys, Object... arguments) {
        byte[][] names = keys.toArray(byte[][]::new);
        byte[][] values = Arrays.stream(arguments)
                .map(each ->
                        each instanceof byte[] bytes ? bytes : each.toString().getBytes(UTF_8))
                .toArray(byte[][]::new);
        long sentNanos = System.nanoTime();
        // Sending the source only once Redis has missed it would let later commands overtake this one.
        return this.<List<Object>>send(on -> {
                    if (on.scripts().contains(script)) {
                        return on.lettuce().async().evalsha(script.digest, ScriptOutputType.MULTI, names, values);
                    }
                    RedisFuture<List<Object>> sent =
                            on.lettuce().async().eval(script.source, ScriptOutputType.MULTI, names, values);
                    on.scripts().add(script);
                    return sent;
                })
                .thenApply(items -> {
                    observer.scriptAnswered(System.nanoTime() - sentNanos);
                    return new Reply(items);
                });
    }

    /** Sends any one command. One that blocks, as {@code XREAD} can, must do so for less than a third of a lease. */
    public <T> CompletableFuture<T> call(Function<RedisAsyncCommands<byte[], byte[]>, RedisFuture<T>> command) {
        return send(on -> command.apply(on.lettuce().async()));
    }

    /** Dials, unless the connection is open or being made. */
    synchronized CompletableFuture<?> mend() {
        if (!stopped && dialling.isDone() && open() == null) {
            dialling = dialler.get().whenComplete((made, error) -> {
                if (error == null) {
                    socket.set(new Socket(made, ConcurrentHashMap.newKeySet()));
                    whyDown = "the connection was lost";
                } else {
                    whyDown = String.valueOf(RedisFailure.of(error).getMessage());
                }
            });
        }
        return dialling;
    }

    /** Leaves the socket for Lettuce's shutdown to close, which complains of one that is closed or dialled meanwhile. */
    synchronized void stop() {
        stopped = true;
    }

    private @Nullable Socket open() {
        Socket current = stopped ? null : socket.get();
        if (current != null && !current.lettuce().isOpen()) {
            drop(current);
            return null;
        }
        return current;
    }

    private <T> CompletableFuture<T> send(Function<Socket, RedisFuture<T>> command) {
        Socket on = open();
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
            if (error instanceof RedisNoScriptException) {
                on.scripts().clear();
            } else if (failure.mayHaveRun() || error instanceof RedisReadOnlyException) {
                // After a failover the same host name leads to the new primary.
                whyDown = String.valueOf(failure.getMessage());
                drop(on);
            }
            result.completeExceptionally(failure);
        });
        return result;
    }

    private void drop(Socket lost) {
        if (!stopped && socket.compareAndSet(lost, null)) {
            var unused = lost.lettuce().closeAsync();
        }
    }
}
