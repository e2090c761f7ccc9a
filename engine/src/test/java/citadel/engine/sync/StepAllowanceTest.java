package citadel.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Steps last 0.01 s and the lag is 0.99 s, so a client may be 100 steps behind, and a silent one is left 25. */
class StepAllowanceTest {
    private static final double LAG = 0.99;

    private final StepAllowance allowance = new StepAllowance(0.01, 0.05);

    @BeforeEach
    void start() {
        allowance.start(0, LAG);
        assertThat(takeAll(0)).isEqualTo(25);
    }

    @Test
    void aClientIsNotBlamedForAStallOfTheRoom() {
        assertThat(allowance.takeOverdue(1.5, LAG)).isZero();
        assertThat(takeAll(1.5)).isEqualTo(150);
    }

    @Test
    void aClientThatSentNothingDuringAStallIsSteppedSoonAfter() {
        assertThat(allowance.takeOverdue(1.5, LAG)).isZero();
        assertThat(allowance.takeOverdue(1.755, LAG)).isEqualTo(150);
    }

    @Test
    void onlyAPartOfALongStallIsMadeUp() {
        assertThat(allowance.takeOverdue(3600, LAG)).isBetween(274, 275);
    }

    private int takeAll(double now) {
        int steps = 0;
        while (allowance.take(now)) {
            steps++;
        }
        return steps;
    }
}
