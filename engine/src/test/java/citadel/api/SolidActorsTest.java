package citadel.api;

import static citadel.api.HallRoom.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.Vec3;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the depot, with bodies that are 0.3 in radius. */
class SolidActorsTest {
    private final HallRoom room = new HallRoom("depot", Map.of());
    private final World world = room.world;

    private Npc body(Vec3 feet, boolean solid) {
        Npc npc = world.spawn(ActorSpec.at(feet).withSolid(solid));
        npc.attachBody(BodySpec.CAPSULE.withSize(0.3, 1.8));
        return npc;
    }

    private Npc boss(Vec3 feet) {
        return world.spawn(ActorSpec.at(feet).withSize(1, 3).withSolid(true));
    }

    @Test
    void itBlocksABodyUntilItLeavesButNotRaysSightOrPaths() {
        Npc boss = boss(at(6, 10));
        Npc runner = body(at(2, 10), true);
        runner.setMoveIntent(new Vec3(5, 0, 0));
        room.run(2);
        assertThat(runner.position().x()).isCloseTo(4.7, within(0.002));
        assertThat(world.raycast(new Vec3(2, 1, 10), new Vec3(8, 0, 0))).isNull();
        assertThat(world.lineOfSight(new Vec3(2, 1, 10), new Vec3(9, 1, 10))).isTrue();
        assertThat(world.isReachable(at(2, 10), at(6, 10))).isTrue();

        boss.teleport(at(9, 10));
        room.run(2);
        assertThat(runner.position().x()).isCloseTo(7.7, within(0.002));
        boss.despawn();
        room.run(1);
        assertThat(runner.position().x()).isGreaterThan(11);
    }

    @ParameterizedTest
    @CsvSource({"1,0", "-1,0", "0,1", "0,-1"})
    void twoThatStartInOnePlaceCanPartInAnyDirectionAndThenBlockEachOther(double x, double z) {
        Npc still = body(at(5, 10), true);
        Npc leaving = body(at(5, 10), true);
        leaving.setMoveIntent(new Vec3(2 * x, 0, 2 * z));
        room.run(1);
        assertThat(leaving.position().distanceTo(still.position())).isGreaterThan(1.5);
        leaving.setMoveIntent(new Vec3(-2 * x, 0, -2 * z));
        room.run(2);
        assertThat(leaving.position().minus(still.position()).dot(new Vec3(x, 0, z)))
                .isCloseTo(0.6, within(0.002));
    }

    @Test
    void oneThatComesOverABodyAtAWallNeitherPushesItThroughNorTrapsIt() {
        Npc cornered = body(at(27.6, 10), false);
        Npc boss = boss(at(24, 10));
        boss.teleport(at(24, 10), new Vec3(3, 0, 0));
        cornered.setMoveIntent(new Vec3(-0.01, 0, 0));
        room.run(1);
        boss.teleport(at(27, 10));
        assertThat(cornered.position().x()).isLessThan(27.71);
        cornered.setMoveIntent(new Vec3(-3, 0, 0));
        room.run(1.5);
        assertThat(cornered.position().x()).isLessThan(25);
    }

    @Test
    void aBodyThatStandsOnOneFallsWhenItGoes() {
        Npc boss = boss(at(5, 10));
        Npc body = body(new Vec3(5, 4.5, 10), false);
        room.run(2);
        assertThat(body.position().y()).isCloseTo(3.9, within(0.002));
        boss.teleport(at(2, 2));
        room.run(1.5);
        assertThat(body.position().y()).isCloseTo(0.9, within(0.002));
    }

    @ParameterizedTest
    @CsvSource({"3,true", "4,false"})
    void onALayeredGridItBlocksOnlyItsOwnLevel(int level, boolean blocks) {
        HallRoom grid = new HallRoom("flyover", Map.of());
        grid.world.spawn(ActorSpec.at(new Vec3(40, level, 24)).withSolid(true));
        Npc runner = grid.world.spawn(ActorSpec.at(new Vec3(8, 3, 24)));
        runner.attachBody(BodySpec.CAPSULE);
        runner.setMoveIntent(new Vec3(40, 0, 0));
        grid.run(2);
        assertThat(runner.position().x() < 40 - runner.radius()).isEqualTo(blocks);
    }
}
