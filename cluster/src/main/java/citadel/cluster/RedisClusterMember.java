package citadel.cluster;

import citadel.cluster.forward.StreamChannel;
import citadel.cluster.link.LinkOptions;
import citadel.cluster.link.Links;
import citadel.cluster.link.ResumeTunnels;
import citadel.cluster.redis.Redis;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.NodeIdentity;
import citadel.cluster.registry.NodeLoad;
import citadel.cluster.registry.Registry;
import citadel.cluster.registry.RoomList;
import citadel.cluster.store.ClusterStore;
import citadel.engine.logic.StoreBackend;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomInfo;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.server.config.ClusterSettings;
import citadel.server.config.Settings;
import citadel.server.config.Version;
import citadel.server.extension.ClusterJson;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.NodeRpc;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Assembles one node of a cluster. It joins before the game loads, because the game's first code may read the store. It
 * lets other nodes in only at {@link #serve}, when there are rooms to send them to.
 */
final class RedisClusterMember implements ClusterMember {
    /** The link waits one renewal longer than the lease, so it never gives up on a peer that Redis still counts. */
    private static final double SILENCE_IN_LEASES = 7.0 / 6;

    final Links links;
    final Registry registry;

    /** How to close the parts, the newest first. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private final ClusterSettings settings;
    private final int maxRooms;
    private final Metrics metrics;
    private final InetSocketAddress linkAddress;
    private final ClusterStore store;
    private final ClusterRegistrar registrar;
    private final LinkRpc rpc;
    private final ClusterStatus status;
    /** Null until the node serves. Until then it reports itself as full, so that no room is placed on it. */
    private volatile @Nullable RoomManager rooms;

    /**
     * Enters the cluster, as a node that takes no rooms yet.
     *
     * @throws IOException if Redis or the link's address cannot be used
     */
    RedisClusterMember(Settings all, ClusterSettings settings, MapSource maps, Metrics metrics) throws IOException {
        this.settings = settings;
        this.metrics = metrics;
        String nodeId = all.server().nodeId();
        maxRooms = all.limits().rooms();
        try {
            Redis redis = new Redis(settings, metrics);
            closers.push(redis::close);
            // This comes first, because only a connection to Redis shows which local address the link should use.
            store = ClusterStore.start(redis, all.limits().storeBytes(), metrics);
            closers.push(store::close);
            Duration silence = Duration.ofNanos((long) (settings.lease().toNanos() * SILENCE_IN_LEASES));
            links = new Links(
                    LinkOptions.of(
                            settings.bindAddress(redis.localAddress()),
                            silence,
                            all.network().bufferBytes()),
                    metrics);
            closers.push(links::close);
            linkAddress = settings.advertisedAddress(links.address(), redis.localAddress());
            NodeIdentity identity = new NodeIdentity(
                    nodeId,
                    linkAddress.getHostString(),
                    linkAddress.getPort(),
                    links.fingerprint(),
                    Links.PROTOCOL,
                    settings.publicUrl(),
                    Version.current());
            registry = Registry.join(redis, identity, this::load, maps);
            closers.push(registry::close);
            RoomList roomList = RoomList.start(redis);
            closers.push(roomList::close);
            rpc = new LinkRpc(ClusterNode.label(nodeId, registry.id()), links, registry);
            closers.push(rpc::close);
            registrar = new ClusterRegistrar(registry, links, rpc, roomList, settings.lease());
            status = new ClusterStatus(settings, rpc.self(), registry);
        } catch (IOException | RuntimeException e) {
            closeParts();
            throw e;
        }
    }

    @Override
    public ClusterJson status() {
        return status.describe();
    }

    @Override
    public NodeRpc rpc() {
        return rpc;
    }

    @Override
    public Topology topology() {
        return registrar;
    }

    @Override
    public StoreBackend store() throws IOException {
        return store.awaitLoaded();
    }

    @Override
    public void serve(RoomManager opened) {
        StreamChannel.serve(links, opened);
        RemoteMatcher.serve(links, opened.matcher());
        ResumeTunnels.serve(links, opened);
        registrar.answerCalls(opened);
        links.start(registry);
        rooms = opened;
        // A lookup waits for the quiet period to end, which with a new Redis takes one lease.
        registry.find(0).exceptionally(unavailable -> Optional.empty()).join();
        registry.refresh().join();
        registrar.startServing();
        status.registerMeters(opened, metrics);
    }

    @Override
    public String describe() {
        return "%s in %s, linked at %s:%d"
                .formatted(rpc.self(), settings.name(), linkAddress.getHostString(), linkAddress.getPort());
    }

    @Override
    public boolean holdsLease() {
        return registry.admits();
    }

    @Override
    public Duration drain() {
        registry.drain();
        return settings.drain();
    }

    private void closeParts() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }

    /** Throws {@link LostWritesException} if Redis has not confirmed every write to the store. */
    @Override
    public void close() {
        closeParts();
        if (store.unconfirmedWrites() > 0) {
            throw new LostWritesException(store.unconfirmedWrites(), settings.redis());
        }
    }

    private NodeLoad load() {
        RoomManager open = rooms;
        if (open == null) {
            return new NodeLoad(0, 0, 0, true);
        }
        int players = open.listRooms().stream().mapToInt(RoomInfo::players).sum();
        return new NodeLoad(open.roomCount(), players, open.sessionCount(), open.roomCount() >= maxRooms);
    }
}
