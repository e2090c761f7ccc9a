package citadel.engine.room;

import citadel.api.ArgumentException;
import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.RoomRef;
import citadel.api.Scope;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Creates rooms that have no creator, and passes {@linkplain RoomCall calls} to rooms, on whichever node they are. Game
 * logic and the HTTP API both use it.
 *
 * <p>Thread-safe, and no method blocks. A future completes on any thread, so keep what follows it short. It fails only
 * with a {@link RoomException}, which {@link RoomException#of} unwraps.
 */
public final class RoomCalls {
    /** How long a call may take on the room's node. It leaves {@code onAdmin} its own time. */
    public static final Duration MAX_WAIT = Scope.MAX_ADMIN_WAIT.plusSeconds(2);

    /** The highest {@link NewRoom#generation}. It ends a chain of rooms that each create more in their first hook. */
    static final int MAX_GENERATION = 3;

    private final RoomManager manager;

    /** The lobby's logic can make calls while the manager is still being constructed. They wait for this. */
    private final CompletableFuture<Void> started = new CompletableFuture<>();

    RoomCalls(RoomManager manager) {
        this.manager = manager;
    }

    void start() {
        started.complete(null);
    }

    /**
     * Creates a room, and completes with its id once its {@code onCreate} has run. Of several calls for one name, one
     * succeeds and the others fail with {@code NAME_TAKEN}.
     *
     * @throws ArgumentException if the name is empty, or longer than {@code limits.name_bytes}
     */
    public CompletableFuture<Long> create(NewRoom room) {
        manager.game().checkRoomName(room.name());
        if (room.generation() > MAX_GENERATION) {
            return CompletableFuture.failedFuture(new RoomException(
                    Reason.NO_SPACE,
                    "this room cannot create rooms until a player has entered it: it ends a chain of " + MAX_GENERATION
                            + " empty rooms that created each other"));
        }
        return whenStarted(() -> manager.router().create(room));
    }

    /** Asks something of a room or a lobby. */
    public CompletableFuture<PlainValue> ask(RoomRef to, RoomCall call) {
        return whenStarted(() -> manager.router().ask(to, call));
    }

    /** The state of a room at this instant, which the room list of a cluster shows only a little later. */
    public CompletableFuture<RoomStatus> describe(RoomRef room) {
        return ask(room, new RoomCall.Describe()).thenApply(RoomStatus::from);
    }

    /** As {@link #ask}, but looks only on this node. For a {@link JoinRouter}. */
    public CompletableFuture<PlainValue> askHere(RoomRef to, RoomCall call) {
        String name = to.name();
        AbstractRoom room = to.isLobby()
                ? manager.lobby()
                : name == null
                        ? manager.registry().find(to.id())
                        : manager.registry().find(name);
        return room == null
                ? CompletableFuture.failedFuture(new RoomException(Reason.NO_SUCH_ROOM))
                : room.incomingCalls.post(call);
    }

    private <T> CompletableFuture<T> whenStarted(Supplier<CompletableFuture<T>> call) {
        return started.thenCompose(none -> call.get()).exceptionally(failure -> {
            throw RoomException.of(failure);
        });
    }
}
