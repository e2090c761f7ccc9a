package citadel.cluster.registry;

import citadel.cluster.redis.Redis;
import citadel.cluster.redis.RedisConnection;
import citadel.cluster.redis.RedisFailure;
import citadel.cluster.redis.RedisScript;
import citadel.cluster.redis.ScriptReply;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's lease in Redis. Every call of {@code registry.lua} goes through it. All but {@link #admits} and {@link
 * #refusal} run on the registry's thread.
 *
 * <p>After a failed call, the node does not know what Redis holds. It then starts a new <em>term</em>, in which it
 * claims exactly the rooms that it has. That undoes whatever the failed call did, and Redis refuses a call of an old
 * term that arrives late.
 */
final class Lease {
    /** The start of the {@link #problem} of a node whose lease length differs from that of the others. */
    static final String OTHER_LENGTH = "the nodes there have cluster.lease_ms = ";

    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
    private static final RedisScript SCRIPT = new RedisScript(RedisScript.read(Lease.class, "registry.lua"));

    enum Stage {
        /** Redis has not heard of this term. */
        BEGIN,
        CLAIMING,
        SETTLED;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A call was made in a term that has ended. */
    static final class StaleTermException extends RuntimeException {
        private static final long serialVersionUID = 1;

        StaleTermException() {
            super(null, null, false, false);
        }
    }

    final String nodeId;
    final Duration length;
    final RedisConnection connection;
    final byte[] key;

    /** The registry's thread. */
    final ScheduledExecutorService thread;

    private long term = 1;
    private Stage stage = Stage.BEGIN;
    private volatile ClockReading admitUntil = ClockReading.now();
    private volatile @Nullable String problem;
    private boolean released;
    private boolean everRenewed;

    Lease(String nodeId, Redis redis, RedisConnection connection, ScheduledExecutorService thread) {
        this.nodeId = nodeId;
        this.length = redis.settings().lease();
        this.connection = connection;
        this.key = redis.key("registry");
        this.thread = thread;
    }

    boolean admits() {
        // The clock is read last, so that a pause between the two reads can only refuse.
        return admitUntil.isAfter(ClockReading.now());
    }

    String refusal() {
        return problem != null ? ClusterUnavailableException.NO_REDIS : ClusterUnavailableException.CLAIMING;
    }

    Stage stage() {
        return stage;
    }

    long term() {
        return term;
    }

    /**
     * Calls the script. The result comes on the registry's thread, and is a success only if the term has not ended
     * since.
     */
    CompletableFuture<ScriptReply> call(String operation, Object... arguments) {
        long calledIn = term;
        Object[] all = Stream.concat(Stream.of(operation, nodeId, term, length.toMillis()), Arrays.stream(arguments))
                .toArray();
        return connection
                .run(SCRIPT, List.of(key), all)
                .handleAsync(
                        (reply, error) -> {
                            if (error != null) {
                                fail(
                                        calledIn,
                                        String.valueOf(RedisFailure.of(error).getMessage()));
                                throw new ClusterUnavailableException(ClusterUnavailableException.NO_REDIS);
                            }
                            if (calledIn == term && reply.text(0).equals("stale")) {
                                LOG.warn("this node's lease has ended, so it claims its rooms' names again");
                                endTerm();
                            }
                            if (calledIn != term) {
                                throw new StaleTermException();
                            }
                            return reply;
                        },
                        thread);
    }

    /** Makes a call whose result nobody waits for. If it fails, the next term repairs that. */
    void callAndForget(String operation, Object... arguments) {
        var unused = call(operation, arguments);
    }

    /** Ends the term, unless it has already ended, and logs the cause. */
    void fail(long failedTerm, String cause) {
        if (failedTerm != term || released) {
            return;
        }
        // A failure of the first renewal stops start-up, with a message of its own.
        if (everRenewed && !cause.equals(problem)) {
            LOG.atWarn()
                    .addKeyValue("cause", cause)
                    .log("cannot renew the lease in Redis; rooms play on, but new rooms and players are refused");
        }
        problem = cause;
        endTerm();
    }

    /** Why the last renewal failed, or null if it did not. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Redis has accepted a renewal that was sent at the given time. */
    void renewed(ClockReading sent) {
        everRenewed = true;
        if (problem != null) {
            LOG.info("Redis renews the lease again");
            problem = null;
        }
        if (stage == Stage.BEGIN) {
            stage = Stage.CLAIMING;
        } else if (stage == Stage.SETTLED) {
            settle(sent);
        }
    }

    /**
     * Starts to admit players, as every name is confirmed or lost. The last quarter of the lease is a safety margin.
     */
    void settle(ClockReading renewalSent) {
        stage = Stage.SETTLED;
        admitUntil = renewalSent.plus(length.minus(length.dividedBy(4)));
    }

    /** Stops admitting for good, before Redis is told. */
    CompletableFuture<ScriptReply> release() {
        released = true;
        admitUntil = ClockReading.now();
        endTerm();
        return call("leave");
    }

    private void endTerm() {
        term++;
        stage = Stage.BEGIN;
    }

    /** A time by both clocks, because the wall clock can be set back and the monotonic one stops in a suspension. */
    record ClockReading(long nanos, long wallMillis) {
        static ClockReading now() {
            return new ClockReading(System.nanoTime(), System.currentTimeMillis());
        }

        ClockReading plus(Duration time) {
            return new ClockReading(nanos + time.toNanos(), wallMillis + time.toMillis());
        }

        /** Whether it is later by both clocks. */
        boolean isAfter(ClockReading other) {
            return nanos - other.nanos > 0 && wallMillis > other.wallMillis;
        }
    }
}
