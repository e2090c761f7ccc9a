package citadel.engine.room;

import citadel.engine.logic.RoomRunner;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets tools such as the console read the state of rooms. Thread-safe, and no method waits for a room. */
public final class RoomInspector {
    private final RoomManager manager;

    public RoomInspector(RoomManager manager) {
        this.manager = manager;
    }

    /** The open rooms in ascending order of id, including private ones. */
    public List<RoomInfo> rooms() {
        return manager.listRooms();
    }

    /** Returns null before the room's first member has entered, and after the room has ended. */
    public @Nullable RoomInfo find(long id) {
        return manager.registry().infoOfThisNode().get(id);
    }

    /** Works only on a single node, whose ids have no gaps. It is also true for a room that failed to start. */
    public boolean hasEnded(long id) {
        if (id < 1 || id > manager.registry().lastId()) {
            return false;
        }
        LocalRoom room = manager.registry().find(id);
        return room == null || room.isClosed();
    }

    /** The durations of a room's latest ticks, oldest first. A new room has fewer, and no room keeps more than 128. */
    public int[] tickMicros(long id, int wanted) {
        LocalRoom room = manager.registry().find(id);
        return room == null ? new int[0] : room.tickTimes.latest(wanted);
    }

    /**
     * Runs a function on the strand of a room that has been {@linkplain #find found}, unless it ends first. The caller
     * must wait for one call to complete before it makes the next, so that the room's mailbox stays bounded.
     */
    public <T> CompletableFuture<Optional<T>> look(long id, Function<RoomRunner, T> reader) {
        LocalRoom room = manager.registry().find(id);
        if (room == null) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return CompletableFuture.supplyAsync(
                () -> room.isClosed() ? Optional.empty() : Optional.of(reader.apply(room.logic())), room.strand::post);
    }
}
