package citadel.server.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class StallDetectorTest {
    private static final long SECOND = 1_000_000_000;

    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private long nanos;
    private long pauseNanos;
    private final StallDetector detector =
            new StallDetector(List.of(Runnable::run, waiting::add), () -> nanos, () -> pauseNanos);

    private void passSeconds(int seconds, double pausedShare, boolean threadRuns) {
        for (int i = 0; i < seconds; i++) {
            nanos += SECOND;
            pauseNanos += (long) (pausedShare * SECOND);
            detector.probe();
            while (threadRuns && !waiting.isEmpty()) {
                waiting.remove().run();
            }
        }
    }

    @Test
    void oneThreadThatIsHeldIsAStallAndProbesDoNotPileUpOnIt() {
        passSeconds(3, 0, true);
        passSeconds(5, 0, false);
        assertThat(detector.isStalled()).isFalse();
        passSeconds(1, 0, false);
        assertThat(detector.isStalled()).isTrue();
        assertThat(waiting).hasSize(1);

        passSeconds(1, 0, true);
        assertThat(detector.isStalled()).isFalse();
    }

    @Test
    void soIsAProcessThatMostlyCollectsGarbage() {
        passSeconds(7, 0.9, true);
        assertThat(detector.isStalled()).isTrue();

        passSeconds(1, 0.2, true);
        assertThat(detector.isStalled()).isFalse();
    }
}
