package citadel.engine.room;

import citadel.engine.scheduler.RoomLanes;
import citadel.engine.sync.SyncFrameTracker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Nodes, their registry and their passages on one thread, where everything that can happen next does so in seeded order. */
final class PaperCluster {
    final Random random;
    final List<Member> nodes = new ArrayList<>();
    final List<End> ends = new ArrayList<>();
    final Map<String, Entry> names = new HashMap<>();

    private final List<Runnable> events = new ArrayList<>();
    private final List<Deed> deeds = new ArrayList<>();
    private long lastId;

    record Entry(Member node, long roomId, boolean isOpen) {}

    PaperCluster(int seed) {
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
    void takeAName() {
        if (!deeds.isEmpty()) {
            Deed deed = deeds.get(Math.max(0, deeds.size() - 1 - random.nextInt(4)));
            names.remove(deed.name, deed.entry);
            deed.lost.complete(null);
        }
    }

    boolean isSettled() {
        return events.isEmpty();
    }

    private <T> CompletableFuture<T> later(Supplier<T> answer) {
        return CompletableFuture.supplyAsync(answer, events::add).thenApplyAsync(value -> value, events::add);
    }

    final class Member implements Registrar {
        Lobby lobby;
        boolean holdsLease = true;

        PaperCluster cluster() {
            return PaperCluster.this;
        }

        Member() {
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
        public CompletableFuture<Lookup> find(long roomId) {
            return later(() -> lookUp(names.values().stream()
                    .filter(entry -> entry.roomId == roomId)
                    .findAny()
                    .orElse(null)));
        }

        @Override
        public CompletableFuture<Lookup> find(String name) {
            return later(() -> lookUp(names.get(name)));
        }

        @Override
        public CompletableFuture<Lookup> findOrReserve(String name) {
            return later(() -> {
                Entry entry = names.putIfAbsent(name, new Entry(this, ++lastId, false));
                Entry reserved = new Entry(this, lastId, false);
                return entry != null
                        ? lookUp(entry)
                        : new Reserved(lastId, () -> events.add(() -> names.remove(name, reserved)));
            });
        }

        private Lookup lookUp(Entry entry) {
            // Unlike the real one it names a room that is only reserved, so joins also meet rooms that are not there
            // yet.
            return entry == null ? new Absent() : new Found(new Route(this, entry.node), entry.roomId);
        }

        @Override
        public String refusal() {
            return "no lease";
        }

        @Override
        public Node place(String name, String map, Set<Node> shunned) {
            List<Route> open = nodes.stream()
                    .map(node -> new Route(this, node))
                    .filter(route -> !shunned.contains(route))
                    .toList();
            return open.isEmpty() ? null : open.get(random.nextInt(open.size()));
        }

        @Override
        public Node steer(String name) {
            return null;
        }

        @Override
        public CompletableFuture<Title> adopt(String name, long roomId) {
            return later(() -> {
                Entry reserved = names.get(name);
                if (reserved == null || reserved.roomId != roomId) {
                    return null;
                }
                Entry entry = new Entry(this, roomId, true);
                names.put(name, entry);
                Deed deed = new Deed(name, entry);
                deeds.add(deed);
                return deed;
            });
        }

        @Override
        public FrameTracker witness(Session session) {
            return new SyncFrameTracker(session);
        }

        @Override
        public CompletableFuture<Boolean> pause(int retries, long waitedNanos) {
            return later(() -> retries < 1000);
        }
    }

    private final class Deed implements Registrar.Title {
        private final String name;
        private final Entry entry;
        private final CompletableFuture<?> lost = new CompletableFuture<>();

        Deed(String name, Entry entry) {
            this.name = name;
            this.entry = entry;
        }

        @Override
        public boolean isGood() {
            return entry.node.holdsLease && !lost.isDone();
        }

        @Override
        public CompletableFuture<?> lost() {
            return lost;
        }

        @Override
        public void publish() {}

        @Override
        public void release() {
            events.add(() -> names.remove(name, entry));
        }
    }

    private End connect(Member to, RemoteJoinRequest application, NodeChannel.Listener listener) {
        End near = new End();
        End far = new End();
        near.other = far;
        far.other = near;
        near.listener = listener;
        far.arrive(() -> far.listener = to.lobby.visit(application, far));
        ends.add(near);
        return near;
    }

    private record Route(Member from, Member to) implements Registrar.Node {
        @Override
        public boolean isThisOne() {
            return from == to;
        }

        @Override
        public String publicUrl() {
            return null;
        }

        @Override
        public NodeChannel open(RemoteJoinRequest application, NodeChannel.Listener listener) {
            return from.cluster().connect(to, application, listener);
        }
    }

    /** It is full as soon as three messages are on their way. */
    final class End implements NodeChannel {
        private final Queue<Runnable> arriving = new ArrayDeque<>();
        private End other;
        private Listener listener;
        private boolean closed;
        private boolean wasFull;
        boolean ended;

        @Override
        public void send(byte[] frame, boolean reliable) {
            post(() -> other.listener.onFrame(frame, reliable));
        }

        @Override
        public void send(NodeMessage signal) {
            post(() -> other.listener.onSignal(signal));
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
