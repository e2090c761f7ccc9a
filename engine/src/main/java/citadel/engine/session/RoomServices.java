package citadel.engine.session;

import citadel.api.Departure;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.RoomException;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What a room or the lobby provides to its world and its logic. Use it on that room's thread, unless noted. */
public interface RoomServices {
    boolean isLobby();

    /** A read-only view, in ascending order of id. The lobby's members are all connections, in a room or not. */
    Collection<Player> members();

    @Nullable
    Player member(long id);

    /** Sends an encoded frame to the members, and returns how many they were. */
    int broadcast(byte[] frame, boolean reliable, @Nullable Player except);

    /** Takes a member out of a room, as {@code Room.kick} describes. Returns false if there is nothing to do. */
    default boolean remove(Player member, Departure departure) {
        return false;
    }

    /** Whether the calling thread is the one that runs the room now. Any thread may ask. */
    boolean isOwnThread();

    /** Fails unless {@link #isOwnThread}. Call it in every method of the public API that touches the room's state. */
    default void checkThread() {
        if (!isOwnThread()) {
            throw new IllegalStateException((isLobby() ? "the lobby" : "a room")
                    + " was used outside its own hooks and timers, on the thread "
                    + Thread.currentThread().getName() + "; pass the work to its executor()");
        }
    }

    /** Runs a task on the room's thread. Any thread may call this, but must bound how many of its tasks wait. */
    void post(Runnable task);

    /** Says that the room ran out of time, so that its next turns can be kept away from well-behaved rooms. */
    void reportOverrun();

    /** Counts a player's move that was not allowed. */
    default void reportRefusedMove() {}

    /** The time that worlds follow. It moves in whole beats of the ticker, so jitter does not change how many steps run. */
    long worldNanos();

    /** Says whether the world has anything to do when a snapshot is due but no tick is. */
    void wakeBetweenTicks(boolean wanted);

    /** This node's name in its cluster, or null on a single server. */
    default @Nullable String node() {
        return null;
    }

    /** Says that the logic has changed the room's spec. */
    default void onSpecChanged() {}

    /** Creates a room for the logic. The result completes on any thread. By default, no other room can be reached. */
    default CompletableFuture<Long> createRoom(String name, RoomSpec spec) {
        return CompletableFuture.failedFuture(
                new RoomException(RoomException.Reason.NO_SPACE, "no other room can be made without a server"));
    }

    /** Passes messages from the logic to a room. The result completes on any thread, once they have been handled. */
    default CompletableFuture<PlainValue> deliver(RoomRef to, List<PlainValue> messages) {
        return CompletableFuture.failedFuture(new RoomException(RoomException.Reason.NO_SUCH_ROOM));
    }
}
