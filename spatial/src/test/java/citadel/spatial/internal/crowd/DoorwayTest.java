package citadel.spatial.internal.crowd;

import static citadel.spatial.internal.crowd.CheckedCrowd.at;
import static citadel.spatial.movement.CrowdEvent.ARRIVED;
import static citadel.spatial.movement.CrowdEvent.STUCK;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.WalkOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Walkers 0.6 wide in places where two cannot pass. {@link CheckedCrowd} checks each step for overlaps. */
class DoorwayTest {
    private static final Level DOOR = CheckedCrowd.bake(CheckedCrowd.twoRooms(1, 0.2));
    private static final WalkOptions WALK = WalkOptions.at(3);

    @ParameterizedTest(name = "{0} wide, {1} long, at {2} a second")
    @CsvSource({
        "1, 0.2, 3, 60",
        "1.2, 0.2, 3, 60",
        "0.8, 0.2, 3, 60",
        "1.1, 0.2, 1.4, 120",
        "1, 0.2, 20, 60",
        "1, 8, 3, 120"
    })
    void aHundredPassBothWays(double width, double length, double speed, double seconds) {
        Level level = CheckedCrowd.bake(CheckedCrowd.twoRooms(width, length));
        for (int seed = 0; seed < 3; seed++) {
            CheckedCrowd yard = new CheckedCrowd(level);
            allArrive(yard, Rush.start(yard, 100, Vec3.ZERO, length / 2 + 2, speed, seed), seconds);
        }
    }

    @Test
    void aHundredPassBothWaysThroughOneTileOfA2dMap() {
        List<String> rows = new ArrayList<>(Collections.nCopies(15, ".".repeat(12) + "#" + ".".repeat(12)));
        rows.set(7, ".".repeat(25));
        Level level = CheckedCrowd.bake(FlatLevel.of(rows));
        for (int seed = 0; seed < 3; seed++) {
            CheckedCrowd yard = new CheckedCrowd(level);
            allArrive(yard, Rush.start(yard, 100, at(400, 240), 80, 300, seed), 60);
        }
    }

    @Test
    void aHundredPassBothWaysRoundTwoBends() {
        Level level = CheckedCrowd.bake(new Blockout()
                .floor(-15, -8, 15, 8, 0)
                .box(-2, -8, 0.5, -3, 0, 3)
                .box(-2, -2, -0.5, 8, 0, 3)
                .box(-0.5, 3, 2, 8, 0, 3)
                .box(0.5, -8, 2, 2, 0, 3));
        for (int seed = 0; seed < 3; seed++) {
            CheckedCrowd yard = new CheckedCrowd(level);
            allArrive(yard, Rush.start(yard, 100, Vec3.ZERO, 4, 3, seed), 120);
        }
    }

    @Test
    void aHundredPassBothWaysBetweenTwoObstacles() {
        CheckedCrowd yard = new CheckedCrowd(CheckedCrowd.bake(CheckedCrowd.twoRooms(6, 0.2)));
        for (int z : new int[] {-2, 2}) {
            yard.overlay.addObstacle(new Obstacle.Box(new Vec3(0, 1, z), new Vec3(0.3, 2, 3), 0));
        }
        allArrive(yard, Rush.start(yard, 100, Vec3.ZERO, 2, 3, 0), 180);
    }

    private static void allArrive(CheckedCrowd yard, List<Vec3> goals, double seconds) {
        for (int i = 0; i < goals.size(); i++) {
            yard.expectArrivalAt(yard.walkers.get(i), goals.get(i));
        }
        yard.runUntilAllRest(seconds);
        assertThat(yard.count(ARRIVED)).isEqualTo(goals.size());
    }

    @Test
    void theSameOrdersGiveTheSameRun() {
        CheckedCrowd first = new CheckedCrowd(DOOR);
        CheckedCrowd second = new CheckedCrowd(CheckedCrowd.bake(CheckedCrowd.twoRooms(1, 0.2)));
        Rush.start(first, 100, Vec3.ZERO, 2, 3, 7);
        Rush.start(second, 100, Vec3.ZERO, 2, 3, 7);
        first.run(15);
        // The second is advanced in thirds of a step, as a world at 60 Hz does it.
        for (int i = 0; i < 15 * 60; i++) {
            second.crowd.advance(1.0 / 60, walker -> {});
        }
        assertThat(second.positions()).isEqualTo(first.positions());
    }

    @Test
    void idleWalkersInADoorwayMakeWay() {
        CheckedCrowd yard = new CheckedCrowd(DOOR);
        for (double x : new double[] {-0.65, 0, 0.65}) {
            yard.add(at(x, 0));
        }
        Walker walker = yard.add(at(-5, 0));
        walker.walkTo(at(5, 0), WALK);
        yard.runUntilAllRest(7);
        assertThat(yard.events(walker)).containsExactly(ARRIVED);
        assertThat(yard.count(ARRIVED)).isOne();
    }

    @Test
    void oneWhoIsPushedIntoADeadEndPushesBack() {
        Blockout deadEnd = CheckedCrowd.twoRooms(1, 8).box(3.5, -1, 4, 1, 0, 3);
        CheckedCrowd yard = new CheckedCrowd(CheckedCrowd.bake(deadEnd));
        yard.add(at(-3, 0)).walkTo(at(3, 0), WALK);
        yard.add(at(0, 0)).walkTo(at(-8, 2), WALK);
        yard.runUntilAllRest(30);
        assertThat(yard.count(ARRIVED)).isEqualTo(2);
    }

    @Test
    void aGoalAtTheBackOfAFullDeadEndIsReachedAsNearlyAsItCanBe() {
        CheckedCrowd yard =
                new CheckedCrowd(CheckedCrowd.bake(CheckedCrowd.twoRooms(0.8, 8).box(3.5, -1, 4, 1, 0, 3)));
        yard.add(at(3, 0));
        Walker walker = yard.add(at(-3, 0));
        walker.walkTo(at(3.1, 0), WALK);
        yard.runUntilAllRest(10);
        assertThat(yard.events(walker)).containsExactly(ARRIVED);
        assertThat(walker.position().x()).isBetween(2.2, 2.7);
    }

    @Test
    void aStreamDoesNotKeepTheDoorForEver() {
        CheckedCrowd yard = new CheckedCrowd(DOOR);
        Walker lone = yard.add(at(3, 0));
        List<Walker> stream = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            stream.add(yard.add(at(-14 + i % 8, -2 + i / 8)));
        }
        yard.checked = false;
        for (int step = 0; step < 45 / Steering.STEP; step++) {
            for (Walker walker : stream) {
                if (walker.position().x() > 5) {
                    walker.teleport(at(-6, walker.id % 7 - 3.0));
                }
                walker.walkTo(at(14, 0), WALK);
            }
            if (step == 200) {
                lone.walkTo(at(-14, 7), WALK);
            }
            yard.step();
        }
        assertThat(yard.events(lone)).containsExactly(ARRIVED);
    }

    @Test
    void aPlayerInTheDoorwayLeavesAQueueStuckUntilItMoves() {
        CheckedCrowd yard = new CheckedCrowd(DOOR);
        PassiveMember player = yard.crowd.addPassive(99, at(0, 0), 0.3, 1.8);
        for (int i = 0; i < 5; i++) {
            yard.add(at(-3, i - 2)).walkTo(at(5, i - 2), WALK);
        }
        yard.run(20);
        assertThat(yard.positions()).allMatch(feet -> feet.x() < 0);
        assertThat(yard.walkers).allMatch(walker -> yard.events(walker).equals(List.of(STUCK)));

        player.moveTo(at(10, 7));
        yard.runUntilAllRest(10);
        assertThat(yard.count(ARRIVED)).isEqualTo(5);
    }
}
