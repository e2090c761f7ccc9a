package citadel.cluster.registry;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import citadel.cluster.link.Peer;
import citadel.cluster.link.Peers;
import citadel.cluster.redis.Redis;
import citadel.cluster.redis.RedisConnection;
import citadel.cluster.redis.RedisFailure;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.engine.maps.MapSource;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The cluster's nodes, room names and ids, as kept in Redis. Thread-safe; only {@link #join} and {@link #close} block.
 * Futures complete on the registry's one thread, which must not be blocked. {@link ClusterUnavailableException#reason}
 * turns any failure into a message for the client.
 *
 * <p>To create a room, the client's node calls {@link #reserve} and {@link #place}, and sends the name and the id to
 * the chosen node. That node calls {@link #take}, makes the room, and calls {@link RoomRegistration#open}.
 *
 * <p>A lookup waits while the answer is about to change: the room is being created, its node is silent, or Redis is
 * new. It gives up after two leases (five seconds at least), or at once if Redis is down.
 */
public final class Registry implements Peers, AutoCloseable {
    /** This is below the connection's own limit, so that a flood of joins cannot crowd out a renewal. */
    static final int MAX_REQUESTS = RedisConnection.MAX_PENDING / 2;

    private static final Logger LOG = LoggerFactory.getLogger(Registry.class);
    private static final int IDS_TO_START_WITH = 10_000;
    private static final long LEAVE_MILLIS = 1000;

    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, new DefaultThreadFactory("registry", true), new ThreadPoolExecutor.DiscardPolicy());
    /** For each request under way, the action that fails it at shutdown. */
    private final Set<Runnable> requests = ConcurrentHashMap.newKeySet();

    private final IdPool ids = new IdPool();
    private final Lease lease;
    private final Placement placement;
    private final NodeTable nodes;
    private final OwnedRooms ownedRooms;
    private final LeaseRenewer renewer;
    private final RoomLookups lookups;
    private volatile boolean draining;

    private Registry(Redis redis, RedisConnection connection, LeaseRenewer.Self self) {
        thread.setRemoveOnCancelPolicy(true);
        String id = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
        lease = new Lease(id, redis, connection, thread);
        placement = new Placement(id, self.identity().protocol());
        nodes = new NodeTable(lease, placement);
        ownedRooms = new OwnedRooms(lease);
        renewer = new LeaseRenewer(lease, self, ownedRooms, nodes, ids);
        lookups = new RoomLookups(lease, nodes, renewer, ids);
    }

    /**
     * Enters the cluster. On a new Redis this returns before the quiet period ends, and lookups wait for that.
     *
     * @param load asked at each renewal, from the first, on the registry's thread
     * @param maps whose hashes are published, now and as they change
     * @throws RedisFailure with a message for the operator
     */
    public static Registry join(Redis redis, NodeIdentity identity, Supplier<NodeLoad> load, MapSource maps)
            throws RedisFailure {
        Registry registry =
                new Registry(redis, redis.connect(), new LeaseRenewer.Self(identity, load, new MapHashes(maps)));
        do {
            registry.refresh().join();
            String problem = registry.lease.problem();
            if (problem != null) {
                registry.close();
                throw problem.startsWith(Lease.OTHER_LENGTH)
                        ? redis.unusable(problem, "set it to that here, or stop them all to change it")
                        : redis.unusable(new IOException(problem));
            }
        } while (registry.ids.inStock() < IDS_TO_START_WITH);
        registry.warnOfEviction();
        return registry;
    }

    /** Logs nothing if the Redis user may not run {@code INFO}. */
    private void warnOfEviction() {
        var unused = lease.connection.call(redis -> redis.info("memory")).thenAccept(info -> {
            if (!info.contains("maxmemory_policy:noeviction") && !info.contains("\nmaxmemory:0\r")) {
                LOG.warn(
                        "Redis may evict the cluster's keys, which holds up joins and can lose citadel.store; set its maxmemory-policy to noeviction");
            }
        });
    }

    /** This node's {@link ClusterNode#id}. */
    public String id() {
        return lease.nodeId;
    }

    /** Whether the lease lets this node admit players now. It takes no lock. */
    public boolean admits() {
        return lease.admits();
    }

    /** What to tell a client when {@link #admits} is false. */
    public String refusal() {
        return lease.refusal();
    }

    /** An id that no participant has had. Empty if the reserved ids have run out while Redis is down. */
    public OptionalLong nextParticipantId() {
        return ids.nextParticipant();
    }

    /** Finds the room with a name, which is not empty, or else reserves the name for the caller. */
    public CompletableFuture<NameLookup> reserve(String name) {
        return request(() -> lookups.reserve(name));
    }

    /** Makes this node the owner of a name that it or another has reserved. Of several that try, one at most succeeds. */
    public CompletableFuture<RoomRegistration> take(String name, long roomId) {
        return request(() -> {
            ids.seenRoom.accumulate(roomId);
            return lookups.settled().thenCompose(settled -> ownedRooms.take(name, roomId));
        });
    }

    public CompletableFuture<Optional<RoomAddress>> find(String name) {
        return request(() -> lookups.find("name:" + name));
    }

    /** Finds an open room, with or without a name. Its node decides whether it may be joined by id. */
    public CompletableFuture<Optional<RoomAddress>> find(long roomId) {
        return request(() -> lookups.find("room:" + roomId));
    }

    /**
     * Chooses the least loaded node that can take a room on a map, and counts the room against it.
     *
     * @param except the ids of nodes that have already failed to take it
     */
    public Optional<ClusterNode> place(String map, Set<String> except) {
        Set<String> passedOver = new HashSet<>(except);
        if (draining) {
            passedOver.add(id());
        }
        return placement.place(nodes.all(), map, passedOver);
    }

    /** Whether {@link #place} could choose this node if it were the least loaded. */
    public boolean canHost(String map) {
        return !draining
                && placement.candidates(nodes.all(), map).stream()
                        .anyMatch(node -> node.id().equals(id()));
    }

    /** The nodes, this one included, as of the last renewal. The list does not change while Redis is down. */
    public List<ClusterNode> nodes() {
        return nodes.all();
    }

    @Override
    public List<Peer> known() {
        return nodes.all().stream().map(ClusterNode::peer).toList();
    }

    public @Nullable ClusterNode node(String id) {
        return nodes.find(id);
    }

    public List<MapMismatch> mismatches() {
        return nodes.mismatches();
    }

    /** Renews at once, which reports this node's load and reads the others. It succeeds even if Redis is down. */
    @Override
    public CompletableFuture<Void> refresh() {
        return request(() -> renewer.soon().copy());
    }

    /** Tells the cluster to place no more rooms here. */
    public void drain() {
        draining = true;
        thread.execute(renewer::drain);
    }

    public boolean isDraining() {
        return draining;
    }

    /** Gives up the lease, which frees this node's names at once. It waits a second at most for Redis. */
    @Override
    public void close() {
        if (thread.isShutdown()) {
            return;
        }
        onThread(() -> {
                    renewer.stop();
                    return lease.release();
                })
                .orTimeout(LEAVE_MILLIS, MILLISECONDS)
                .handle((reply, error) -> thread.shutdownNow())
                .join();
        requests.forEach(Runnable::run);
    }

    private <T> CompletableFuture<T> request(Supplier<CompletableFuture<T>> work) {
        if (requests.size() >= MAX_REQUESTS) {
            return CompletableFuture.failedFuture(
                    new ClusterUnavailableException("too many joins are waiting; try again later"));
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable abort = () -> result.completeExceptionally(new ClusterUnavailableException("the server is stopping"));
        requests.add(abort);
        var unused = onThread(work).whenComplete((value, error) -> {
            requests.remove(abort);
            if (error == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(error);
            }
        });
        if (thread.isShutdown()) {
            abort.run();
        }
        return result;
    }

    private <T> CompletableFuture<T> onThread(Supplier<CompletableFuture<T>> work) {
        return CompletableFuture.completedFuture(null).thenComposeAsync(nothing -> work.get(), thread);
    }

    /** A map of which nodes hold different versions. A node that lacks the map is in no list. */
    public record MapMismatch(String map, Map<String, List<ClusterNode>> nodesByHash) {}
}
