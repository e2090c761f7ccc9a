package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    private long wallMillis;
    private long cpuMillis;
    private long classesLoaded;
    private final Deadline deadline = new Deadline(
            new Deadline.Clocks(() -> wallMillis * 1_000_000, () -> cpuMillis * 1_000_000, () -> classesLoaded));

    @BeforeEach
    void startABudgetOf100Milliseconds() {
        deadline.start(Budget.of(Duration.ofMillis(100)));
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
    void loadingClassesEarnsOneMoreBudget() {
        classesLoaded++;
        assertThat(passedAfter(150, 150)).isFalse();
        classesLoaded++;
        assertThat(passedAfter(99, 99)).isFalse();
        assertThat(passedAfter(1, 1)).isTrue();
    }

    @Test
    void excusedTimeDoesNotCount() {
        deadline.excludeTime(50_000_000);
        assertThat(passedAfter(149, 149)).isFalse();
        assertThat(passedAfter(1, 1)).isTrue();
    }

    @Test
    void noBudgetNeverPasses() {
        deadline.start(Budget.NONE);
        assertThat(passedAfter(1, 1) || passedAfter(1_000_000_000, 1_000_000_000))
                .isFalse();
    }
}
