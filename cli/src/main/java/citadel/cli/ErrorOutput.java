package citadel.cli;

import citadel.cluster.LostWritesException;
import citadel.io.FileErrors;
import citadel.server.config.ConfigException;
import citadel.server.logging.Escapes;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Objects;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** How every command fails: a line on standard error for each problem, and no stack trace. */
final class ErrorOutput {
    private ErrorOutput() {}

    static int report(Throwable failure, PrintWriter err) {
        problems(failure).forEach(problem -> print(problem, err));
        return ExitCode.SOFTWARE;
    }

    static int reportUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        PrintWriter err = command.getErr();
        print(String.valueOf(failure.getMessage()), err);
        UnmatchedArgumentException.printSuggestions(failure, err);
        err.println("Run '" + command.getCommandSpec().qualifiedName() + " --help' for the usage.");
        return ExitCode.USAGE;
    }

    static void print(String problem, PrintWriter err) {
        err.println("error: " + Escapes.oneLine(problem));
    }

    static List<String> problems(Throwable failure) {
        if (failure instanceof ConfigException config) {
            return config.problems();
        }
        if (failure instanceof FileSystemException file) {
            return List.of(file.getFile() + ": " + FileErrors.reason(file));
        }
        if (failure instanceof OutOfMemoryError) {
            return List.of("out of memory; give Java more, as in JAVA_OPTS=-Xmx4g");
        }
        if (failure instanceof LostWritesException lost) {
            return List.of(String.valueOf(lost.getMessage()));
        }
        if (failure instanceof RuntimeException || failure instanceof Error) {
            LoggerFactory.getLogger(ErrorOutput.class).debug("internal error", failure);
            return List.of("internal error: " + failure + "; please report it, with the output of --log-level debug");
        }
        return List.of(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    }
}
