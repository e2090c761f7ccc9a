package citadel.api;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A game: it makes the logic of each room, and of the lobby. Only {@link #openRoom} is required, so {@code Arena::new}
 * is a whole game.
 *
 * <p>Rooms open in parallel, so a game must be thread-safe. Keep what changes during play in the logic of a room.
 */
@FunctionalInterface
public interface Game {
    /** What the server gives to a game as a whole. It may be used from any thread. */
    interface Context {
        /** The same store as {@link Scope#store()}. */
        Store store();

        /** The same keys as {@link Scope#db()}. Its futures may be waited for, on any thread but a room's or the lobby's. */
        Database db();

        /** Calls the game's backend from outside any room. Its futures complete on threads that must not be blocked. */
        Http http();

        /**
         * A value that {@code runtime.secrets} lists. The server's log shows {@code (hidden)} in its place.
         *
         * @throws ArgumentException if the settings list no such secret
         */
        String secret(String name);

        /** The names of the maps that have loaded, sorted. */
        List<String> mapNames();

        /** The newest version of a map, or null if none of that name has loaded. Use it to query outside any room. */
        @Nullable
        LevelMap map(String name);

        /** The registry behind {@code /metrics}, for the game's own meters. */
        MeterRegistry meters();

        /**
         * Adds a series to {@code citadel_refusals_total}, for a limit of the game's own.
         *
         * @param reason the series' label, which must not come from a client
         * @return counts one refusal each time that it is run
         */
        Runnable refusalCounter(String reason);

        /** The clock that timers follow, in nanoseconds from an arbitrary origin. In tests it is moved by hand. */
        long nanoTime();

        /** The date and time. In tests it starts at a fixed time, and moves with {@link #nanoTime}. */
        Instant now();

        /** Random numbers for the calling thread, so do not keep the result. In tests they follow a fixed seed. */
        RandomGenerator random();
    }

    /**
     * Called once, before any other method, on the thread that starts the server. It may block.
     *
     * @throws GameException to keep the server from starting
     */
    default void start(Context context) throws GameException {}

    /**
     * Makes the logic of the lobby. Called once, on the thread that starts the server. With the default, any client may
     * create a room of any size, on the map that has the room's name.
     *
     * @throws GameException to keep the server from starting
     */
    default LobbyLogic openLobby(Lobby lobby) throws GameException {
        return new LobbyLogic() {};
    }

    /**
     * Makes the logic of a new room, on that room's thread. The room has no players yet, but its world and timers can
     * be used. Any exception refuses this room and no other.
     *
     * @throws GameException to refuse the room with a message for its creator
     */
    RoomLogic openRoom(Room room) throws GameException;

    /** Called once when the server stops, after the last room has ended. Not called if {@link #start} failed. */
    default void close() {}

    /** Makes the logic of the lobby, as {@link Game#openLobby} does. */
    @FunctionalInterface
    interface LobbyFactory {
        LobbyLogic open(Lobby lobby) throws GameException;
    }

    /** A game that has this one's rooms, and a lobby whose logic the factory makes. */
    default Game withLobby(LobbyFactory factory) {
        Game rooms = this;
        return new Game() {
            @Override
            public void start(Context context) throws GameException {
                rooms.start(context);
            }

            @Override
            public LobbyLogic openLobby(Lobby lobby) throws GameException {
                return factory.open(lobby);
            }

            @Override
            public RoomLogic openRoom(Room room) throws GameException {
                return rooms.openRoom(room);
            }

            @Override
            public void close() {
                rooms.close();
            }
        };
    }
}
