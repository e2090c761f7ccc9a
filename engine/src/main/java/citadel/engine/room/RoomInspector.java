package citadel.engine.room;

import citadel.engine.logic.RoomRunner;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rooms as seen by those who watch from outside. Safe on any thread, and no method waits for a room. */
public final class RoomInspector {
    private final Lobby lobby;

    public RoomInspector(Lobby lobby) {
        this.lobby = lobby;
    }

    /** In ascending order of id, unlisted ones too. */
    public List<RoomInfo> rooms() {
        return lobby.rooms();
    }

    /** Null until its first member is in, and once it has ended. */
    public @Nullable RoomInfo find(long id) {
        return lobby.directory.find(id);
    }

    /** For a single node, whose ids have no gaps. Also true of a room that failed to start. */
    public boolean hasEnded(long id) {
        if (id < 1 || id > lobby.rooms.lastId()) {
            return false;
        }
        LocalRoom room = lobby.rooms.withId(id);
        return room == null || room.isClosed();
    }

    /** The times of its latest ticks, oldest first. A young room has fewer, and no room keeps over 128. */
    public int[] tickMicros(long id, int wanted) {
        LocalRoom room = lobby.rooms.withId(id);
        return room == null ? new int[0] : room.tickTimes.latest(wanted);
    }

    /**
     * Runs a function on the strand of a room that has been {@linkplain #find found}, unless it ends first. The caller
     * bounds the room's mailbox, by waiting for one look to be over before it asks for the next.
     */
    public <T> CompletableFuture<Optional<T>> look(long id, Function<RoomRunner, T> look) {
        LocalRoom room = lobby.rooms.withId(id);
        if (room == null) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return CompletableFuture.supplyAsync(
                () -> room.isClosed() ? Optional.empty() : Optional.of(look.apply(room.logic())), room.strand::post);
    }
}
