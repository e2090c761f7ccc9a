package citadel.server.extension;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.server.config.Settings;
import org.jspecify.annotations.Nullable;

/** Makes a game whose files the settings name, as they do for a Lua script. It runs on the thread that starts the server. */
@FunctionalInterface
public interface GameLoader {
    /** Returns null if there is no game, so that rooms only relay positions. */
    @Nullable
    Game load(Settings settings) throws GameException;
}
