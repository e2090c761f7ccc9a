package citadel.cluster.registry;

import citadel.engine.room.RoomLease;
import citadel.engine.session.JoinRequest;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The registry's entry for one room of this node, which may lose its name. Thread-safe, and no method blocks. */
public final class RoomRegistration implements RoomLease {
    final String name;
    final long roomId;

    private final Lease lease;
    private final OwnedRooms ownedRooms;
    private final CompletableFuture<Void> nameLost = new CompletableFuture<>();
    private volatile boolean opened;
    private volatile boolean released;

    RoomRegistration(String name, long roomId, Lease lease, OwnedRooms ownedRooms) {
        this.name = name;
        this.roomId = roomId;
        this.lease = lease;
        this.ownedRooms = ownedRooms;
    }

    /** Whether a player who asked for the room by its id may enter.  */
    boolean admits() {
        return lease.admits() && !released;
    }

    /** Whether a player who asked by name may enter. At any moment this is true of one room at most for each name. */
    boolean admitsByName() {
        // The order matters: a lost name is marked before the new lease starts to admit players.
        return admits() && !hasLostName();
    }

    @Override
    public @Nullable String refusal(JoinRequest request) {
        boolean admitted = request instanceof JoinRequest.ByName ? admitsByName() : admits();
        return admitted ? null : lease.refusal();
    }

    @Override
    public boolean hasLostName() {
        return nameLost.isDone();
    }

    /** The room never gets its name back. */
    @Override
    public void onNameLost(Runnable action) {
        var unused = nameLost.thenRun(action);
    }

    /** Lets others find the room. Lookups wait until this or {@link #release}, so that the creator can join first. */
    @Override
    public void open() {
        opened = true;
        ownedRooms.open(this);
    }

    /** Call it when the room closes. It frees the name if this room still has it, later if Redis is down. */
    @Override
    public void release() {
        released = true;
        ownedRooms.release(this);
    }

    boolean opened() {
        return opened;
    }

    void loseName() {
        nameLost.complete(null);
    }
}
