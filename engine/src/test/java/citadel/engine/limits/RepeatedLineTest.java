package citadel.engine.limits;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.testing.RecordedLog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

class RepeatedLineTest {
    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    private long seconds;

    @Test
    void isWrittenOnceAMinuteWithTheCountOfThoseLeftOut() {
        RepeatedLine line = new RepeatedLine(
                LoggerFactory.getLogger(getClass()),
                Level.WARN,
                Duration.ofMinutes(1),
                1,
                () -> TimeUnit.SECONDS.toNanos(seconds));

        for (; seconds < 130; seconds += 10) {
            line.next().log("at {}", seconds);
        }

        assertThat(log.lines()).containsExactly("WARN at 0", "WARN at 60 repeats=5", "WARN at 120 repeats=5");
    }

    @Test
    void eachCauseIsWrittenOnceUntilAResetAndThosePastTheLimitShareALine() {
        RepeatedLine line = RepeatedLine.oncePerCause(LoggerFactory.getLogger(getClass()), Level.WARN, 2);

        List.of("a", "b", "a", "c", "d", "b").forEach(cause -> line.next(cause).log(cause));
        assertThat(line.reset()).isTrue();
        assertThat(line.reset()).isFalse();
        line.next("a").log("a again");

        assertThat(log.lines()).containsExactly("WARN a", "WARN b", "WARN c", "WARN a again");
    }

    @Test
    void aFlushWritesTheLatestReportWithItsCountAndForgetsACauseThatStopped() {
        RepeatedLine line = new RepeatedLine(
                LoggerFactory.getLogger(getClass()),
                Level.WARN,
                Duration.ofSeconds(10),
                4,
                () -> TimeUnit.SECONDS.toNanos(seconds));

        List.of("one", "two", "three").forEach(text -> line.report("tick", event -> event.setMessage(text)));
        seconds = 9;
        line.flushDue();
        assertThat(log.lines()).containsExactly("WARN one");
        seconds = 10;
        line.flushDue();
        seconds = 20;
        line.flushDue();
        List.of("four", "five").forEach(text -> line.report("tick", event -> event.setMessage(text)));
        line.flushAll();

        assertThat(log.lines()).containsExactly("WARN one", "WARN three repeats=2", "WARN four", "WARN five repeats=1");
    }
}
