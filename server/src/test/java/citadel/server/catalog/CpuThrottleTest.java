package citadel.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuThrottleTest {
    private static final long MILLISECOND = 1_000_000;

    private long othersCpuNanos;

    /** With 1 of 2 cores busy, half a core is left below three quarters, so 12 ms of work earn 12 ms of rest. */
    @ParameterizedTest
    @CsvSource({"2, 1, 0.2, 0", "2, 1, 1, 12", "2, 1, 1.9, 108", "1, 1, 0, 4", "8, 4, 5, 36"})
    void aLoadTakesWhatTheRoomsLeave(int cores, int threads, double busyCores, long restMillis) {
        CpuThrottle throttle = new CpuThrottle(cores, threads, () -> othersCpuNanos, 0);
        othersCpuNanos = Math.round(busyCores * 1000 * MILLISECOND);
        assertThat(throttle.restNanos(12 * MILLISECOND, 1000 * MILLISECOND)).isEqualTo(restMillis * MILLISECOND);
    }
}
