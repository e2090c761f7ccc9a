package citadel.engine.session;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.testing.Wire;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ReplayBufferTest {
    @Test
    void buffersShrinkWhileAllTogetherAreOverTheirBudget() {
        ReplayBuffer.Budget budget = new ReplayBuffer.Budget(100_000, 150_000, new AtomicLong());
        List<ReplayBuffer> buffers = List.of(new ReplayBuffer(budget), new ReplayBuffer(budget));
        for (ReplayBuffer buffer : buffers) {
            for (int i = 0; i < 90; i++) {
                buffer.add(Wire.frame(100, new byte[1000]));
                assertThat(budget.used()).hasValueLessThanOrEqualTo(150_000);
            }
        }
        assertThat(buffers).map(buffer -> buffer.holdsAllAfter(0)).containsExactly(true, false);
        assertThat(buffers).allMatch(buffer -> buffer.holdsAllAfter(85) && !buffer.holdsAllAfter(91));
    }
}
