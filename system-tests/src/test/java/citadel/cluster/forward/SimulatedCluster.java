package citadel.cluster.forward;

import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.NameLookup;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.cluster.registry.NodeIdentity;
import citadel.cluster.registry.NodeLoad;
import citadel.engine.room.MatchChannel;
import citadel.engine.room.RoomInfo;
import citadel.engine.room.RoomLease;
import citadel.engine.room.RoomManager;
import citadel.engine.room.SharedDirectory;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.session.JoinRequest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Nodes, their registry and their channels on one thread. A seeded random choice picks each next event. */
final class SimulatedCluster {
    final Random random;
    final List<SimulatedNode> nodes = new ArrayList<>();
    final List<ChannelEnd> ends = new ArrayList<>();
    final Map<String, Entry> names = new HashMap<>();

    private final List<Runnable> events = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();
    private long lastId;

    /** The chance that a call to a room on another node is lost, and the same again for its answer. */
    double callLoss;

    /** The channels to the matchers of other nodes. Running one loses what is on its way, as a broken connection does. */
    final List<Runnable> matchCuts = new ArrayList<>();

    /** Chooses the node that has the matcher. */
    int matcherIndex;

    record Entry(SimulatedNode node, long roomId, boolean isOpen) {}

    SimulatedCluster(int seed) {
        random = new Random(seed);
    }

    RoomLanes lanes() {
        return new RoomLanes(events::add, events::add, events::add, events::add);
    }

    void step(int count) {
        for (int i = 0; i < count && !events.isEmpty(); i++) {
            events.remove(random.nextInt(events.size())).run();
        }
    }

    /** Frees a recent room's name behind its back, as a lapse of its node's lease does. */
    void stealAName() {
        if (!claims.isEmpty()) {
            Claim claim = claims.get(Math.max(0, claims.size() - 1 - random.nextInt(4)));
            names.remove(claim.name, claim.entry);
            claim.lost.complete(null);
        }
    }

    boolean isSettled() {
        return events.isEmpty();
    }

    private <T> CompletableFuture<T> later(Supplier<T> answer) {
        return CompletableFuture.supplyAsync(answer, events::add).thenApplyAsync(value -> value, events::add);
    }

    final class SimulatedNode implements Registrar {
        RoomManager rooms;
        final ClusterNode self = new ClusterNode(
                "node " + nodes.size(),
                new NodeIdentity("node", "", 0, "", 1, null, ""),
                ClusterNode.State.READY,
                new NodeLoad(0, 0, 0, false),
                Map.of());
        boolean holdsLease = true;

        private final NavigableMap<Long, RoomInfo> roomList = new TreeMap<>();
        private final Queue<Runnable> listChanges = new ArrayDeque<>();
        private final MatchChannel.Opener remoteMatcher = toTicket -> {
            SlowChannel back = new SlowChannel(toTicket);
            SlowChannel there = new SlowChannel(rooms.matcher().open(back));
            back.other = there;
            there.other = back;
            matchCuts.add(() -> {
                back.arriving.clear();
                there.arriving.clear();
                there.close();
            });
            return there;
        };

        @Override
        public MatchChannel.Opener matcher() {
            SimulatedNode node = nodes.get(matcherIndex);
            return node == this ? null : node.remoteMatcher;
        }

        /** Each node's list lags by its own amount. */
        @Override
        public SharedDirectory directory() {
            return new SharedDirectory() {
                @Override
                public void put(RoomInfo room) {
                    nodes.forEach(node -> inOrder(node.listChanges, () -> node.roomList.put(room.id(), room)));
                }

                @Override
                public void remove(long roomId) {
                    nodes.forEach(node -> inOrder(node.listChanges, () -> node.roomList.remove(roomId)));
                }

                @Override
                public NavigableMap<Long, RoomInfo> roomsById() {
                    return roomList;
                }
            };
        }

        @Override
        public boolean isThisNode(ClusterNode node) {
            return node.equals(self);
        }

        @Override
        public boolean anotherMayHost(String map) {
            return false;
        }

        SimulatedNode() {
            nodes.add(this);
        }

        @Override
        public long nextParticipantId() {
            return ++lastId;
        }

        @Override
        public boolean admits() {
            return holdsLease;
        }

        @Override
        public boolean hasOthers() {
            return true;
        }

        @Override
        public CompletableFuture<Optional<RoomAddress>> find(JoinRequest request) {
            if (!(request instanceof JoinRequest.ById byId)) {
                return later(() -> lookUp(names.get(request.name())));
            }
            return later(() -> lookUp(names.values().stream()
                    .filter(entry -> entry.roomId == byId.roomId())
                    .findAny()
                    .orElse(null)));
        }

        @Override
        public CompletableFuture<NameLookup> findOrReserve(String name) {
            return later(() -> {
                Entry entry = names.putIfAbsent(name, new Entry(this, ++lastId, false));
                Entry reserved = new Entry(this, lastId, false);
                return entry != null
                        ? lookUp(entry).orElseThrow()
                        : new Reservation(lastId, () -> events.add(() -> names.remove(name, reserved)));
            });
        }

        private Optional<RoomAddress> lookUp(Entry entry) {
            // Unlike the real one it names a room that is only reserved, so joins also meet rooms that are not there
            // yet.
            return Optional.ofNullable(entry).map(found -> new RoomAddress(found.node.self, found.roomId));
        }

        @Override
        public NodeChannel open(ClusterNode node, RemoteJoinRequest request, NodeChannel.Listener listener) {
            return connect(
                    nodes.stream().filter(to -> to.isThisNode(node)).findAny().orElseThrow(), request, listener);
        }

        @Override
        public ClusterNode place(String name, String map, Set<String> excludedIds) {
            List<ClusterNode> open = nodes.stream()
                    .map(node -> node.self)
                    .filter(node -> !excludedIds.contains(node.id()))
                    .toList();
            return open.isEmpty() ? null : open.get(random.nextInt(open.size()));
        }

        @Override
        public CompletableFuture<byte[]> call(ClusterNode node, byte[] request) {
            RoomManager far =
                    nodes.stream().filter(to -> to.isThisNode(node)).findAny().orElseThrow().rooms;
            return later(this::crossLink)
                    .thenCompose(sent -> ClusterRoomCalls.of(far).answer(request))
                    .thenCompose(answer -> later(this::crossLink).thenApply(sent -> answer));
        }

        private boolean crossLink() {
            if (random.nextDouble() < callLoss) {
                throw new IllegalStateException("the link broke");
            }
            return true;
        }

        @Override
        public String label() {
            return self.label();
        }

        @Override
        public ClusterNode nodeLabelled(String label) {
            return nodes.stream()
                    .map(node -> node.self)
                    .filter(node -> node.label().equals(label))
                    .findAny()
                    .orElse(null);
        }

        @Override
        public ClusterNode suggestNode(String name) {
            return null;
        }

        @Override
        public CompletableFuture<RoomLease> claimName(String name, long roomId) {
            return later(() -> {
                Entry reserved = names.get(name);
                if (reserved == null || reserved.roomId != roomId) {
                    throw new IllegalStateException("the name is not reserved for this room");
                }
                Entry entry = new Entry(this, roomId, true);
                names.put(name, entry);
                Claim claim = new Claim(name, entry);
                claims.add(claim);
                return claim;
            });
        }

        @Override
        public CompletableFuture<Boolean> backOff(int retries, long waitedNanos) {
            return later(() -> retries < 1000);
        }
    }

    private void inOrder(Queue<Runnable> queue, Runnable event) {
        queue.add(event);
        events.add(() -> Optional.ofNullable(queue.poll()).ifPresent(Runnable::run));
    }

    private final class SlowChannel implements MatchChannel {
        private final Queue<Runnable> arriving = new ArrayDeque<>();
        private final MatchChannel target;
        private SlowChannel other;
        private boolean closed;

        SlowChannel(MatchChannel target) {
            this.target = target;
        }

        @Override
        public void send(Step step, long roomId, String text) {
            if (!closed) {
                inOrder(arriving, () -> target.send(step, roomId, text));
            }
        }

        @Override
        public void close() {
            for (SlowChannel each : List.of(this, other)) {
                each.closed = true;
                inOrder(each.arriving, each.target::close);
            }
        }
    }

    private final class Claim implements RoomLease {
        private final String name;
        private final Entry entry;
        private final CompletableFuture<?> lost = new CompletableFuture<>();

        Claim(String name, Entry entry) {
            this.name = name;
            this.entry = entry;
        }

        @Override
        public String refusal(JoinRequest request) {
            return entry.node.holdsLease && !(request instanceof JoinRequest.ByName && hasLostName())
                    ? null
                    : "no lease";
        }

        @Override
        public boolean hasLostName() {
            return lost.isDone();
        }

        @Override
        public void onNameLost(Runnable action) {
            var unused = lost.thenRun(action);
        }

        @Override
        public void release() {
            events.add(() -> names.remove(name, entry));
        }
    }

    private ChannelEnd connect(SimulatedNode to, RemoteJoinRequest request, NodeChannel.Listener listener) {
        ChannelEnd near = new ChannelEnd();
        ChannelEnd far = new ChannelEnd();
        near.other = far;
        far.other = near;
        near.listener = listener;
        far.arrive(() -> far.listener = RemoteSessions.of(to.rooms).accept(request, far));
        ends.add(near);
        return near;
    }

    /** It is full as soon as three messages are on their way. */
    final class ChannelEnd implements NodeChannel {
        private final Queue<Runnable> arriving = new ArrayDeque<>();
        private ChannelEnd other;
        private Listener listener;
        private boolean closed;
        private boolean wasFull;
        boolean ended;

        @Override
        public void send(byte[] frame, boolean reliable) {
            post(() -> other.listener.onFrame(frame, reliable));
        }

        @Override
        public void send(NodeMessage message) {
            post(() -> other.listener.onMessage(message));
        }

        private void post(Runnable delivery) {
            if (!closed) {
                other.arrive(() -> {
                    if (!other.closed) {
                        delivery.run();
                    }
                    if (wasFull && !closed && other.arriving.isEmpty()) {
                        wasFull = false;
                        listener.onSpace();
                    }
                });
            }
        }

        private void arrive(Runnable delivery) {
            arriving.add(delivery);
            events.add(() -> arriving.remove().run());
        }

        @Override
        public boolean isFull() {
            wasFull |= other.arriving.size() >= 3;
            return wasFull;
        }

        @Override
        public void consumed() {}

        @Override
        public void close() {
            closed = true;
            arrive(this::end);
            other.arrive(other::end);
        }

        /** Loses what is on its way, as a broken connection does. */
        void cut() {
            other.closed = true;
            close();
        }

        private void end() {
            closed = true;
            if (!ended) {
                ended = true;
                listener.onEnd();
            }
        }
    }
}
