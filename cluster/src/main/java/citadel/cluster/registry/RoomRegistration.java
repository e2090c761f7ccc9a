package citadel.cluster.registry;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A room of this node, with its name for as long as it has one. Safe on any thread, and nothing waits. */
public final class RoomRegistration {
    final String name;
    final long roomId;

    private final Lease lease;
    private final OwnedRooms holdings;
    private final CompletableFuture<Void> nameLost = new CompletableFuture<>();
    private volatile boolean opened;
    private volatile boolean released;

    RoomRegistration(String name, long roomId, Lease lease, OwnedRooms holdings) {
        this.name = name;
        this.roomId = roomId;
        this.lease = lease;
        this.holdings = holdings;
    }

    /** Whether a player who asked for the room by its id may enter. Ask at the last moment. */
    public boolean admits() {
        return lease.admits() && !released;
    }

    /** Whether one who asked by name may enter. At any moment this is true of one room at most for each name. */
    public boolean admitsByName() {
        // In this order: a name is marked as lost before the lease that follows its loss counts.
        return admits() && hasName();
    }

    public boolean hasName() {
        return !nameLost.isDone();
    }

    /** Completes, on the registry's thread, if another room got the name. This one never has it again. */
    public CompletionStage<Void> nameLost() {
        return nameLost.minimalCompletionStage();
    }

    /** Lets others find the room. They wait until this or {@link #release} is called, so its creator can be first. */
    public void open() {
        opened = true;
        holdings.open(this);
    }

    /** Call it when the room closes. It frees the name, if that is still this room's, even if Redis is away for now. */
    public void release() {
        released = true;
        holdings.release(this);
    }

    boolean opened() {
        return opened;
    }

    void loseName() {
        nameLost.complete(null);
    }
}
