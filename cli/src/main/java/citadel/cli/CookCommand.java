package citadel.cli;

import citadel.server.config.ConfigException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cook", description = "Turns a level into a .map file with its navmesh inside.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CookCommand extends Subcommand {
    @Parameters(
            paramLabel = "INPUT",
            description = "The level, or a .toml file that names one as its source. Formats: ${bundle:FORMATS}.")
    Path input;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT.map",
            description = "The file to write or replace.")
    Path output;

    @Mixin
    CookFlags cooking;

    @Override
    public Integer call() throws CommandFailure, ConfigException {
        flags().applyLogLevel();
        out().println(cooking.cook(input, output));
        return ExitCode.OK;
    }

    @Command(name = "cook-tmx", description = "The same as cook, in the Rust Citadel's form.")
    static final class Tmx extends Subcommand {
        @Option(names = "--input", required = true, paramLabel = "FILE", description = "The level.")
        Path input;

        @Option(names = "--output", required = true, paramLabel = "FILE", description = "The file to write or replace.")
        Path output;

        @Mixin
        CookFlags cooking;

        @Override
        public Integer call() throws CommandFailure, ConfigException {
            flags().applyLogLevel();
            out().println(cooking.cook(input, output));
            return ExitCode.OK;
        }
    }
}
