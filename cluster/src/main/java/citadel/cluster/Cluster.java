package citadel.cluster;

import citadel.cluster.forward.ClusterTopology;
import citadel.cluster.forward.Registrar;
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
import citadel.server.extension.ClusterJson;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.NodeRpc;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** This node's part in a cluster. It is joined before the script loads, and opened once there is a lobby. */
public final class Cluster implements ClusterMember {
    /** A lease is renewed six times, so a live peer that Redis still counts is never taken for lost. */
    private static final double SILENCE_IN_LEASES = 7.0 / 6;

    /** How to close the parts, the newest first. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private final ClusterSettings settings;
    private final String nodeId;
    private final int maxRooms;
    private final InetSocketAddress linkAddress;
    private final Links links;
    private final Registry registry;
    private final ClusterStore store;
    private final RoomList roomList;
    private final Registrar registrar;
    private final ClusterStatus status;
    private volatile @Nullable RoomManager rooms;

    /**
     * Enters the cluster, as a node that takes no rooms yet.
     *
     * @throws IOException if Redis or the link's address cannot be used
     */
    public Cluster(Settings all, ClusterSettings settings, MapSource maps, Metrics metrics) throws IOException {
        this.settings = settings;
        nodeId = all.server().nodeId();
        maxRooms = all.limits().rooms();
        try {
            Redis redis = new Redis(settings, metrics);
            closers.push(redis::close);
            // First, since only a connection shows which of this machine's addresses the link should have.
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
            registry = Registry.join(redis, identity(), this::load, maps);
            closers.push(registry::close);
            roomList = RoomList.start(redis);
            closers.push(roomList::close);
            registrar = new ClusterRegistrar(registry, links, settings.lease());
            status = new ClusterStatus(settings, nodeId, registry, links, metrics);
            closers.push(status::close);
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
        return status.rpc();
    }

    public Registry registry() {
        return registry;
    }

    public Links links() {
        return links;
    }

    @Override
    public Topology topology() {
        return new ClusterTopology(
                registrar, roomList, new ResumeTunnels(links), acceptor -> StreamChannel.serve(links, acceptor));
    }

    @Override
    public StoreBackend store() throws IOException {
        return store.awaitLoaded();
    }

    /** Lets the other nodes in. It returns once players can be admitted, which with a new Redis takes a lease. */
    @Override
    public void serve(RoomManager opened) {
        ResumeTunnels.serve(links, opened);
        links.start(registry);
        rooms = opened;
        // Any lookup waits for the quiet period to end.
        registrar.find(0).thenCompose(settled -> registry.refresh()).join();
        status.registerMeters(opened);
    }

    /** For the operator. */
    @Override
    public String describe() {
        return "%s in %s, linked at %s:%d"
                .formatted(
                        ClusterNode.label(nodeId, registry.id()),
                        settings.name(),
                        linkAddress.getHostString(),
                        linkAddress.getPort());
    }

    /** Whether the lease is held. */
    @Override
    public boolean holdsLease() {
        return registry.admits();
    }

    /** From now on no room is placed here. Returns how long the open ones may go on. */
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

    /**
     * @throws LostWritesException if Redis has not confirmed every write to the store
     */
    @Override
    public void close() {
        closeParts();
        if (store.unconfirmedWrites() > 0) {
            throw new LostWritesException(store.unconfirmedWrites(), settings.redis());
        }
    }

    private NodeIdentity identity() {
        return new NodeIdentity(
                nodeId,
                linkAddress.getHostString(),
                linkAddress.getPort(),
                links.fingerprint(),
                Links.PROTOCOL,
                settings.publicUrl());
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
