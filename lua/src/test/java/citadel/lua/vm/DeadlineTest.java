package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    private long wallMillis;
    private long cpuMillis;
    private final WarmUpTime warmUp = new WarmUpTime();
    private final Deadline deadline =
            new Deadline(new Deadline.Clocks(() -> wallMillis * 1_000_000, () -> cpuMillis * 1_000_000));

    @BeforeEach
    void startABudgetOf100Milliseconds() {
        deadline.start(Budget.of(Duration.ofMillis(100)), warmUp);
        assertThat(passedAfter(1, 1)).isFalse();
    }

    private boolean passedAfter(long wall, long cpu) {
        wallMillis += wall;
        cpuMillis += cpu;
        return deadline.hasPassed();
    }

    @Test
    void passesWhenTheProcessorTimeIsUsed() {
        assertThat(passedAfter(99, 99)).isFalse();
        assertThat(passedAfter(1, 1)).isTrue();
    }

    @Test
    void aPauseDoesNotCountUntilItIsVeryLong() {
        assertThat(passedAfter(2900, 5)).isFalse();
        assertThat(passedAfter(100, 0)).isTrue();
    }

    @Test
    void newCodeEarnsUpTo300MillisecondsThatAreSpentOnce() {
        for (int classes = 0; classes < 50; classes++) {
            warmUp.earn();
        }
        assertThat(passedAfter(150, 150)).isFalse();
        assertThat(passedAfter(249, 249)).isFalse();
        assertThat(passedAfter(1, 1)).isTrue();

        startABudgetOf100Milliseconds();

        assertThat(passedAfter(100, 100)).isTrue();
    }

    @Test
    void excusedTimeDoesNotCount() {
        deadline.excludeTime(50_000_000);
        assertThat(passedAfter(149, 149)).isFalse();
        assertThat(passedAfter(1, 1)).isTrue();
    }

    @Test
    void noBudgetNeverPasses() {
        deadline.start(Budget.NONE, warmUp);
        assertThat(passedAfter(1, 1) || passedAfter(1_000_000_000, 1_000_000_000))
                .isFalse();
    }
}
