package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.Base16;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Notices, for one connection, that Redis has lost data. An epoch is a period in which Redis has lost nothing, and
 * {@code epoch.lua} is the Redis side of this class. Thread-safe.
 *
 * <p>{@code INFO} would identify the Redis process, but hosted services and ACLs deny it, so two other signs are used.
 * First, Redis neither saves nor replicates its script cache. A marker script is loaded for each epoch, and a new
 * socket that does not find it ends the epoch before any script runs. Second, because a proxy can hide a failover from
 * the socket, Redis counts the connection's calls, and ends the epoch if it has lost one that it answered.
 */
final class EpochTracker {
    private static final byte[] ID_FIELD = "id".getBytes(UTF_8);

    private final byte[] epochKey;
    private final byte[] callsKey;
    private long id;
    private long calls;
    private boolean marked;

    /** The key for counting calls must belong to this connection alone. */
    EpochTracker(byte[] epochKey, byte[] callsKey) {
        this.epochKey = epochKey;
        this.callsKey = callsKey;
    }

    /** Ends Redis's epoch unless this Redis process began it. A new socket must wait for this. */
    CompletionStage<Long> verify(RedisAsyncCommands<byte[], byte[]> redis) {
        markAgain();
        return redis.hget(epochKey, ID_FIELD).thenCompose(stored -> {
            if (stored == null) {
                return CompletableFuture.completedFuture(0L);
            }
            return redis.scriptExists(Base16.digest(marker(new String(stored, UTF_8))))
                    .thenCompose(found -> found.get(0) ? CompletableFuture.completedFuture(0L) : redis.del(epochKey));
        });
    }

    List<byte[]> keys() {
        return List.of(epochKey, callsKey);
    }

    synchronized List<Object> arguments() {
        return List.of(id, calls);
    }

    /**
     * Takes the epoch and the call count of each reply, in the order in which Redis sent them.
     *
     * @return false if the call ran on data that lacks an earlier call. The next call then ends the epoch.
     */
    synchronized boolean advance(long replyId, long replyCalls) {
        // The script cannot see this for a call that was sent before the lost one had been answered.
        if (replyId < id || (replyId == id && replyCalls <= calls)) {
            calls = Long.MAX_VALUE;
            return false;
        }
        marked &= replyId == id;
        id = replyId;
        calls = replyCalls;
        return true;
    }

    /** Loads the marker of the last reply's epoch, unless that has been done. */
    void mark(RedisAsyncCommands<byte[], byte[]> redis) {
        long unmarked;
        synchronized (this) {
            if (marked) {
                return;
            }
            marked = true;
            unmarked = id;
        }
        // If this fails, the next new socket ends the epoch needlessly, which is safe.
        var unused = redis.scriptLoad(marker(Long.toString(unmarked)));
    }

    /** Has the marker loaded again, because the script cache may have been emptied. */
    synchronized void markAgain() {
        marked = false;
    }

    private static byte[] marker(String epochId) {
        return ("return 'citadel epoch " + epochId + "'").getBytes(UTF_8);
    }
}
