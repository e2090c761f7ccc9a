package citadel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.io.FileErrors;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** The entry point of the jar. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Under the C locale, which containers and services often have, Java would print every accent as "?".
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        // Netty's search for leaked buffers takes stack traces on the hot path. The tests keep it on.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        // Pictures are drawn in memory, and must not depend on a display.
        System.setProperty("java.awt.headless", "true");
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Runs one command line and returns its exit code. The log goes to {@code System.err} whatever is passed. */
    static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            return new CommandLine(new CitadelCommand())
                    .setResourceBundle(new FormatHelp())
                    .setOut(out)
                    .setErr(err)
                    .registerConverter(Path.class, Main::path)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setParameterExceptionHandler((failure, arguments) -> ErrorOutput.reportUsage(failure))
                    .setExecutionExceptionHandler((failure, command, parsed) -> ErrorOutput.report(failure, err))
                    .execute(args);
        } catch (VirtualMachineError | LinkageError | AssertionError failure) {
            return ErrorOutput.report(failure, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new TypeConversionException(FileErrors.UNSPELLABLE);
        }
    }
}
