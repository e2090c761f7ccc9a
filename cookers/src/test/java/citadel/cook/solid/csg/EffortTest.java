package citadel.cook.solid.csg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.solid.Solids;
import citadel.map.MapException;
import org.junit.jupiter.api.Test;

class EffortTest {
    @Test
    void aBooleanStopsWhenTheLevelsStepsRunOut() throws MapException {
        Effort effort = new Effort();
        Body ball = Body.of(Solids.sphere(1), effort);
        Body box = Body.of(Solids.box(1, 1, 4), effort);
        assertThat(ball.combine(Operation.DIFFERENCE, box, 1e-4, effort).isEmpty())
                .isFalse();

        Effort nearlySpent = new Effort();
        nearlySpent.spend(200_000_000 - 10_000);
        assertThatThrownBy(() -> ball.combine(Operation.DIFFERENCE, box, 1e-4, nearlySpent))
                .hasMessageContaining("200 million steps");
    }
}
