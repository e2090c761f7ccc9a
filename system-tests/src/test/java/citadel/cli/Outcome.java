package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a command line ended. */
record Outcome(int exitCode, String out, String err) {
    /** Runs it in this process, where the log is not part of {@code err}. */
    static Outcome ofCommand(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
        int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), words);
        return new Outcome(exitCode, out.toString(), err.toString());
    }

    /** Runs a real process to its end, without the variables that would change its settings or its output. */
    static Outcome ofProcess(ProcessBuilder builder) throws IOException, InterruptedException {
        builder.environment().keySet().removeIf(name -> name.startsWith("CITADEL_") || name.endsWith("_OPTIONS"));
        Path out = Files.createTempFile("out", null);
        Path err = Files.createTempFile("err", null);
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("%s ends", builder.command())
                    .isTrue();
            return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    static Path packagedJar() {
        return Path.of(System.getProperty("citadel.jar"));
    }

    /** The command line that runs the classes under test in a folder. */
    static ProcessBuilder classes(Path folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // These processes end before the optimising compiler could repay its work.
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    /** The command line that runs a jar in a folder. */
    static ProcessBuilder jar(Path jar, Path folder, List<String> javaOptions, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(javaOptions);
        command.addAll(List.of("-jar", jar.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    Outcome succeeded() {
        assertThat(exitCode).as(err).isZero();
        return this;
    }

    /** Returns standard error. */
    String failedWith(int expectedCode) {
        assertThat(exitCode).as(out + err).isEqualTo(expectedCode);
        assertThat(out).isEmpty();
        assertThat(err).doesNotContain("Exception", "\tat ");
        return err;
    }
}
