package citadel.server.extension;

import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.Game;
import citadel.engine.room.GameException;
import citadel.server.config.Settings;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes a game that needs parts of the server, as a Lua script does. It runs on the thread that starts the server. */
@FunctionalInterface
public interface GameLoader {
    /**
     * Called after the maps have loaded and before the lobby opens.
     *
     * @param cluster null on a single node
     * @return null if there is no game, so that rooms only relay messages
     */
    @Nullable
    Game load(Settings settings, MapSource maps, Metrics metrics, @Nullable ClusterMember cluster)
            throws GameException, IOException;

    /** Called when the server begins to stop. Rooms may still run for the drain time. */
    default void draining() {}

    /** Called after the last room has ended, or when the start fails after {@link #load}. */
    default void stopped() {}
}
