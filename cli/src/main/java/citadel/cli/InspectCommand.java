package citadel.cli;

import citadel.console.inspect.MapReport;
import citadel.console.inspect.ReportJson;
import citadel.console.inspect.ReportText;
import citadel.server.config.ConfigException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Says what a level holds, and warns of what looks wrong.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InspectCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The level: anything that cook reads.")
    Path file;

    @Option(names = "--json", description = "Print one JSON object and nothing else.")
    boolean json;

    @Mixin
    ReportFlags inspection;

    @Override
    public Integer call() throws CommandFailure, ConfigException {
        flags().applyLogLevel();
        MapReport report = inspection.of(file, true);
        if (json) {
            out().println(ReportJson.of(report).toPrettyString());
        } else {
            ReportText.lines(report).forEach(out()::println);
        }
        return ExitCode.OK;
    }
}
