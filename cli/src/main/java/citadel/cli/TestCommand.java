package citadel.cli;

import citadel.api.GameException;
import citadel.cli.gametest.TestFiles;
import citadel.cli.gametest.TestRunner;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.Shortcut;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Runs the game's Lua tests, with fake players and simulated time.")
final class TestCommand extends Subcommand {
    private static final int LONGEST_TIMEOUT_SECONDS = 86_400;

    @Parameters(paramLabel = "PATH", description = "Test files, or folders of them. Default: ./tests.")
    List<Path> paths = List.of();

    @Option(names = "--only", paramLabel = "TEXT", description = "Runs only the tests whose names contain the text.")
    String only = "";

    @Option(names = "--seed", paramLabel = "N", description = "The seed of all random numbers. Default: 0.")
    long seed;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "The real time for one test. Default: 30.")
    double timeout = 30;

    @Override
    public Integer call() throws ConfigException, GameException, IOException, CommandFailure {
        requireUsage(
                timeout >= 0.001 && timeout <= LONGEST_TIMEOUT_SECONDS,
                "--timeout must be from 0.001 to " + LONGEST_TIMEOUT_SECONDS + " seconds");
        if (flags().logLevel == null && Shortcut.LOG_LEVEL.inEnvironment() == null) {
            // A line for each join would bury the results, which already show the game's errors and warnings.
            flags().logLevel = "warn,citadel.engine.logic.FaultLog=off";
        }
        Settings settings = flags().load();
        if (!settings.runtime().enabled()) {
            throw new CommandFailure("runtime.enabled is false, so there is no script to test");
        }
        List<Path> files = TestFiles.find(paths.isEmpty() ? List.of(TestFiles.FOLDER) : paths);
        var options = new TestRunner.Options(only, seed, Duration.ofMillis(Math.round(timeout * 1000)));

        TestRunner.Totals totals =
                new TestRunner(settings, output -> ScriptLoader.options(settings, output), options, out()).run(files);

        if (totals.passed() + totals.failed() == 0) {
            throw new CommandFailure("no test has \"" + only + "\" in its name");
        }
        return totals.failed() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
