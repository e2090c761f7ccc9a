package citadel.cli.loadtest;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.LayeredLevel;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomWalkTest {
    private static final double UNITS_PER_CM = 0.16;

    @ParameterizedTest
    @ValueSource(ints = {5, 20, 60})
    void onALayeredGridItGoesOverAndUnderTheBridgeAndIsNeverRefused(int hz) {
        Level level = Level.withoutNavigation(new LayeredLevel("33333", "04f44", "333v3", "3333~").map("town"));
        RandomWalk walk = new RandomWalk(level, new Random(1));
        MoveValidator check = level.rules()
                .newMoveValidator(
                        MoveLimits.defaultFor(level.collision()),
                        walk.position().times(UNITS_PER_CM),
                        0);
        Set<Double> heightsAtTheBridge = new HashSet<>();

        for (int i = 1; i <= 120 * hz; i++) {
            walk.advance(1.0 / hz);
            Vec3 point = walk.position().times(UNITS_PER_CM);
            assertThat(check.check(point, (double) i / hz)).isEqualTo(MoveVerdict.ACCEPTED);
            if ((int) (point.x() / 16) == 2 && (int) (point.z() / 16) == 1) {
                heightsAtTheBridge.add(check.position().y());
            }
        }

        assertThat(heightsAtTheBridge).containsExactlyInAnyOrder(3.0, 4.0);
    }
}
