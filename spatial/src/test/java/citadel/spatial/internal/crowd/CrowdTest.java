package citadel.spatial.internal.crowd;

import static citadel.spatial.internal.crowd.CheckedCrowd.at;
import static citadel.spatial.movement.CrowdEvent.ARRIVED;
import static citadel.spatial.movement.CrowdEvent.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Integration;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Levels;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.nav.Costs;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrowdTest {
    /** A U that opens toward -X, and an island beyond x = 20. */
    private static final Level FIELD = CheckedCrowd.bake(new Blockout()
            .floor(-15, -15, 15, 15, 0)
            .floor(20, -5, 30, 5, 0)
            .box(8, 6, 8.3, 12, 0, 3)
            .box(4, 6, 8, 6.3, 0, 3)
            .box(4, 11.7, 8, 12, 0, 3));

    private static final WalkOptions WALK = WalkOptions.at(3);

    private final CheckedCrowd yard = new CheckedCrowd(FIELD);

    @Test
    void p10AGoalGivenEveryStepChangesNothing() {
        CheckedCrowd once = new CheckedCrowd(FIELD);
        once.add(at(7, 9)).walkTo(at(10, 9), WALK);
        Walker walker = yard.add(at(7, 9));
        for (int i = 0; i < 200; i++) {
            walker.walkTo(at(10, 9), WALK);
            yard.step();
            once.step();
            assertThat(yard.positions()).isEqualTo(once.positions());
        }
        assertThat(yard.events(walker)).containsExactly(ARRIVED);
        assertThat(walker.position().distanceTo(at(10, 9))).isLessThan(0.01);

        yard.run(2);
        walker.walkTo(at(10, 9), WALK);
        yard.step();
        assertThat(yard.events(walker)).as("after a pause it is a new order").containsExactly(ARRIVED, ARRIVED);
    }

    @Test
    void p11StopHalts() {
        Walker walker = yard.add(at(-10, 0));
        walker.walkTo(at(10, 0), WALK);
        yard.run(1);
        assertThat(walker.velocity().distanceTo(at(3, 0))).isLessThan(1e-6);
        Vec3 stopped = walker.position();
        walker.stop();
        yard.run(1);
        assertThat(walker.position()).isEqualTo(stopped);
        assertThat(walker.velocity()).isEqualTo(Vec3.ZERO);
        assertThat(yard.events(walker)).isEmpty();
        assertThat(yard.crowd.awake).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {25, 17.5})
    void p11AnUnreachableGoalIsReportedOnce(double x) {
        Walker walker = yard.add(at(0, 0));
        Walker keen = yard.add(at(0, -2));
        for (int i = 0; i < 200; i++) {
            walker.walkTo(at(x, 0), WALK);
            keen.walkTo(at(x, -2), new WalkOptions(3, Costs.OF_THE_MAP, true, false));
            yard.step();
        }
        assertThat(yard.events(walker)).containsExactly(UNREACHABLE);
        assertThat(walker.position().length()).isLessThan(1e-6);
        assertThat(yard.events(keen)).containsExactly(UNREACHABLE);
        assertThat(keen.position().distanceTo(at(14.7, -2))).isLessThan(0.2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void p12TwentySentToOnePointSettleRoundIt(int seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 20; i++) {
            double angle = i * Math.PI / 10;
            Vec3 start = seed % 2 == 0 ? at(Math.cos(angle), Math.sin(angle)).times(5) : at(-12 + i % 5, -2 + i / 5);
            yard.add(start.plus(at(random.nextDouble(0.3), random.nextDouble(0.3))))
                    .walkTo(at(0, 0), WALK);
        }
        yard.runUntilAllRest(10);
        yard.run(0.5);
        List<Vec3> settled = yard.positions();
        yard.run(2);
        assertThat(yard.positions()).isEqualTo(settled).allMatch(feet -> feet.length() < 2.5);
        assertThat(yard.walkers).allMatch(walker -> yard.events(walker).equals(List.of(ARRIVED)));
        assertThat(yard.crowd.awake).isEmpty();
    }

    @Test
    void walkersPutOnOneSpotPart() {
        yard.checked = false;
        for (int i = 0; i < 50; i++) {
            yard.add(at(-5, -5)).walkTo(at(5, -5), WALK);
        }
        yard.run(3);
        yard.checked = true;
        yard.runUntilAllRest(15);
        assertThat(yard.count(ARRIVED)).isEqualTo(50);
    }

    @Test
    void twoWhoMeetHeadOnHardlySlow() {
        yard.add(at(-6, 0)).walkTo(at(6, 0), WALK);
        yard.add(at(6, 0)).walkTo(at(-6, 0), WALK);
        yard.runUntilAllRest(12 / 3.0 + 0.4);
        assertThat(yard.count(ARRIVED)).isEqualTo(2);
    }

    @Test
    void aWalkerGoesRoundPlayersInARowAndAtACorner() {
        List<Vec3> players = List.of(at(0, 4.3), at(0, 5), at(0, 5.7), at(0.7, 5), at(8.7, 5.4));
        players.forEach(feet -> yard.crowd.addPassive(99, feet, 0.3, 1.8));
        Walker walker = yard.add(at(-5, 5));
        walker.walkTo(at(9, 9), WALK);
        yard.runUntil(10, () -> {
            assertThat(players).allMatch(feet -> feet.distanceTo(walker.position()) > 0.599);
            return !walker.isBusy();
        });
        assertThat(yard.events(walker)).containsExactly(ARRIVED);
    }

    @Test
    void aGoalThatAPlayerStandsOnIsReachedBesideIt() {
        yard.crowd.addPassive(99, at(3, 0), 0.3, 1.8);
        Walker walker = yard.add(at(0, 0));
        walker.walkTo(at(3, 0), WALK);
        yard.runUntilAllRest(2);
        assertThat(yard.events(walker)).containsExactly(ARRIVED);
        assertThat(walker.position().x()).isBetween(2.2, 2.401);
    }

    @Test
    void aFollowerKeepsItsDistanceAndPace() {
        PassiveMember player = yard.crowd.addPassive(99, at(-8, 0), 0.3, 1.8);
        Walker walker = yard.add(at(-14, 0));
        for (int step = 1; step <= 200; step++) {
            walker.follow(player, 2, WALK);
            player.moveTo(at(-8 + step * Steering.STEP, 0));
            yard.step();
            if (step > 100) {
                assertThat(walker.velocity().x()).isCloseTo(1, within(0.01));
            }
        }
        yard.run(1);
        assertThat(walker.position().x()).isCloseTo(0, within(0.01));
        assertThat(yard.events(walker)).containsExactly(ARRIVED);

        player.moveTo(at(25, 0));
        yard.run(5);
        player.moveTo(at(6, 9));
        yard.run(6);
        assertThat(walker.position().distanceTo(at(6, 9))).isCloseTo(2, within(0.01));
        yard.crowd.remove(player);
        yard.run(1);
        assertThat(yard.events(walker)).containsExactly(ARRIVED, UNREACHABLE, ARRIVED, UNREACHABLE);
        assertThat(walker.isBusy()).isFalse();
    }

    @Test
    void twentyFollowersLetTheirLeaderThroughAndSettle() {
        Walker leader = yard.add(at(0, -8));
        for (int i = 0; i < 20; i++) {
            yard.add(at(-12 + i % 5, -10 + i / 5)).follow(leader, 1, WALK);
        }
        yard.run(8);
        leader.walkTo(at(-10, -8), WalkOptions.at(2));
        yard.run(20);
        assertThat(yard.events(leader)).containsExactly(ARRIVED);
        List<Vec3> settled = yard.positions();
        yard.run(1);
        assertThat(yard.positions()).isEqualTo(settled).allMatch(feet -> feet.distanceTo(at(-10, -8)) < 4);
    }

    @Test
    void thoseOnAnotherStoreyAreNotInTheWay() {
        CheckedCrowd house = new CheckedCrowd(
                CheckedCrowd.bake(new Blockout().floor(-6, -3, 6, 3, 0).floor(-6, -3, 6, 3, 2.2)));
        house.crowd.addPassive(99, new Vec3(-2, 2.2, 0), 0.3, 1.8);
        house.add(new Vec3(0, 2.2, 0));
        Walker below = house.add(at(-5, 0));
        below.walkTo(at(5, 0), WALK);
        house.runUntil(4, () -> {
            assertThat(below.position().z()).isCloseTo(0, within(1e-6));
            return !below.isBusy();
        });
        assertThat(house.positions().get(0).distanceTo(new Vec3(0, 2.2, 0))).isLessThan(1e-4);
    }

    @Test
    void feetStayOnTheTreadsOfAStair() {
        Blockout stairs = new Blockout().floor(-4, -2, 0, 2, 0);
        for (int i = 0; i < 10; i++) {
            stairs.box(0.4 * i, -2, 8, 2, 0.2 * i, 0.2 * (i + 1));
        }
        CheckedCrowd house = new CheckedCrowd(CheckedCrowd.bake(stairs));
        Walker walker = house.add(at(-3.03, 0));
        walker.walkTo(new Vec3(7, 2, 0), WALK);
        house.runUntil(5, () -> {
            double tread = Math.max(0, Math.min(10, Math.floor(walker.position().x() / 0.4) + 1));
            assertThat(walker.position().y()).isCloseTo(0.2 * tread, within(1e-4));
            return !walker.isBusy();
        });
        assertThat(walker.position().y()).isCloseTo(2, within(1e-4));
    }

    @Test
    void aVeryFastWalkerKeepsItsSpeedAndCutsNoCornerOfAMaze() {
        CheckedCrowd maze = new CheckedCrowd(CheckedCrowd.bake(FlatLevel.of(FlatLevel.maze(8, 1))));
        maze.checked = false;
        Vec3 goal = at(496, 496);
        Walker walker = maze.add(at(48, 48));
        walker.walkTo(goal, WalkOptions.at(2000));
        double length = Levels.length(Levels.route(navigator(maze), at(48, 48), goal));
        double seconds = 0;
        for (; walker.isBusy() && seconds < 10; seconds += 0.001) {
            maze.crowd.advance(0.001, moved -> {});
            assertThat(maze.overlay.collision().sphereOverlap(walker.position(), 7))
                    .isFalse();
        }
        assertThat(seconds).isBetween(length / 2000, 1.2 * length / 2000 + 0.3);
        assertThat(walker.position().distanceTo(goal)).isLessThan(0.1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {3, 20})
    void everyoneCrossesATown(double speed) {
        everyoneCrosses(new CheckedCrowd(CheckedCrowd.bake(Levels.smallTown())), speed);
    }

    private static void everyoneCrosses(CheckedCrowd town, double speed) {
        Random random = new Random(1);
        while (town.walkers.size() < 150) {
            Vec3 start = Objects.requireNonNull(navigator(town).randomPoint(random));
            Vec3 goal = Objects.requireNonNull(navigator(town).randomPoint(random));
            if (town.positions().stream().allMatch(feet -> feet.distanceTo(start) > 1)
                    && navigator(town).isReachable(start, goal)) {
                town.add(start).walkTo(goal, WalkOptions.at(speed));
            }
        }
        town.runUntilAllRest(300 / speed);
        assertThat(town.walkers).allMatch(walker -> town.events(walker).equals(List.of(ARRIVED)));
    }

    @Integration
    @ParameterizedTest
    @ValueSource(strings = {"dungeon", "nav_test"})
    void everyoneCrossesRecastsDemoLevels(String name) throws MapException {
        everyoneCrosses(new CheckedCrowd(CheckedCrowd.bake(Levels.recastDemo(name))), 4);
    }

    @Test
    void aThousandOrdersArePlannedOverSeveralSteps() {
        yard.checked = false;
        for (int i = 0; i < 1000; i++) {
            int row = i / 32;
            yard.add(at(-14 + i % 32 * 0.85, -14 + row * 0.62)).walkTo(at(7, 9), WALK);
        }
        yard.step();
        assertThat(yard.walkers.stream().filter(Walker::isUnderWay).count()).isBetween(50L, 300L);
        yard.run(0.5);
        assertThat(yard.walkers).noneMatch(walker -> walker.awaitsRoute);
    }

    private static MeshNavigator navigator(CheckedCrowd yard) {
        return Levels.navmesh(yard.overlay, "default");
    }
}
