package citadel.cli;

import citadel.io.AtomicFiles;
import citadel.io.FileErrors;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/**
 * What every command but the top one has. A command fails by throwing: {@link ErrorOutput} prints the message of any
 * checked exception and exits with 1.
 */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    private CitadelCommand parent;

    @Spec
    CommandSpec spec;

    SettingsFlags flags() {
        return parent.flags;
    }

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    /** Unless the condition holds, ends the command with this message, a pointer to its help, and exit code 2. */
    void requireUsage(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }

    static void write(Path output, byte[] bytes) throws CommandFailure {
        try {
            AtomicFiles.write(output, bytes);
        } catch (IOException e) {
            throw new CommandFailure(output + ": cannot be written: " + FileErrors.reason(e));
        }
    }
}
