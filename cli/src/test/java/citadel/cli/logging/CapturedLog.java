package citadel.cli.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.logging.LogFilter;
import citadel.server.logging.LogFormat;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What a test writes to standard error through the real log. Register it with {@code @RegisterExtension}. */
public final class CapturedLog implements BeforeEachCallback, AfterEachCallback {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private PrintStream original;

    @Override
    public void beforeEach(ExtensionContext context) {
        original = System.err;
        System.setErr(new PrintStream(bytes, true, UTF_8));
        setUp("info", LogFormat.PRETTY);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        System.setErr(original);
        setUp("info", LogFormat.PRETTY);
    }

    public void setUp(String filter, LogFormat format) {
        LogSetup.apply(LogFilter.parse(filter), format);
    }

    public String text() {
        return bytes.toString(UTF_8);
    }

    /** Pretty lines without their time. */
    public List<String> lines() {
        return text().lines().map(line -> line.replaceFirst("^\\S+Z +", "")).toList();
    }

    public List<String> warnings() {
        return lines().stream().filter(line -> line.startsWith("WARN ")).toList();
    }

    public void clear() {
        bytes.reset();
    }
}
