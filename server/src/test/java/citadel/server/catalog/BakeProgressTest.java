package citadel.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.testing.RecordedLog;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BakeProgressTest {
    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @Test
    void aShortBakeIsSilent() {
        bake(Duration.ofMillis(1900));

        assertThat(log.lines()).isEmpty();
    }

    @Test
    void aLongBakeReportsUpToItsEnd() {
        bake(Duration.ofSeconds(5));

        assertThat(log.lines())
                .containsExactly(
                        "INFO baking navigation mesh map=town percent=40 seconds=2",
                        "INFO baking navigation mesh map=town percent=80 seconds=4",
                        "INFO baking navigation mesh map=town percent=100 seconds=5");
    }

    @Test
    void tenMinutesFitOnOneScreen() {
        bake(Duration.ofMinutes(10));

        assertThat(log.lines()).hasSizeBetween(20, 40);
    }

    private static void bake(Duration length) {
        AtomicLong clock = new AtomicLong(-123_456);
        BakeProgressLog progress = new BakeProgressLog("town", clock::get);
        for (int done = 1; done <= 1000; done++) {
            clock.addAndGet(length.toNanos() / 1000);
            progress.report(done, 1000);
        }
    }
}
