package citadel.cook.solid.csg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.solid.Solids;
import citadel.cook.solid.csg.CsgSolid.Operation;
import citadel.map.MapException;
import org.junit.jupiter.api.Test;

class EffortTest {
    @Test
    void aBooleanStopsWhenTheLevelsStepsRunOut() throws MapException {
        CsgWorkLimit effort = new CsgWorkLimit();
        CsgSolid ball = CsgSolid.of(Solids.sphere(1), effort);
        CsgSolid box = CsgSolid.of(Solids.box(1, 1, 4), effort);
        assertThat(ball.combine(Operation.DIFFERENCE, box, 1e-4, effort).isEmpty())
                .isFalse();

        CsgWorkLimit nearlySpent = new CsgWorkLimit();
        nearlySpent.spend(200_000_000 - 10_000);
        assertThatThrownBy(() -> ball.combine(Operation.DIFFERENCE, box, 1e-4, nearlySpent))
                .hasMessageContaining("200 million steps");
    }
}
