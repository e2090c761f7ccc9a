package citadel.api;

import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Room} and the {@link Lobby} have in common: players, a world and timers. The server implements it.
 *
 * <p>Use it on its own thread, that is, from its logic's constructor, hooks and timers and from tasks of its {@link
 * #executor()}. On any other thread its methods throw {@link IllegalStateException}, unless they say otherwise.
 */
public interface Scope {
    /** How many timers one room, or the lobby, may have set. */
    int MAX_TIMERS = 10_000;

    /** How many tasks may wait in one {@link #executor()}. */
    int MAX_WAITING_TASKS = 10_000;

    /** How many RPCs of one player may wait for their replies here. Further ones get an error, and reach no hook. */
    int MAX_WAITING_RPCS = 32;

    /** How long the reply to an RPC may take. The player then gets an error. */
    Duration MAX_RPC_WAIT = Duration.ofSeconds(30);

    /** How long a hook that guards may take to decide. It has then refused. */
    Duration MAX_GUARD_WAIT = Duration.ofSeconds(10);

    /**
     * How long the logic of an ended room, or of the lobby at a stop, may go on with its calls to the database and to
     * backends. Their futures still complete meanwhile, and the {@link #executor()} still runs, but no hook or timer does.
     */
    Duration MAX_FINISH_TIME = Duration.ofSeconds(20);

    /** How long {@link Logic#onAdminAsync} may take to answer. */
    Duration MAX_ADMIN_WAIT = Duration.ofSeconds(10);

    /** How many rooms one room, or the lobby, may {@linkplain #createRoom create} in a second, over time. */
    int MAX_NEW_ROOMS_PER_SECOND = 20;

    /** How many rooms it may create in a burst. */
    int MAX_NEW_ROOMS_AT_ONCE = 100;

    /** The largest {@linkplain PlainValue#sizeBytes size} of a message to a room. */
    int MAX_ROOM_MESSAGE_BYTES = 64 << 10;

    /**
     * How many messages one room, or the lobby, may send to rooms in a second. As many may be waiting to be handled. A
     * message counts once more for each whole KiB of its size.
     */
    int MAX_ROOM_MESSAGES = 2000;

    /**
     * A read-only, live view of the players, in ascending order of id. The lobby has every player that is connected to
     * this node, whether in a room or not.
     */
    Collection<Player> players();

    /** The one of the {@link #players()} that has this id, or null. */
    @Nullable
    Player player(long id);

    /** The maps, actors, NPCs, obstacles and avatars. The lobby's world has no map of its own. */
    World world();

    /** Sends a message to all the {@link #players()}. */
    default void broadcast(Message message) {
        broadcast(message, null);
    }

    /**
     * Sends a message to all the {@link #players()} but one.
     *
     * @param except usually the sender of what is passed on; null leaves nobody out
     */
    void broadcast(Message message, @Nullable Player except);

    /**
     * Runs a task once, at the start of the first tick at or after the delay. During a tick, the delay counts from the
     * time at which that tick was due. A timer ends with its room.
     *
     * @throws LimitException if {@link #MAX_TIMERS} are set
     */
    Timer after(Duration delay, Runnable task);

    /**
     * Runs a task after each period, and at most once a tick. Late ticks add up to no drift, but only one missed run is
     * made up for. A task that throws is still run again.
     *
     * @throws LimitException if {@link #MAX_TIMERS} are set
     */
    Timer every(Duration period, Runnable task);

    /**
     * Completes on this thread, in the first tick at or after that time. Unlike a timer it outlives the room, within
     * {@link #MAX_FINISH_TIME}, so use it only for the pause between two tries at saving something.
     */
    CompletableFuture<Void> delay(Duration time);

    /**
     * Tells a player why, closes its connection and ends its session, which cannot resume. None of its frames reaches this
     * scope from now on, and nothing more reaches the player. The leave hooks follow.
     *
     * @param player one of the {@link #players()}, or the player that the running hook is about
     * @param reason is cut to {@link Departure#MAX_REASON_BYTES}
     * @return false if the game has disconnected the player already
     */
    boolean disconnect(Player player, String reason);

    /**
     * Moves one of the {@link #players()}, with its data, to an existing room on any node. That room may be closed to
     * clients, but it needs a free seat and its {@link RoomLogic#allowJoin} must agree. A refused player stays where it was.
     *
     * @return completes on this thread once the player is in, or fails with a {@link GameException} that says why not
     */
    CompletableFuture<Void> transfer(Player player, String roomName);

    /**
     * Creates a room that has no creator, on any node. {@link LobbyLogic#configureRoom} is not asked. The room waits for
     * its first player for the spec's {@link RoomSpec#reserveTime}, and then ends.
     *
     * @return completes on this thread with the room's id, after its {@link RoomLogic#onCreate}. It fails with a {@link
     *     RoomException}, such as for a name that is taken.
     * @throws ArgumentException if the name is empty, or longer than {@code limits.name_bytes}
     */
    CompletableFuture<Long> createRoom(String name, RoomSpec spec);

    /** As {@link #sendToRoom(RoomRef, Object)}, to the room of that name. */
    default boolean sendToRoom(String name, @Nullable Object value) {
        return sendToRoom(RoomRef.named(name), value);
    }

    /**
     * Sends a value to the {@link Logic#onRoomMessage} of a room or a lobby, on any node. Messages from here to one name,
     * id or lobby arrive in order, and at most once. If there is no such room, the message is dropped with a warning.
     *
     * @param value anything that {@link PlainValue#of} takes, up to {@link #MAX_ROOM_MESSAGE_BYTES}
     * @return false if nothing was sent, because of {@link #MAX_ROOM_MESSAGES}
     */
    boolean sendToRoom(RoomRef to, @Nullable Object value);

    /** The keys and values that all rooms share. May be called from any thread. */
    Store store();

    /**
     * The keys and values that last. Its futures complete on this thread, and a room that has ended waits for them. May
     * be called from any thread.
     */
    Database db();

    /**
     * Calls the game's backend. Its futures complete on this thread, and a room that has ended waits for them. May be
     * called from any thread.
     */
    Http http();

    /** As {@link Game.Context#secret}. May be called from any thread. */
    String secret(String name);

    /**
     * The way back to this thread from any other. Tasks run in order, between hooks. For the result of a future, use
     * {@link #whenDone}: a future that is given this executor keeps the task's exceptions to itself.
     *
     * <p>The executor throws {@link java.util.concurrent.RejectedExecutionException} while {@link #MAX_WAITING_TASKS}
     * wait, and once the room has ended and {@linkplain #MAX_FINISH_TIME finished}. May be called from any
     * thread.
     */
    Executor executor();

    /**
     * Runs an action on this thread when slow work has finished. If the work fails or the action throws, that is logged
     * like an error in a hook. The action is dropped if the room has ended and {@linkplain #MAX_FINISH_TIME finished}. It is also dropped, with an error in the
     * log, while the {@link #executor()} is full. May be called from any thread.
     *
     * <pre>{@code
     * room.whenDone(backend.loadProfile(player.userId()), profile -> equip(player, profile));
     * }</pre>
     */
    <T> void whenDone(CompletionStage<T> work, Consumer<? super T> action);
}
