package citadel.engine.logic;

import citadel.api.GameException;
import citadel.api.LevelMap;
import citadel.api.Player;
import citadel.api.World;
import citadel.api.WorldListener;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The world of a room or of the lobby, as that room drives it. Every call comes from the room's thread. */
public interface RoomWorld {
    /** Makes the worlds of one server. Thread-safe. */
    interface Factory {
        /**
         * A world for a room on a server.
         *
         * @param map null for the lobby
         * @throws GameException as {@link #checkMap} does
         */
        RoomWorld open(RoomServices room, @Nullable String map) throws GameException;

        /** A world with a clock of its own and no deadlines. A map that has not loaded counts as none. */
        RoomWorld openOffline(RoomServices room, @Nullable String map, LongSupplier nanoClock);

        /** Logs which map a room of this map name gets, and throws if it has a file that has not loaded. */
        void checkMap(String name) throws GameException;

        List<String> mapNames();

        @Nullable
        LevelMap map(String name);

        /** A factory for the same maps that shares no memory budget and no meter with this one. */
        Factory sandbox();
    }

    /** The world as game logic sees it. */
    World world();

    /** Call it once the game logic has been made. */
    void setListener(WorldListener listener);

    /** Call it when game code has returned. Until then its queries see one version of the maps, which stays in memory. */
    void releaseMaps();

    /** Whether there is memory for so many members, each with an avatar. */
    boolean hasSpaceFor(int players);

    /** The player now lives here, and the logic is about to hear of it. A player in a room is not in the lobby's world. */
    void arrived(Player player);

    /** The logic and the client have both heard of the arrival. */
    void welcomed(Player player);

    /** The player no longer lives here. The room may have closed, so no game code may run. */
    void departed(Player player);

    /** For the lobby: the player's session has ended, wherever the player was. */
    void sessionEnded(Player player);

    /** The player's session was suspended, and has a connection again. */
    void resumed(Player player);

    /** Takes a client's frame about its avatar or its snapshots. */
    void receive(Player sender, int kind, ByteBuffer body);

    /** Catches up with {@link RoomServices#worldNanos}. The logic's tick follows if one is due, then {@link #publish}. */
    void advance();

    /** Sends the snapshots that are due. */
    void publish();
}
