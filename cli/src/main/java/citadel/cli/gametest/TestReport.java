package citadel.cli.gametest;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.logging.Escapes;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints the results. It has no times in it, so that two runs print the same. */
final class TestReport {
    private static final int MAX_PRINTED_LINES = 1000;
    private static final int MAX_WARNINGS = 1000;

    private final PrintWriter out;
    private final Set<String> warnings = new HashSet<>();
    /** The file whose name is still to be printed, which it is not if none of its tests run. */
    private @Nullable Path heading;

    private long printedLines;
    private int passed;
    private int failed;

    TestReport(PrintWriter out) {
        this.out = out;
    }

    void beginFile(Path file) {
        heading = file;
    }

    /** For the game's {@code print}, which writes one whole line at a time. */
    PrintStream gameOutput() {
        return new PrintStream(OutputStream.nullOutputStream(), false, UTF_8) {
            @Override
            public void write(byte[] line, int offset, int length) {
                TestReport.this.print(new String(line, offset, length, UTF_8));
            }
        };
    }

    /** Shows what the running test, or its game, has printed. */
    void print(String text) {
        (text.isEmpty() ? "\n" : text).lines().forEach(line -> {
            if (++printedLines <= MAX_PRINTED_LINES) {
                line("      | ", line.replace("\t", "  "));
            } else if (printedLines == MAX_PRINTED_LINES + 1) {
                line("      | ", "(only the first " + MAX_PRINTED_LINES + " lines of a test are shown)");
            }
        });
    }

    /** Shows a warning about the game, with the first test that causes it. One about its loading would come in each. */
    void warn(String warning) {
        if (warnings.size() < MAX_WARNINGS && warnings.add(warning)) {
            line("      ! ", "warning in " + warning);
        }
    }

    /** @param failure null if the test has passed */
    void result(String name, @Nullable String failure) {
        printedLines = 0;
        if (failure == null) {
            passed++;
            line("  ok    ", name);
        } else {
            failed++;
            line("  FAIL  ", name);
            failure.lines().forEach(line -> line("        ", line));
        }
    }

    TestRunner.Totals finish() {
        if (passed + failed > 0) {
            out.println(passed + " passed, " + failed + " failed");
        }
        return new TestRunner.Totals(passed, failed);
    }

    private void line(String prefix, String text) {
        if (heading != null) {
            out.println(Escapes.oneLine(heading.toString()));
            heading = null;
        }
        out.println(prefix + Escapes.oneLine(text));
    }
}
