package citadel.cluster.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import citadel.api.PlainValue;
import citadel.cluster.redis.ChangeFeed;
import citadel.cluster.redis.FeedPoller;
import citadel.cluster.redis.Redis;
import citadel.cluster.redis.RedisFailure;
import citadel.cluster.redis.ScriptReply;
import citadel.engine.limits.RepeatedLine;
import citadel.engine.logic.LocalStore;
import citadel.engine.logic.StoreBackend;
import citadel.engine.metrics.Metrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Keeps a {@link StoreReplica} in sync with Redis. The replica only ever moves from one state that Redis was in to a
 * later one, including the receipts of batches. The newest replica is therefore enough to restore a Redis that has lost
 * its data. The private methods run on the poller's thread.
 */
public final class ClusterStore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterStore.class);
    private static final int CALLS_PER_LEASE = 60;
    private static final long MAX_PAUSE_MILLIS = 100;
    /** Limits a node's writes to 4 MB a second, because every other node has to read them. */
    private static final long NANOS_PER_BYTE = 250;

    private final String receiptField = StoreFields.RECEIPT + UUID.randomUUID();
    private final Redis redis;
    private final StoreReplica replica;
    private final ChangeFeed feed;
    private final Duration lease;
    private final FeedPoller poller = new FeedPoller("shared store");
    private final CompletableFuture<Void> loaded = new CompletableFuture<>();
    private final RepeatedLine failedAdditions = new RepeatedLine(LOG, Level.ERROR);
    private final RepeatedLine unreadableValues = new RepeatedLine(LOG, Level.ERROR);
    private volatile @Nullable CompletableFuture<Void> flushed;

    private final Map<String, byte[]> receipts = new HashMap<>();
    private long copyEpoch;
    private long copyVersion;
    private boolean inSync;
    private long lastBatchNumber;
    private long nextBatchNanos = System.nanoTime();
    private @Nullable WriteBatch batch;
    private @Nullable StoreRestore restoration;

    ClusterStore(Redis redis, long maxBytes, Metrics metrics, int tombstones) throws RedisFailure {
        this.redis = redis;
        replica = new StoreReplica(
                new LocalStore(maxBytes, metrics.refusals(LocalStore.LIMIT)::increment),
                metrics.refusals("store_backlog")::increment);
        metrics.gauge(
                "citadel.store.waiting.writes",
                "Writes to citadel.store that Redis has not confirmed",
                replica::unconfirmedWrites);
        lease = redis.settings().lease();
        feed = new ChangeFeed(redis, ClusterStore.class, "store", List.of("since", "writers"), tombstones);
        poller.start(Duration.ofMillis(Math.min(MAX_PAUSE_MILLIS, lease.toMillis() / CALLS_PER_LEASE)), this::step);
    }

    /** Connects, and starts to load in the background. */
    public static ClusterStore start(Redis redis, long maxBytes, Metrics metrics) throws RedisFailure {
        return new ClusterStore(redis, maxBytes, metrics, ChangeFeed.TOMBSTONES);
    }

    /**
     * Waits until the store is loaded. A new Redis first gives the other nodes one lease to restore their copies,
     * because a script that found the store empty would overwrite them with its defaults.
     */
    public StoreBackend awaitLoaded() throws RedisFailure {
        try {
            loaded.join();
            return replica;
        } catch (CompletionException e) {
            throw redis.unusable(e);
        }
    }

    /** Waits up to two leases for Redis to take the last writes, which outlasts the pause after its restart. */
    @Override
    public void close() {
        if (replica.unconfirmedWrites() > 0) {
            long waitMillis = 2 * lease.toMillis();
            LOG.atInfo()
                    .addKeyValue("writes", replica.unconfirmedWrites())
                    .addKeyValue("wait_ms", waitMillis)
                    .log("waiting for Redis to take the last writes to citadel.store");
            CompletableFuture<Void> done = new CompletableFuture<>();
            flushed = done;
            done.completeOnTimeout(null, waitMillis, MILLISECONDS).join();
        }
        poller.stop();
    }

    /** After {@link #close} these writes are lost, unless Redis applied them and only its reply was lost. */
    public int unconfirmedWrites() {
        return replica.unconfirmedWrites();
    }

    private boolean step() throws RedisFailure {
        ScriptReply reply = call();
        long turn = reply.number(2);
        if (restoration != null && restoration.turn != turn) {
            restoration = null;
        } else if (restoration != null) {
            restoration.advance();
        } else if (turn != 0 && feed.isCaughtUp()) {
            restoration = beginRestoration(turn);
        }
        inSync = reply.number(0) == 1 && feed.isCaughtUp();
        if (inSync) {
            commit(feed.take());
            copyEpoch = feed.epoch();
            copyVersion = reply.number(1);
            loaded.complete(null);
        }
        CompletableFuture<Void> closing = flushed;
        if (closing != null && replica.unconfirmedWrites() == 0) {
            closing.complete(null);
        }
        return restoration != null || !feed.isCaughtUp();
    }

    private ScriptReply call() throws RedisFailure {
        List<Object> arguments = new ArrayList<>(List.of(receiptField, copyEpoch, copyVersion));
        WriteBatch due = inSync ? dueBatch() : null;
        if (restoration != null) {
            arguments.addAll(restoration.page());
        } else if (due != null) {
            arguments.addAll(List.of("batch", due.number));
            arguments.addAll(due.items);
        }
        try {
            return feed.call(arguments);
        } catch (RedisFailure e) {
            loaded.completeExceptionally(e);
            throw e;
        }
    }

    private @Nullable WriteBatch dueBatch() {
        if (batch == null && replica.unconfirmedWrites() > 0 && System.nanoTime() - nextBatchNanos >= 0) {
            batch = new WriteBatch(++lastBatchNumber, replica.takeBatch());
            nextBatchNanos = System.nanoTime() + batch.bytes() * NANOS_PER_BYTE;
        }
        return batch;
    }

    private StoreRestore beginRestoration(long turn) {
        LOG.atWarn()
                .addKeyValue("keys", replica.confirmed().size())
                .log("Redis has lost writes to citadel.store; this node puts back what it holds");
        Set<String> fields = heldFields();
        fields.addAll(feed.peek().values().keySet());
        return new StoreRestore(
                turn,
                fields,
                field -> field.startsWith(StoreFields.VALUE)
                        ? StoreFields.value(replica.confirmed().get(field.substring(1)))
                        : receipts.getOrDefault(field, StoreFields.REMOVED));
    }

    private Set<String> heldFields() {
        Set<String> fields = new HashSet<>(receipts.keySet());
        replica.confirmed().keySet().forEach(key -> fields.add(StoreFields.VALUE + key));
        return fields;
    }

    private void commit(ChangeFeed.Changes changes) {
        Map<String, byte[]> values = changes.values();
        if (changes.whole()) {
            heldFields().forEach(field -> values.putIfAbsent(field, StoreFields.REMOVED));
        }
        byte[] receipt = values.getOrDefault(receiptField, StoreFields.REMOVED);
        WriteBatch answered = batch != null && receipt.length > 0 && batch.isAnsweredBy(receipt) ? batch : null;
        if (answered != null) {
            batch = null;
        }
        Map<String, List<Write>> sent = batch == null ? Map.of() : batch.writesByKey;
        values.forEach((field, value) -> {
            if (field.startsWith(StoreFields.VALUE)) {
                String key = field.substring(1);
                replica.confirm(key, decode(key, value), sent.getOrDefault(key, List.of()));
            } else {
                receipts.compute(field, (same, old) -> value.length == 0 ? null : value);
            }
        });
        if (answered != null) {
            replica.retire(answered.size());
            answered.deliverSums(receipt, this::reportFailedAddition);
        }
    }

    private @Nullable PlainValue decode(String key, byte[] value) {
        try {
            return value.length == 0 ? null : PlainValue.fromBytes(value);
        } catch (IllegalArgumentException e) {
            unreadableValues
                    .next()
                    .addKeyValue("key", readable(key))
                    .addKeyValue("cause", e.getMessage())
                    .log("a value of citadel.store in Redis cannot be read, and counts as nil; set it again");
            return null;
        }
    }

    private void reportFailedAddition(String key) {
        failedAdditions
                .next()
                .addKeyValue("key", readable(key))
                .log(
                        "store.add had no effect: after another node's write, the value is no number or the sum too large");
    }

    private static String readable(String key) {
        return new String(StoreFields.name(key), UTF_8);
    }
}
