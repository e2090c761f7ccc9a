package citadel.cli.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.LoggingEvent;
import citadel.server.logging.Escapes;
import citadel.server.logging.LogFormat;
import citadel.server.logging.LogSecrets;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.slf4j.event.KeyValuePair;

/**
 * The standard streams of a process that serves. If their reader stalls, lines are dropped and no tick waits. In
 * the JSON format every line is JSON. What is written through this class is shown at any log level.
 */
public final class ServerOutput {
    private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(2);
    private static final String SERVER = "citadel.server";

    private final NonBlockingOutput out = NonBlockingOutput.start("stdout", System.out);
    private final NonBlockingOutput err = NonBlockingOutput.start("stderr", System.err);
    private final LogFormat format;

    private ServerOutput(LogFormat format) {
        this.format = format;
    }

    /** Takes over standard error, and so the log, for the rest of the process. */
    public static ServerOutput install(LogFormat format) {
        ServerOutput output = new ServerOutput(format);
        System.setErr(new PrintStream(output.err, false, UTF_8));
        Thread.setDefaultUncaughtExceptionHandler(ServerOutput::logUncaught);
        return output;
    }

    private static void logUncaught(Thread thread, Throwable failure) {
        try {
            LoggerFactory.getLogger(ServerOutput.class).error("internal error in {}", thread.getName(), failure);
        } catch (Throwable notLogged) {
            // The JVM would report this itself, and stop every thread for as long as standard error is blocked.
        }
    }

    /** For a script's {@code print}, which writes each line in one call. */
    public PrintStream scriptOutput() {
        return new PrintStream(format == LogFormat.JSON ? new PrintedLines() : out, false, UTF_8);
    }

    /** Says that the server is ready: as the text, or in JSON as the fields. */
    public void banner(String text, List<KeyValuePair> fields) {
        write(out, format == LogFormat.JSON ? json(Level.INFO, SERVER, "listening", fields) : text);
    }

    /** Gives one reason why the server cannot start. */
    public void failure(String problem) {
        write(
                err,
                format == LogFormat.JSON
                        ? json(Level.ERROR, SERVER, problem, List.of())
                        : "error: " + Escapes.oneLine(LogSecrets.hide(problem)) + "\n");
    }

    public void countDroppedLinesIn(MeterRegistry registry) {
        Map.of("stdout", out, "stderr", err)
                .forEach((name, stream) -> FunctionCounter.builder(
                                "citadel.log.dropped.lines", stream, NonBlockingOutput::dropped)
                        .description("Lines that were dropped because their stream was not read in time")
                        .tag("stream", name)
                        .register(registry));
    }

    /** Call it before the process ends. It gives up on a reader that has stalled. */
    public void finish() {
        out.awaitEmpty(EXIT_TIMEOUT);
        err.awaitEmpty(EXIT_TIMEOUT);
    }

    private static void write(NonBlockingOutput stream, String line) {
        byte[] bytes = line.getBytes(UTF_8);
        stream.write(bytes, 0, bytes.length);
    }

    private static String json(Level level, String target, String message, List<KeyValuePair> fields) {
        LoggingEvent event = new LoggingEvent();
        event.setInstant(Instant.now());
        event.setLevel(level);
        event.setLoggerName(target);
        event.setMessage(message);
        event.setKeyValuePairs(fields);
        return new LineLayout(LogFormat.JSON).doLayout(event);
    }

    private final class PrintedLines extends OutputStream {
        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            int end = length > 0 && bytes[offset + length - 1] == '\n' ? length - 1 : length;
            ServerOutput.write(out, json(Level.INFO, "print", new String(bytes, offset, end, UTF_8), List.of()));
        }
    }
}
