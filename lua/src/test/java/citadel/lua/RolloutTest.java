package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RolloutTest {
    private long nowNanos = -123_456_789;
    private final Rollout rollout = new Rollout(new Rollout.Version(null, null), () -> nowNanos);

    @Test
    void oneStateReloadsAtATime() {
        assertThat(rollout.tryBegin()).isTrue();
        assertThat(rollout.tryBegin()).isFalse();
        rollout.end();
        assertThat(rollout.tryBegin()).isTrue();
    }

    @Test
    void fiveHundredRoomsOfAMillisecondEachGiveAQuarterOfATickAtMost() {
        long start = nowNanos + Duration.ofHours(1).toNanos();
        int ticks = 0;
        for (int left = 500; left > 0; ticks++) {
            nowNanos = start + Duration.ofMillis(50L * ticks).toNanos();
            int reloaded = 0;
            while (reloaded < left && rollout.tryBegin()) {
                nowNanos += Duration.ofMillis(1).toNanos();
                rollout.end();
                reloaded++;
            }
            assertThat(reloaded).isBetween(1, 13);
            left -= reloaded;
        }
        assertThat(ticks).as("half a second of work, in a fifth of the time").isBetween(48, 52);
    }
}
