package citadel.cli;

import citadel.console.inspect.MapReport;
import citadel.console.inspect.ReportJson;
import citadel.console.inspect.ReportText;
import citadel.server.config.ConfigException;
import java.io.PrintWriter;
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

@Command(name = "inspect", description = "Says what a level holds, and warns of what looks wrong.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields in
final class InspectCommand implements Callable<Integer> {
    @ParentCommand
    CitadelCommand parent;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The level: anything that cook reads.")
    Path file;

    @Option(names = "--json", description = "Print one JSON object and nothing else.")
    boolean json;

    @Mixin
    ReportFlags inspection;

    @Override
    public Integer call() throws CommandFailure, ConfigException {
        parent.flags.applyLogLevel();
        MapReport report = inspection.of(file, true);
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(ReportJson.of(report).toPrettyString());
        } else {
            ReportText.lines(report).forEach(out::println);
        }
        return ExitCode.OK;
    }
}
