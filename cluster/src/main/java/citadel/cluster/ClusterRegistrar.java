package citadel.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import citadel.cluster.forward.NodeChannel;
import citadel.cluster.forward.Registrar;
import citadel.cluster.forward.RemoteJoinRequest;
import citadel.cluster.forward.StreamChannel;
import citadel.cluster.link.Links;
import citadel.cluster.link.Peer;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.ClusterNode.State;
import citadel.cluster.registry.ClusterUnavailableException;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.cluster.registry.Registry;
import citadel.cluster.registry.RoomRegistration;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives the forwarding code the registry's names, ids and nodes, and opens channels to those nodes over the link. */
final class ClusterRegistrar implements Registrar {
    private static final long FIRST_PAUSE_MILLIS = 2;
    private static final int MAX_DOUBLINGS = 7;
    /** A lost node is noticed within a little over one lease, and its names are free by then. */
    private static final int LEASES_TO_WAIT = 2;

    private static final Duration MIN_WAIT = Duration.ofSeconds(5);

    private final Registry registry;
    private final Links links;
    private final ExpectedRooms expected;
    private final long maxWaitNanos;

    ClusterRegistrar(Registry registry, Links links, Duration lease) {
        this.registry = registry;
        this.links = links;
        expected = new ExpectedRooms(links);
        maxWaitNanos = Math.max(MIN_WAIT.toNanos(), LEASES_TO_WAIT * lease.toNanos());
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
    public String refusal() {
        return registry.refusal();
    }

    @Override
    public boolean hasOthers() {
        return registry.nodes().size() > 1;
    }

    @Override
    public boolean anotherMayHost(String map) {
        return registry.nodes().stream()
                .filter(node -> !node.id().equals(registry.id()) && node.maps().containsKey(map))
                .anyMatch(node -> node.state() != State.DRAINING && !node.load().full());
    }

    @Override
    public CompletableFuture<Lookup> find(long roomId) {
        return orAbsent(registry.find(roomId));
    }

    @Override
    public CompletableFuture<Lookup> find(String name) {
        return orAbsent(registry.find(name));
    }

    @Override
    public CompletableFuture<Lookup> findOrReserve(String name) {
        return registry.reserve(name)
                .thenApply(lookup -> lookup instanceof Reservation reservation
                        ? new Reserved(reservation.roomId(), reservation::cancel)
                        : found((RoomAddress) lookup))
                .exceptionally(ClusterRegistrar::unavailable);
    }

    @Override
    public @Nullable Node place(String name, String map, Set<Node> excluded) {
        Set<String> except =
                excluded.stream().map(node -> ((RegisteredNode) node).id).collect(Collectors.toSet());
        var self = registry.node(registry.id());
        if (expected.remove(name) && self != null && !except.contains(self.id()) && registry.canHost(map)) {
            return new RegisteredNode(self);
        }
        return registry.place(map, except).map(RegisteredNode::new).orElse(null);
    }

    @Override
    public @Nullable Node suggestNode(String name) {
        // The map is not known before on_room_create has run, but is most often the room's name.
        RegisteredNode node =
                registry.place(name, Set.of()).map(RegisteredNode::new).orElse(null);
        if (node != null && node.isThisOne()) {
            expected.add(name);
        } else if (node != null && node.publicUrl != null) {
            expected.tell(node.peer, name);
        }
        return node;
    }

    @Override
    public CompletableFuture<@Nullable NameClaim> claimName(String name, long roomId) {
        return registry.take(name, roomId)
                .<@Nullable NameClaim>handle((registration, failure) -> registration == null
                        ? null
                        : new RegisteredName(
                                registration, registration.nameLost().toCompletableFuture()));
    }

    @Override
    public CompletableFuture<Boolean> backOff(int retries, long waitedNanos) {
        if (waitedNanos > maxWaitNanos) {
            return CompletableFuture.completedFuture(false);
        }
        return new CompletableFuture<Boolean>()
                .completeOnTimeout(true, FIRST_PAUSE_MILLIS << Math.min(retries, MAX_DOUBLINGS), MILLISECONDS);
    }

    private CompletableFuture<Lookup> orAbsent(CompletableFuture<Optional<RoomAddress>> search) {
        return search.thenApply(address -> address.map(this::found).orElseGet(Absent::new))
                .exceptionally(ClusterRegistrar::unavailable);
    }

    private Lookup found(RoomAddress address) {
        return new Found(new RegisteredNode(address.node()), address.roomId());
    }

    private static Lookup unavailable(Throwable failure) {
        return new Unavailable(ClusterUnavailableException.reason(failure));
    }

    private final class RegisteredNode implements Node {
        private final String id;
        private final Peer peer;
        private final @Nullable String publicUrl;

        RegisteredNode(ClusterNode node) {
            id = node.id();
            peer = node.peer();
            publicUrl = node.identity().publicUrl();
        }

        @Override
        public boolean isThisOne() {
            return id.equals(registry.id());
        }

        @Override
        public @Nullable String publicUrl() {
            return publicUrl;
        }

        @Override
        public NodeChannel open(RemoteJoinRequest application, NodeChannel.Listener listener) {
            return StreamChannel.open(links, peer, application, listener);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof RegisteredNode that && that.id.equals(id);
        }

        @Override
        public int hashCode() {
            return id.hashCode();
        }
    }

    private record RegisteredName(RoomRegistration registration, CompletableFuture<?> lost) implements NameClaim {
        @Override
        public boolean isValid() {
            return registration.admitsByName();
        }

        @Override
        public void publish() {
            registration.open();
        }

        @Override
        public void release() {
            registration.release();
        }
    }
}
