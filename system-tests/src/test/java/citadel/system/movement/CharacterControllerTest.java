package citadel.system.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.Vec3;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The moves of {@link HonestMovesTest} prove something only if the characters really jump and keep out of solids. */
class CharacterControllerTest {
    private static final double FRAME = 1.0 / 60;
    private static final List<Block> AT_HOME =
            Course.PLATFORMS.stream().map(Course.Platform::home).toList();

    @Test
    void eachJumpsAsHighAsItsSpeedAndGravityGive() {
        assertThat(jumpHeight(Starter.UNREAL)).isCloseTo(2.5, within(0.01));
        assertThat(jumpHeight(Starter.UNITY)).isCloseTo(1.2, within(0.06));
        assertThat(jumpHeight(Starter.GODOT)).isCloseTo(1.03, within(0.06));
    }

    @Test
    void noneEntersABlockOrMovesFasterThanItCanRunAndFall() {
        for (Starter starter : List.of(Starter.UNREAL, Starter.UNITY, Starter.GODOT)) {
            CharacterController controller = new CharacterController(starter, Course.SPAWN, AT_HOME);
            Wanderer wanderer = new Wanderer(new Random(1));
            double deepest = 0;
            double longest = 0;
            for (double now = 0; now < 1200; now += FRAME) {
                Vec3 from = controller.feet();
                controller.step(wanderer.stick(from, AT_HOME, now, FRAME), wanderer.jumps(FRAME), FRAME, AT_HOME);
                longest = Math.max(longest, from.distanceTo(controller.feet()));
                deepest = Math.max(deepest, depthInBlocks(controller.feet(), starter));
            }
            assertThat(deepest).as(starter.engine()).isLessThan(0.05);
            assertThat(longest).as(starter.engine()).isLessThan(0.5);
        }
    }

    private static double jumpHeight(Starter starter) {
        CharacterController controller = new CharacterController(starter, Course.SPAWN, AT_HOME);
        double highest = 0;
        for (int frame = 0; frame < 120; frame++) {
            controller.step(Vec3.ZERO, frame == 0, FRAME, AT_HOME);
            highest = Math.max(highest, controller.feet().y());
        }
        return highest;
    }

    /** Measured for the sphere at the capsule's base. */
    private static double depthInBlocks(Vec3 feet, Starter starter) {
        double height = feet.y() + starter.radius();
        double deepest = 0;
        for (Block block : Course.BLOCKS) {
            double apart = Math.max(0, Math.max(height - block.top(), block.bottom() - height));
            deepest = Math.max(
                    deepest,
                    starter.radius() - Math.hypot(apart, block.offsetOf(feet).length()));
        }
        return deepest;
    }
}
