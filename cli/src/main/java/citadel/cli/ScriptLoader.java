package citadel.cli;

import citadel.cluster.Cluster;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.Game;
import citadel.engine.room.GameException;
import citadel.lua.LuaGame;
import citadel.server.config.Settings;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.GameLoader;
import java.io.IOException;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Runs {@code main.lua} as the game of one server, and reloads it as the settings say. */
public final class ScriptLoader implements GameLoader {
    private final PrintStream output;
    private @Nullable LuaGame script;

    /** @param output where the script's {@code print} goes */
    public ScriptLoader(PrintStream output) {
        this.output = output;
    }

    @Override
    public @Nullable Game load(Settings settings, MapSource maps, Metrics metrics, @Nullable ClusterMember cluster)
            throws GameException, IOException {
        script = LuaGame.load(
                settings, maps, output, System::nanoTime, cluster instanceof Cluster redis ? redis.store() : null);
        if (script != null) {
            script.bindTo(metrics);
            script.watch(settings.reload());
        }
        return script;
    }

    boolean hasScript() {
        return script != null;
    }

    @Override
    public void draining() {
        if (script != null) {
            script.stopWatching();
        }
    }

    @Override
    public void stopped() {
        if (script != null) {
            script.stopWatching();
            script.logRepeatedErrors();
        }
    }
}
