package citadel.cli;

import citadel.server.config.ConfigException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "cook-tmx", description = "The same as cook, in the Rust Citadel's form.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields in
final class CookTmxCommand implements Callable<Integer> {
    @ParentCommand
    CitadelCommand parent;

    @Spec
    CommandSpec spec;

    @Option(names = "--input", required = true, paramLabel = "FILE", description = "The level.")
    Path input;

    @Option(names = "--output", required = true, paramLabel = "FILE", description = "The file to write or replace.")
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
