package citadel.cli;

import citadel.server.config.ConfigException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "cook", description = "Turns a level into a .map file with its navmesh inside.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields in
final class CookCommand implements Callable<Integer> {
    @ParentCommand
    CitadelCommand parent;

    @Spec
    CommandSpec spec;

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
        parent.flags.applyLogLevel();
        spec.commandLine().getOut().println(cooking.cook(input, output));
        return ExitCode.OK;
    }
}
