package citadel.cluster.registry;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import citadel.cluster.redis.ScriptReply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renews the lease, one round at a time, and claims the rooms in each new term. Runs on the registry's thread. */
final class LeaseRenewer {
    private static final Logger LOG = LoggerFactory.getLogger(LeaseRenewer.class);
    private static final int PER_LEASE = 6;
    private static final int RETRIES_PER_LEASE = 24;

    /** What this node reports. */
    record Self(NodeIdentity identity, Supplier<NodeLoad> load, MapHashes maps) {}

    private final Lease lease;
    private final Self self;
    private final OwnedRooms ownedRooms;
    private final NodeTable nodes;
    private final IdPool ids;

    private NodeDescription description;
    private boolean draining;
    private String epoch = "";
    private Future<?> timer = CompletableFuture.completedFuture(null);
    private boolean running;
    private boolean stopped;
    private long dueNanos;
    /** The result of a round that was requested ahead of its time. */
    private @Nullable CompletableFuture<Void> wanted;

    LeaseRenewer(Lease lease, Self self, OwnedRooms ownedRooms, NodeTable nodes, IdPool ids) {
        this.lease = lease;
        this.self = self;
        this.ownedRooms = ownedRooms;
        this.nodes = nodes;
        this.ids = ids;
        description = new NodeDescription(1, self.identity(), self.maps().current());
    }

    /** Starts a round now, or after the current one. The result completes when it has ended, even in failure. */
    CompletableFuture<Void> soon() {
        if (wanted == null) {
            wanted = new CompletableFuture<>();
        }
        CompletableFuture<Void> result = wanted;
        round();
        return result;
    }

    void drain() {
        draining = true;
        var unused = soon();
    }

    void stop() {
        stopped = true;
    }

    private void round() {
        if (running || stopped) {
            return;
        }
        running = true;
        timer.cancel(false);
        CompletableFuture<Void> asked = wanted;
        wanted = null;
        long term = lease.term();
        dueNanos = System.nanoTime() + lease.length.toNanos() / PER_LEASE;
        var unused = CompletableFuture.completedFuture(null)
                .thenCompose(nothing -> renew())
                .whenComplete((nothing, error) -> {
                    if (error != null) {
                        failed(term, error instanceof CompletionException ? error.getCause() : error);
                    }
                    running = false;
                    timer = lease.thread.schedule(
                            this::round, wanted != null ? 0 : dueNanos - System.nanoTime(), NANOSECONDS);
                    if (asked != null) {
                        asked.complete(null);
                    }
                });
    }

    private void failed(long term, @Nullable Throwable cause) {
        if (!(cause instanceof ClusterUnavailableException || cause instanceof Lease.StaleTermException)) {
            lease.fail(term, String.valueOf(cause));
        }
        dueNanos = System.nanoTime()
                + (cause instanceof Lease.StaleTermException ? 0 : lease.length.toNanos() / RETRIES_PER_LEASE);
    }

    private CompletableFuture<Void> renew() {
        Map<String, String> maps = self.maps().current();
        boolean mapsChanged = !maps.equals(description.maps());
        if (mapsChanged) {
            description = new NodeDescription(description.version() + 1, self.identity(), maps);
        }
        Lease.Stage stage = lease.stage();
        Lease.ClockReading sent = Lease.ClockReading.now();
        return lease.call(
                        "renew",
                        stage.word(),
                        NodeHeartbeat.status(
                                description.version(), draining, self.load().get()),
                        mapsChanged || stage == Lease.Stage.BEGIN ? description.json() : "",
                        ids.seenRoom.get(),
                        ids.seenParticipant.get(),
                        ids.wanted())
                .thenCompose(reply -> renewed(reply, stage, sent));
    }

    private CompletableFuture<Void> renewed(ScriptReply reply, Lease.Stage stage, Lease.ClockReading sent) {
        if (reply.text(0).equals("lease")) {
            lease.fail(lease.term(), Lease.OTHER_LENGTH + reply.number(1) + ", which every node must share");
            throw new ClusterUnavailableException(ClusterUnavailableException.NO_REDIS);
        }
        lease.renewed(sent);
        long quietNanos = reply.number(2) * 1000;
        noteEpoch(reply.text(1), quietNanos);
        ids.seenRoom.accumulate(reply.number(3));
        ids.seenParticipant.accumulate(reply.number(4));
        ids.add(reply.number(5), reply.number(6));
        ScriptReply nodeIds = reply.list(8);
        List<NodeHeartbeat> heartbeats = IntStream.range(0, nodeIds.size())
                .mapToObj(
                        i -> NodeHeartbeat.parse(nodeIds.text(i), reply.list(9).text(i), reply.number(7), lease.length))
                .toList();
        return CompletableFuture.allOf(nodes.update(heartbeats, quietNanos > 0), claim(stage, quietNanos, sent));
    }

    private CompletableFuture<Void> claim(Lease.Stage stage, long quietNanos, Lease.ClockReading sent) {
        if (stage == Lease.Stage.SETTLED) {
            return CompletableFuture.completedFuture(null);
        }
        if (quietNanos > 0) {
            dueNanos = System.nanoTime() + Math.min(dueNanos - System.nanoTime(), quietNanos);
            return stage == Lease.Stage.BEGIN ? ownedRooms.claimAll(false) : CompletableFuture.completedFuture(null);
        }
        long term = lease.term();
        return ownedRooms.claimAll(true).thenRun(() -> {
            if (term == lease.term()) {
                lease.settle(sent);
            }
            // Renew at once, because other nodes send nobody here until they see that it has settled.
            dueNanos = System.nanoTime();
        });
    }

    private void noteEpoch(String current, long quietNanos) {
        if (current.equals(epoch)) {
            return;
        }
        epoch = current;
        if (quietNanos > 0) {
            LOG.atInfo()
                    .addKeyValue("wait_ms", quietNanos / 1_000_000)
                    .log("Redis is new to the cluster, so joins wait while nodes claim their rooms' names");
        }
    }
}
