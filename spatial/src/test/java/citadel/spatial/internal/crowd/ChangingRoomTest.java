package citadel.spatial.internal.crowd;

import static citadel.spatial.internal.crowd.CheckedCrowd.at;
import static citadel.spatial.movement.CrowdEvent.ARRIVED;
import static citadel.spatial.movement.CrowdEvent.LINK;
import static citadel.spatial.movement.CrowdEvent.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.OffMeshLink;
import citadel.map.Surfaces;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.nav.Costs;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Obstacles, links, prices and sizes. */
class ChangingRoomTest {
    /** A wall at x = 0 with a narrow door at z = 0 and a wide one at z = 6.5, a roof garden and an island. */
    private static final GameMap MAP = new Blockout()
            .floor(-15, -8, 15, 8, 0)
            .box(-0.1, -8, 0.1, -0.5, 0, 3)
            .box(-0.1, 0.5, 0.1, 5, 0, 3)
            .floor(-15, -8, -10, -3, 4)
            .floor(60, -8, 70, 8, 0)
            .map("rooms");

    private static final Level ROOMS = CheckedCrowd.bake(MAP);
    private static final Obstacle NARROW_DOOR = box(0, 0, 0.2, 1);
    private static final Obstacle WIDE_DOOR = box(0, 6.5, 0.2, 3);
    private static final WalkOptions WALK = WalkOptions.at(3);

    private final CheckedCrowd yard = new CheckedCrowd(ROOMS);

    private static Obstacle box(double x, double z, double width, double depth) {
        return new Obstacle.Box(new Vec3(x, 1, z), new Vec3(width, 2, depth), 0);
    }

    @Test
    void aWalkerTakesTheOtherDoorAndGivesUpWhenThatClosesToo() {
        Walker walker = yard.add(at(-8, 0));
        walker.walkTo(at(8, 0), WALK);
        yard.run(2);
        yard.overlay.addObstacle(NARROW_DOOR);
        yard.runUntilAllRest(7);
        assertThat(yard.events(walker)).containsExactly(ARRIVED);

        walker.walkTo(at(-8, 0), WALK);
        yard.run(1);
        long door = yard.overlay.addObstacle(WIDE_DOOR);
        for (int step = 0; step < 300; step++) {
            if (step % 10 == 1) {
                yard.overlay.removeObstacle(yard.overlay.addObstacle(box(12, -6, 1, 1)));
            }
            if (step == 100) {
                assertThat(yard.events(walker)).containsExactly(ARRIVED, UNREACHABLE);
                yard.overlay.removeObstacle(door);
            }
            walker.walkTo(at(-8, 0), WALK);
            yard.step();
        }
        assertThat(yard.events(walker)).containsExactly(ARRIVED, UNREACHABLE, ARRIVED);
    }

    @Test
    void aDoorThatOpensShortensTheWay() {
        long door = yard.overlay.addObstacle(NARROW_DOOR);
        Walker walker = yard.add(at(-8, -2));
        walker.walkTo(at(3, -2), WALK);
        yard.run(0.2);
        yard.overlay.removeObstacle(door);
        yard.runUntilAllRest(4.5);
        assertThat(yard.events(walker)).containsExactly(ARRIVED);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1, 1})
    void aDoorThatClosesOnAWalkerLeavesItOnTheNearSide(double side) {
        Walker walker = yard.add(at(0.05 * side, 0));
        yard.run(1);
        yard.checked = false;
        yard.overlay.addObstacle(NARROW_DOOR);
        yard.step();
        assertThat(walker.position().x()).isCloseTo(0.4 * side, within(0.02));
    }

    @Test
    void oneWhoIsBuriedWalksAgainWhenItIsDugOut() {
        Walker walker = yard.add(at(65, 0));
        yard.checked = false;
        long slab = yard.overlay.addObstacle(box(65, 0, 30, 30));
        walker.walkTo(at(68, 0), WALK);
        yard.run(2);
        yard.overlay.removeObstacle(slab);
        walker.walkTo(at(68, 0), WALK);
        yard.runUntilAllRest(2);
        assertThat(yard.events(walker)).containsExactly(UNREACHABLE, ARRIVED);
    }

    @Test
    void oneWhoRestsStepsOnToAPalletAndOffItAgain() {
        Walker walker = yard.add(at(5, 0));
        yard.run(1);
        long pallet = yard.overlay.addObstacle(new Obstacle.Box(new Vec3(5, 0.15, 0), new Vec3(3, 0.3, 3), 0));
        yard.run(0.2);
        assertThat(walker.position().distanceTo(new Vec3(5, 0.3, 0))).isLessThan(1e-4);
        yard.overlay.removeObstacle(pallet);
        yard.run(0.2);
        assertThat(walker.position().distanceTo(at(5, 0))).isLessThan(1e-4);
        assertThat(walker.velocity().length()).isZero();
        assertThat(yard.crowd.awake).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void cratesThatComeAndGoNeverLetAWalkerIntoOne(int seed) {
        Random random = new Random(seed);
        Deque<Long> crates = new ArrayDeque<>();
        for (int i = 0; i < 30; i++) {
            int row = i / 10;
            yard.add(at(-12 + i % 10, row));
        }
        for (int step = 0; step < 600; step++) {
            for (Walker walker : yard.walkers) {
                if (!walker.isBusy()) {
                    walker.walkTo(
                            at(random.nextDouble(-14, 14), random.nextDouble(-7, 7)), WalkOptions.at(2.0 + walker.id));
                }
            }
            Vec3 middle = new Vec3(random.nextDouble(-14, 14), 1, random.nextDouble(-7, 7));
            if (yard.positions().stream().allMatch(feet -> feet.distanceTo(middle) > 2)) {
                crates.add(yard.overlay.addObstacle(new Obstacle.Box(middle, new Vec3(2, 2, 0.1), step)));
            }
            if (crates.size() > 15) {
                yard.overlay.removeObstacle(crates.remove());
            }
            yard.step();
        }
        assertThat(yard.count(ARRIVED)).isGreaterThan(100);
    }

    @Test
    void aChangeIsTakenInByAFewWalkersInEachStep() {
        yard.checked = false;
        for (int i = 0; i < 400; i++) {
            int row = i / 20;
            yard.add(at(1 + i % 20 * 0.7, -7 + row * 0.7)).walkTo(at(-14, 0), WalkOptions.at(0.1));
        }
        yard.run(1);
        yard.overlay.addObstacle(NARROW_DOOR);
        yard.step();
        assertThat(yard.walkers.stream().filter(walker -> walker.awaitsRoute).count())
                .isGreaterThan(50);
        yard.run(0.25);
        assertThat(yard.walkers).noneMatch(walker -> walker.awaitsRoute);
    }

    @Test
    void aLadderIsClimbedBothWaysAtWalkingSpeed() {
        yard.checked = false;
        yard.overlay.addLink(new OffMeshLink(at(-9, -5), new Vec3(-11, 4, -5), true, 1));
        Walker walker = yard.add(at(-5, -5));
        for (Vec3 goal : List.of(new Vec3(-14, 4, -5), at(-5, -5))) {
            walker.walkTo(goal, WALK);
            yard.runUntil(5, () -> {
                assertThat(walker.velocity().length()).isLessThan(3.001);
                return !walker.isBusy();
            });
            assertThat(walker.position().distanceTo(goal)).isLessThan(0.01);
        }
        assertThat(yard.events(walker)).containsExactly(LINK, ARRIVED, LINK, ARRIVED);
    }

    @Test
    void p4TwentyTakeALongLinkOneWay() {
        yard.checked = false;
        yard.overlay.addLink(new OffMeshLink(at(14, 0), at(62, 0), false, 0));
        for (int i = 0; i < 20; i++) {
            int row = i / 5;
            yard.add(at(4 + i % 5, row)).walkTo(at(67, 0), WALK);
        }
        yard.runUntilAllRest(12);
        yard.walkers.forEach(walker -> walker.walkTo(at(5, 0), WALK));
        yard.run(1);
        assertThat(yard.walkers).allMatch(walker -> yard.events(walker).equals(List.of(LINK, ARRIVED, UNREACHABLE)));
    }

    @Test
    void aFreeLinkTeleportsHoweverShortItIs() {
        yard.checked = false;
        yard.overlay.addLink(new OffMeshLink(at(-2, -5), at(2, -5), false, 0));
        Walker walker = yard.add(at(-4, -5));
        walker.walkTo(at(4, -5), WALK);
        yard.runUntil(2, () -> {
            assertThat(Math.abs(walker.position().x())).isGreaterThan(1.99);
            return !walker.isBusy();
        });
        assertThat(yard.events(walker)).containsExactly(LINK, ARRIVED);
    }

    @Test
    void aLinkThatIsRemovedIsNotTaken() {
        long link = yard.overlay.addLink(new OffMeshLink(at(14, 0), at(62, 0), false, 0));
        Walker walker = yard.add(at(10, 0));
        walker.walkTo(at(67, 0), WALK);
        yard.run(1);
        yard.overlay.removeLink(link);
        yard.run(2);
        assertThat(yard.events(walker)).containsExactly(UNREACHABLE);
    }

    @Test
    void aLargeWalkerTakesTheWideDoorAmongSmallOnes() throws MapException {
        Agent ogre = new Agent(0.9, 2.5, 0.4, 45);
        GameMap map = MAP.withRules(WalkRules.NONE.withAgents(Map.of("ogre", ogre)));
        CheckedCrowd mixed = new CheckedCrowd(
                CheckedCrowd.bake(map).withNavmesh("ogre", Baker.bake(map.forAgent("ogre"), BakeProgress.NONE)));
        Walker large = mixed.add(at(-6, 0), "ogre", ogre);
        large.walkTo(at(6, 0), WALK);
        for (int i = 0; i < 20; i++) {
            int row = i / 5;
            mixed.add(at(5 + i % 5, 4 + row)).walkTo(at(-5 - i % 5, 4 + row), WALK);
        }
        mixed.runUntil(10, () -> large.position().x() > 0);
        assertThat(large.position().z()).isGreaterThan(5.8);
        mixed.runUntilAllRest(15);
        assertThat(mixed.count(ARRIVED)).isEqualTo(21);
    }

    @Test
    void aWalkerLeavesDearGroundForTheRoadBesideIt() {
        CheckedCrowd farm = new CheckedCrowd(CheckedCrowd.bake(new Blockout()
                .floor(0, 0, 9, 4, 0)
                .floor(0, 4, 9, 8, 0)
                .map("farm")
                .withSurfaces(new Surfaces(List.of("Mud"), new char[] {1, 1, 0, 0}))));
        Walker walker = farm.add(at(1, 3));
        walker.walkTo(at(8, 3), new WalkOptions(3, new Costs(Map.of("Mud", 10.0)), false, false));
        farm.runUntil(4, () -> {
            Vec3 feet = walker.position();
            assertThat(feet.z() > 3.9 || Math.abs(feet.x() - 4.5) > 3.2)
                    .as("at %s", feet)
                    .isTrue();
            return !walker.isBusy();
        });
        assertThat(farm.events(walker)).containsExactly(ARRIVED);
    }
}
