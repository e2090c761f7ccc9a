package citadel.cli;

import citadel.api.GameException;
import citadel.engine.logic.GameHost;
import citadel.lua.Evaluation;
import citadel.server.catalog.CatalogLoader;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "eval", description = "Runs a script against the maps as one room, with no network and no deadlines.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class EvalCommand extends Subcommand {
    @Parameters(paramLabel = "FILE.lua", description = "The script. Its modules lie beside it or in --scripts-dir.")
    Path file;

    @Option(names = "--room", paramLabel = "NAME", description = "The room's name, and so by default its map.")
    @Nullable
    String room;

    @Option(names = "--ticks", paramLabel = "N", description = "How many ticks of 50 ms to run. Default: 0.")
    long ticks;

    @Override
    public Integer call() throws ConfigException, GameException {
        requireUsage(ticks >= 0, "--ticks must be 0 or more, not " + ticks);
        Settings settings = flags().load();
        // Compiled first, so that a typing mistake does not wait for a bake.
        Evaluation evaluation = new Evaluation(file, ScriptLoader.options(settings, System.out));
        evaluation.run(GameHost.offline(settings.engine(), CatalogLoader.load(settings.runtime())), room, ticks);
        return ExitCode.OK;
    }
}
