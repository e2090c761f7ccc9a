package citadel.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import citadel.cluster.forward.ClusterRoomCalls;
import citadel.cluster.forward.NodeChannel;
import citadel.cluster.forward.Registrar;
import citadel.cluster.forward.RemoteJoinRequest;
import citadel.cluster.forward.StreamChannel;
import citadel.cluster.link.Links;
import citadel.cluster.link.ResumeTunnels;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.ClusterNode.State;
import citadel.cluster.registry.NameLookup;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.cluster.registry.Registry;
import citadel.engine.room.MatchChannel;
import citadel.engine.room.RoomCalls;
import citadel.engine.room.RoomLease;
import citadel.engine.room.RoomManager;
import citadel.engine.room.SharedDirectory;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.ResumeForwarder;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives the forwarding code the registry's names, ids and nodes, and opens channels to those nodes over the link. */
final class ClusterRegistrar implements Registrar {
    private static final long FIRST_PAUSE_MILLIS = 2;
    private static final int MAX_DOUBLINGS = 7;
    /** A lost node is noticed within a little over one lease, and its names are free by then. */
    private static final int LEASES_TO_WAIT = 2;

    private static final Duration MIN_WAIT = Duration.ofSeconds(5);

    private static final String ROOM_CALLS = "calls";

    /** Longer than the far node's own limit, so that its more exact answer comes first. */
    private static final Duration CALL_TIMEOUT = RoomCalls.MAX_WAIT.plusSeconds(1);

    private final CompletableFuture<Void> serving = new CompletableFuture<>();
    private final LinkRpc rpc;
    private final Registry registry;
    private final Links links;
    private final SharedDirectory directory;
    private final ExpectedRooms expected;
    private final long maxWaitNanos;

    ClusterRegistrar(Registry registry, Links links, LinkRpc rpc, SharedDirectory directory, Duration lease) {
        this.rpc = rpc;
        this.directory = directory;
        this.registry = registry;
        this.links = links;
        expected = new ExpectedRooms(links);
        maxWaitNanos = Math.max(MIN_WAIT.toNanos(), LEASES_TO_WAIT * lease.toNanos());
    }

    /** Lets other nodes call these rooms. */
    void answerCalls(RoomManager rooms) {
        rpc.serve(ROOM_CALLS, ClusterRoomCalls.of(rooms)::answer);
    }

    /** Says that the cluster now knows that this node takes rooms. */
    void startServing() {
        serving.complete(null);
    }

    @Override
    public CompletableFuture<Void> whenServing() {
        return serving;
    }

    @Override
    public CompletableFuture<byte[]> call(ClusterNode node, byte[] request) {
        return rpc.ask(node, ROOM_CALLS, request, CALL_TIMEOUT);
    }

    @Override
    public String label() {
        return rpc.self();
    }

    @Override
    public @Nullable ClusterNode nodeLabelled(String label) {
        return rpc.other(label);
    }

    @Override
    public long nextParticipantId() {
        return registry.nextParticipantId().orElse(0);
    }

    @Override
    public boolean admits() {
        return registry.admits();
    }

    @Override
    public String loginRefusal() {
        return registry.refusal();
    }

    @Override
    public SharedDirectory directory() {
        return directory;
    }

    @Override
    public ResumeForwarder resumeForwarder() {
        return new ResumeTunnels(links);
    }

    @Override
    public MatchChannel.@Nullable Opener matcher() {
        return registry.nodes().stream()
                .filter(node -> node.state() != State.SILENT && node.identity().protocol() == Links.PROTOCOL)
                .min(Comparator.comparing(ClusterNode::label))
                .filter(node -> !isThisNode(node))
                .map(node -> new RemoteMatcher(links, node.peer()))
                .orElse(null);
    }

    @Override
    public boolean isThisNode(ClusterNode node) {
        return node.id().equals(registry.id());
    }

    @Override
    public boolean hasOthers() {
        return registry.nodes().size() > 1;
    }

    @Override
    public boolean anotherMayHost(String map) {
        return registry.nodes().stream()
                .filter(node -> !isThisNode(node) && node.maps().containsKey(map))
                .anyMatch(node -> node.state() != State.DRAINING && !node.load().full());
    }

    @Override
    public CompletableFuture<Optional<RoomAddress>> find(JoinRequest request) {
        return request instanceof JoinRequest.ById byId
                ? registry.find(byId.roomId())
                : registry.find(requireNonNull(request.name()));
    }

    @Override
    public CompletableFuture<NameLookup> findOrReserve(String name) {
        return registry.reserve(name);
    }

    @Override
    public @Nullable ClusterNode place(String name, String map, Set<String> excludedIds) {
        ClusterNode self = registry.node(registry.id());
        if (expected.remove(name) && self != null && !excludedIds.contains(self.id()) && registry.canHost(map)) {
            return self;
        }
        return registry.place(map, excludedIds).orElse(null);
    }

    @Override
    public @Nullable ClusterNode suggestNode(String name) {
        // The map is not known before on_room_create has run, but is most often the room's name.
        ClusterNode node = registry.place(name, Set.of()).orElse(null);
        if (node != null && isThisNode(node)) {
            expected.add(name);
        } else if (node != null && node.identity().publicUrl() != null) {
            expected.tell(node.peer(), name);
        }
        return node;
    }

    @Override
    public CompletableFuture<? extends RoomLease> claimName(String name, long roomId) {
        return registry.take(name, roomId);
    }

    @Override
    public NodeChannel open(ClusterNode node, RemoteJoinRequest request, NodeChannel.Listener listener) {
        return StreamChannel.open(links, node.peer(), request, listener);
    }

    @Override
    public CompletableFuture<Boolean> backOff(int retries, long waitedNanos) {
        if (waitedNanos > maxWaitNanos) {
            return CompletableFuture.completedFuture(false);
        }
        return new CompletableFuture<Boolean>()
                .completeOnTimeout(true, FIRST_PAUSE_MILLIS << Math.min(retries, MAX_DOUBLINGS), MILLISECONDS);
    }
}
