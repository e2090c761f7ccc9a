package citadel.cli;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.lua.LuaGame;
import citadel.server.config.Settings;
import citadel.server.extension.GameLoader;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Runs {@code main.lua} as the game of one server, and reloads it as the settings say. */
public final class ScriptLoader implements GameLoader {
    private final PrintStream output;
    private boolean hasScript;

    /** @param output where the script's {@code print} goes */
    public ScriptLoader(PrintStream output) {
        this.output = output;
    }

    /** The options that the settings give. */
    public static LuaGame.Options options(Settings settings, PrintStream output) {
        Settings.GameRuntime runtime = settings.runtime();
        return new LuaGame.Options(
                runtime.scriptsDir(),
                runtime.staticDataDir(),
                runtime.staticDataMaxFileBytes(),
                settings.reload().scripts() ? settings.reload().scriptPoll() : null,
                output);
    }

    @Override
    public @Nullable Game load(Settings settings) throws GameException {
        Game script = settings.runtime().enabled() ? LuaGame.loadIfPresent(options(settings, output)) : null;
        hasScript = script != null;
        return script;
    }

    boolean hasScript() {
        return hasScript;
    }
}
