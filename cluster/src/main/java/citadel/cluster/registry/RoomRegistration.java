package citadel.cluster.registry;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The registry's entry for one room of this node, which may lose its name. Thread-safe, and no method blocks. */
public final class RoomRegistration {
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

    /** Whether a player who asked for the room by its id may enter. Call it just before admitting the player. */
    public boolean admits() {
        return lease.admits() && !released;
    }

    /** Whether a player who asked by name may enter. At any moment this is true of one room at most for each name. */
    public boolean admitsByName() {
        // The order matters: a lost name is marked before the new lease starts to admit players.
        return admits() && hasName();
    }

    public boolean hasName() {
        return !nameLost.isDone();
    }

    /** Completes, on the registry's thread, if another room gets the name. This room never gets it back. */
    public CompletionStage<Void> nameLost() {
        return nameLost.minimalCompletionStage();
    }

    /** Lets others find the room. Lookups wait until this or {@link #release}, so that the creator can join first. */
    public void open() {
        opened = true;
        ownedRooms.open(this);
    }

    /** Call it when the room closes. It frees the name if this room still has it, later if Redis is down. */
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
