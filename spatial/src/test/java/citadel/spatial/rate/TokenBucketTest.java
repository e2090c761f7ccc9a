package citadel.spatial.rate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class TokenBucketTest {
    @Test
    void aRateRefillsEvenlyAndSavesUpOnePeriodOnly() {
        long second = 1_000_000_000;
        TokenBucket rate = TokenBucket.perPeriod(2, Duration.ofMinutes(1), 0);
        assertThat(Arrays.stream(new long[] {0, 0, 0, 29, 31, 31, 900, 900, 900})
                        .mapToObj(seconds -> rate.take(1, seconds * second)))
                .containsExactly(true, true, false, false, true, false, true, true, false);
    }
}
