package citadel.engine.room;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** For a single node. It answers at once and reserves nothing, since the lobby knows every room. */
final class LocalRegistrar implements Registrar, Registrar.Node {
    private static final String ALONE = "there is no other node";

    private final AtomicLong lastParticipantId = new AtomicLong();
    /** For the lobby's strand. */
    private long lastRoomId;

    @Override
    public long nextParticipantId() {
        return lastParticipantId.incrementAndGet();
    }

    @Override
    public boolean admits() {
        return true;
    }

    @Override
    public String refusal() {
        throw new IllegalStateException(ALONE);
    }

    @Override
    public boolean hasOthers() {
        return false;
    }

    @Override
    public CompletableFuture<Lookup> find(long roomId) {
        return completedFuture(new Absent());
    }

    @Override
    public CompletableFuture<Lookup> find(String name) {
        return completedFuture(new Absent());
    }

    @Override
    public CompletableFuture<Lookup> findOrReserve(String name) {
        return completedFuture(new Reserved(0, () -> {}));
    }

    /** Chosen this late so that a refused room leaves no gap. */
    @Override
    public long roomIdFor(Reserved reservation) {
        return lastRoomId + 1;
    }

    @Override
    public @Nullable Node place(String name, String map, Set<Node> shunned) {
        return shunned.isEmpty() ? this : null;
    }

    @Override
    public Node steer(String name) {
        return this;
    }

    @Override
    public CompletableFuture<@Nullable Title> adopt(String name, long roomId) {
        lastRoomId = roomId;
        return completedFuture(new Uncontested(new CompletableFuture<>()));
    }

    @Override
    public FrameTracker witness(Session session) {
        throw new IllegalStateException(ALONE);
    }

    @Override
    public CompletableFuture<Boolean> pause(int retries, long waitedNanos) {
        return completedFuture(false);
    }

    @Override
    public boolean isThisOne() {
        return true;
    }

    @Override
    public @Nullable String publicUrl() {
        return null;
    }

    @Override
    public NodeChannel open(RemoteJoinRequest application, NodeChannel.Listener listener) {
        throw new IllegalStateException(ALONE);
    }

    private record Uncontested(CompletableFuture<?> lost) implements Title {
        @Override
        public boolean isGood() {
            return true;
        }

        @Override
        public void publish() {}

        @Override
        public void release() {}
    }
}
