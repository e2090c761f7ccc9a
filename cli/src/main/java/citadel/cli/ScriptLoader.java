package citadel.cli;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.lua.LuaGame;
import citadel.server.config.Settings;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Loads {@code main.lua} as the settings say. The stream is where the script's {@code print} goes. */
public final class ScriptLoader {
    private ScriptLoader() {}

    public static LuaGame.Options options(Settings settings, PrintStream output) {
        Settings.GameRuntime runtime = settings.runtime();
        return new LuaGame.Options(
                runtime.scriptsDir(),
                runtime.staticDataDir(),
                runtime.staticDataMaxFileBytes(),
                runtime.scriptPoll(),
                output);
    }

    /** Returns null if there is no script, or scripts are turned off. */
    public static @Nullable Game load(Settings settings, PrintStream output) throws GameException {
        return settings.runtime().enabled() ? LuaGame.loadIfPresent(options(settings, output)) : null;
    }
}
