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
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's standing with Redis, through which every call of the script goes. It belongs to the registry's thread,
 * but for {@link #admits} and {@link #refusal}.
 *
 * <p>Whenever a call fails, the node no longer knows what Redis holds. It then starts a new term, in which it claims
 * exactly the rooms that it has. That undoes whatever a lost call left, and Redis refuses one that arrives late.
 */
final class Lease {
    /** Starts the {@link #trouble} of a node whose lease differs from the others'. */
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
    static final class Stale extends RuntimeException {
        private static final long serialVersionUID = 1;

        Stale() {
            super(null, null, false, false);
        }
    }

    final String nodeId;
    final Duration length;
    final RedisConnection connection;
    final byte[] key;

    private final Executor thread;
    private long term = 1;
    private Stage stage = Stage.BEGIN;
    private volatile Moment admitUntil = Moment.now();
    private volatile @Nullable String trouble;
    private boolean givenUp;
    private boolean everRenewed;

    Lease(String nodeId, Redis redis, RedisConnection connection, Executor thread) {
        this.nodeId = nodeId;
        this.length = redis.settings().lease();
        this.connection = connection;
        this.key = redis.key("registry");
        this.thread = thread;
    }

    boolean admits() {
        // The clock is read last, so that a pause between the two reads can only refuse.
        return admitUntil.isAfter(Moment.now());
    }

    String refusal() {
        return trouble != null ? ClusterUnavailableException.NO_REDIS : ClusterUnavailableException.CLAIMING;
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
                                throw new Stale();
                            }
                            return reply;
                        },
                        thread);
    }

    /** Makes a call whose outcome nobody waits for. If it fails, the next term mends that. */
    void tell(String operation, Object... arguments) {
        var unused = call(operation, arguments);
    }

    /** Ends a term, unless it has ended, for a cause that the operator should hear of. */
    void fail(long failedTerm, String cause) {
        if (failedTerm != term || givenUp) {
            return;
        }
        // A failure of the first renewal stops start-up, with a message of its own.
        if (everRenewed && !cause.equals(trouble)) {
            LOG.atWarn()
                    .addKeyValue("cause", cause)
                    .log("cannot renew the lease in Redis; rooms play on, but new rooms and players are refused");
        }
        trouble = cause;
        endTerm();
    }

    /** Why the last renewal failed, or null if it did not. */
    @Nullable
    String trouble() {
        return trouble;
    }

    /** Redis has accepted a renewal that was sent at the given time. */
    void renewed(Moment sent) {
        everRenewed = true;
        if (trouble != null) {
            LOG.info("Redis renews the lease again");
            trouble = null;
        }
        if (stage == Stage.BEGIN) {
            stage = Stage.CLAIMING;
        } else if (stage == Stage.SETTLED) {
            settle(sent);
        }
    }

    /** Every room is known to have or lack its name. The last quarter of the lease is the margin. */
    void settle(Moment renewalSent) {
        stage = Stage.SETTLED;
        admitUntil = renewalSent.plus(length.minus(length.dividedBy(4)));
    }

    /** Stops admitting for good, before Redis is told. */
    CompletableFuture<ScriptReply> giveUp() {
        givenUp = true;
        admitUntil = Moment.now();
        endTerm();
        return call("leave");
    }

    private void endTerm() {
        term++;
        stage = Stage.BEGIN;
    }
}
