package citadel.engine.limits;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.server.logging.CapturedLog;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

class RepeatedLineTest {
    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    private long seconds;

    @Test
    void isWrittenOnceAMinuteWithTheCountOfThoseLeftOut() {
        RepeatedLine line = new RepeatedLine(
                LoggerFactory.getLogger(getClass()), Level.WARN, () -> TimeUnit.SECONDS.toNanos(seconds));

        for (; seconds < 130; seconds += 10) {
            line.next().log("at {}", seconds);
        }

        assertThat(log.lines()).containsExactly("WARN at 0", "WARN at 60 repeats=5", "WARN at 120 repeats=5");
    }
}
