package citadel.lua;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.lua.bindings.DataFiles;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.LuaProgram;
import java.nio.file.Path;

/** For tests that write Lua code as they go. A reload would bring it in too, but would start the globals afresh. */
public final class LateModules {
    private LateModules() {}

    /** A game that reads each module from the disk when it is first required, as {@code eval} does. */
    public static Game load(LuaGame.Options options) throws GameException {
        Path main = options.scriptsDir().resolve("main.lua");
        try {
            return new LuaGame(
                    options,
                    new ScriptWatcher(main, options, System::nanoTime),
                    new Rollout.Version(LuaProgram.load(main), new DataFiles(null, 0)));
        } catch (LoadException e) {
            throw new GameException(e.getMessage());
        }
    }
}
