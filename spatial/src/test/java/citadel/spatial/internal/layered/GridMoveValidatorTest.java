package citadel.spatial.internal.layered;

import static citadel.spatial.movement.MoveVerdict.ACCEPTED;
import static citadel.spatial.movement.MoveVerdict.INVALID;
import static citadel.spatial.movement.MoveVerdict.OBSTACLE;
import static citadel.spatial.movement.MoveVerdict.TOO_FAST;
import static citadel.spatial.movement.MoveVerdict.WALL;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.LayeredLevel;
import citadel.map.Heading;
import citadel.map.Traits;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.layered.DrawnGrid.Place;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GridMoveValidatorTest {
    /** Five cells a second. */
    private static final MoveLimits ON_FOOT = new MoveLimits(80, 4, 16, false, 0, 1, 0, false, 1);

    private Overlay room;
    private MoveValidator check;
    private double now;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void anHonestWalkerAtTheLimitIsNeverRefusedAndItsHeightIsKnown(int reportsPerStep) {
        int steps = 0;
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            DrawnGrid grid = new DrawnGrid(random);
            Place here = grid.anyPlace(random);
            start(grid.room, here.point());
            for (int i = 0; i < 80 && !grid.steps(here).isEmpty(); i++, steps++) {
                Place next = pick(grid.steps(here), random);
                for (int part = 1; part <= reportsPerStep; part++) {
                    Vec3 point =
                            here.point().plus(next.point().minus(here.point()).times((double) part / reportsPerStep));
                    now += 0.2 * here.cellsTo(next) / reportsPerStep;
                    // Half of them always say 0, and the others anything at all.
                    Vec3 report = new Vec3(point.x(), seed % 2 * random.nextInt(16), point.z());
                    assertThat(check.check(report, now))
                            .as("seed %d, %s", seed, next)
                            .isEqualTo(ACCEPTED);
                }
                assertThat(check.position()).as("seed %d", seed).isEqualTo(next.point());
                here = next;
            }
        }
        assertThat(steps).isGreaterThan(3000);
    }

    @Test
    void aClientThatSendsSeveralStepsAtOnceRoundCornersIsNeverRefused() {
        int corners = 0;
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            DrawnGrid grid = new DrawnGrid(random);
            Place here = grid.anyPlace(random);
            start(grid.room, here.point());
            for (int i = 0; i < 30; i++) {
                Place from = here;
                for (int step = random.nextInt(5); step >= 0; step--) {
                    Place last = here;
                    List<Place> onward = grid.steps(here).stream()
                            .filter(next -> from.cellsTo(next) == from.cellsTo(last) + last.cellsTo(next))
                            .toList();
                    here = onward.isEmpty() ? here : pick(onward, random);
                }
                now += 0.2 * from.cellsTo(here);
                corners += from.x() != here.x() && from.y() != here.y() ? 1 : 0;
                assertThat(check.check(at(here.x(), here.y()), now))
                        .as("seed %d, %s to %s", seed, from, here)
                        .isEqualTo(ACCEPTED);
            }
        }
        assertThat(corners).isGreaterThan(1000);
    }

    @Test
    void aMoveIsAcceptedJustWhenStepsLeadStraightThereWhateverHeightItClaims() {
        int[] counts = new int[2];
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            DrawnGrid grid = new DrawnGrid(random);
            for (int i = 0; i < 100; i++) {
                Place from = grid.anyPlace(random);
                from = grid.steps(from).isEmpty() ? from : pick(grid.steps(from), random);
                Place claim = new Place(
                        from.x() + random.nextInt(-2, 3), from.y() + random.nextInt(-2, 3), random.nextInt(6));
                if (grid.isLedge(claim.x(), claim.y())) {
                    continue;
                }
                List<Vec3> lawful = grid.within(from, from.cellsTo(claim)).stream()
                        .filter(place -> place.cellsTo(claim) == 0)
                        .map(Place::point)
                        .toList();
                start(grid.room, from.point());

                MoveVerdict verdict = check.check(claim.point(), after(2));

                assertThat(verdict.isAccepted())
                        .as("seed %d, %s to %s", seed, from, claim)
                        .isEqualTo(!lawful.isEmpty());
                assertThat(check.position()).isIn(lawful.isEmpty() ? List.of(from.point()) : lawful);
                counts[lawful.isEmpty() ? 0 : 1]++;
            }
        }
        assertThat(Math.min(counts[0], counts[1])).isGreaterThan(2000);
    }

    @Test
    void aBridgeCannotBeLeftSidewaysThoughStairsAreNear() {
        start(new LayeredLevel("033", "4f4", "333"), 0, 1);
        assertThat(go(1, 1)).isEqualTo(ACCEPTED);
        assertThat(check.check(new Vec3(24, 3, 25), after(1))).isEqualTo(ACCEPTED);
        assertThat(check.position()).isEqualTo(new Vec3(24, 4, 25));
        assertThat(go(1, 0)).isEqualTo(WALL);
    }

    @Test
    void aJumpCanOnlyBeFinishedAndALedgeCannotBeClimbed() {
        start(new LayeredLevel("333", "vv3", "333"), 0, 0);
        assertThat(List.of(go(0, 1), go(0, 0), go(0, 1), go(1, 1), go(0, 2), go(0, 1), go(0, 2), go(0, 0)))
                .containsExactly(ACCEPTED, WALL, ACCEPTED, WALL, ACCEPTED, WALL, ACCEPTED, WALL);
    }

    @Test
    void twoBlockedCellsThatTouchLeaveNoGap() {
        start(new LayeredLevel("3#", "#3"), 0, 0);
        assertThat(check.check(new Vec3(15.9, 0, 15.9), after(1))).isEqualTo(ACCEPTED);
        assertThat(check.check(new Vec3(16.1, 0, 16.1), after(1))).isEqualTo(WALL);
    }

    @Test
    void aWalledEdgeIsRoundedOnlyByReportingTheTurn() {
        start(new LayeredLevel("33333", "33333").traits(3, 0, Traits.wall(Heading.EAST)), 0, 0);
        assertThat(List.of(go(3, 0), go(4, 0))).as("after a long stride").containsExactly(ACCEPTED, WALL);
        assertThat(check.check(new Vec3(63, 0, 15), after(0.2))).isEqualTo(ACCEPTED);
        assertThat(check.check(new Vec3(65, 0, 15), after(0.2))).isEqualTo(WALL);
        assertThat(List.of(go(3, 1), go(4, 0))).containsOnly(ACCEPTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3#3", "344", "3~3"})
    void noWaitingOrRepeatingPassesWhatHasAWayRoundAndThePlayerCanGoOn(String row) {
        start(new LayeredLevel(row, "300"), 0, 0);
        for (int i = 0; i < 200; i++) {
            assertThat(check.check(at(2, 0), after(i % 50 == 0 ? 60 : 0.05))).isEqualTo(WALL);
        }
        assertThat(check.position()).isEqualTo(new Vec3(8, 3, 8));
        assertThat(List.of(go(0, 1), go(2, 0))).containsOnly(ACCEPTED);
    }

    @Test
    void waterNeedsLeaveToSurf() {
        start(new LayeredLevel("3~~3"), 0, 0);
        assertThat(go(1, 0)).isEqualTo(WALL);
        check.setLimits(ON_FOOT.withSurf(true));
        assertThat(go(2, 0)).isEqualTo(ACCEPTED);
        assertThat(check.position().y()).isEqualTo(1);
        assertThat(go(3, 0)).isEqualTo(ACCEPTED);
        assertThat(check.position().y()).isEqualTo(3);
    }

    @Test
    void anObstacleIsNamedAndCountsOnlyWhileItIsThere() {
        start(new LayeredLevel("333"), 0, 0);
        long door = room.addObstacle(new Obstacle.Box(at(1, 0), new Vec3(16, 16, 16), 0));
        assertThat(List.of(go(1, 0), go(2, 0))).containsOnly(OBSTACLE);
        room.removeObstacle(door);
        assertThat(go(2, 0)).isEqualTo(ACCEPTED);
    }

    @Test
    void sendingFasterGainsNothingAndWildNumbersAreRefused() {
        start(new LayeredLevel("3".repeat(100)), 0, 0);
        for (int i = 0; i < 1000; i++) {
            check.check(check.position().plus(new Vec3(4, 0, 0)), after(0.002));
        }
        assertThat(check.position().x() - 8).as("in 2 s").isBetween(160.0, 186.0);
        assertThat(go(99, 0)).isEqualTo(TOO_FAST);
        assertThat(check.check(new Vec3(Double.NaN, 0, 0), now)).isEqualTo(INVALID);
        check.setLimits(ON_FOOT.withSpeed(Double.POSITIVE_INFINITY));
        assertThat(check.check(new Vec3(-1e30, 0, 1e30), now)).isEqualTo(WALL);
        assertThat(go(99, 0)).isEqualTo(ACCEPTED);
    }

    private double burst() {
        double from = check.position().x();
        for (int i = 0; i < 1000; i++) {
            check.check(check.position().plus(new Vec3(1, 0, 0)), now);
        }
        return (check.position().x() - from) / ON_FOOT.speed();
    }

    @Test
    void timeIsSavedOnlyInASilenceAndAnImpulseAddsSpeed() {
        start(new LayeredLevel("3".repeat(100)), 0, 0);
        for (int i = 0; i < 60; i++) {
            check.check(check.position(), after(0.05));
        }
        assertThat(burst()).isBetween(0.28, 0.36);
        after(3);
        assertThat(burst()).isBetween(0.98, 1.11);
        check.impulse(new Vec3(160, 0, 0), now);
        after(0.5);
        assertThat(burst()).isBetween(1.2, 1.56);
    }

    @Test
    void aSolidActorBlocksOnlyItsOwnLevel() {
        start(new LayeredLevel("33333"), 0, 0);
        room.putSolidActor(7, new Vec3(40, 15 + 8, 8), 6, 16);
        assertThat(List.of(go(2, 0), go(0, 0))).containsOnly(ACCEPTED);
        room.putSolidActor(8, new Vec3(40, 3 + 8, 8), 6, 16);
        assertThat(List.of(go(2, 0), go(1, 0), go(3, 0)))
                .containsExactly(MoveVerdict.ACTOR, ACCEPTED, MoveVerdict.ACTOR);
    }

    @Test
    void anObstacleThatMovesOnToThePlayerPushesItAndTheClientIsToldOnce() {
        start(new LayeredLevel("3333"), 1, 0);
        long block = room.addObstacle(new Obstacle.Box(at(0, 0), new Vec3(15, 16, 15), 0));
        room.moveObstacle(block, at(1, 0), 0, 0.5);
        while (now < 0.6) {
            if (room.advanceTo(after(0.02))) {
                check.followObstacles();
            }
        }
        assertThat(check.position()).isEqualTo(new Vec3(40, 3, 8));
        assertThat(List.of(check.advance(now), check.advance(now))).containsExactly(true, false);
    }

    private void start(LayeredLevel level, int x, int y) {
        start(new Overlay(Level.withoutNavigation(level.map("test"))), at(x, y));
    }

    private void start(Overlay newRoom, Vec3 point) {
        room = newRoom;
        now = 0;
        check = room.rules().newMoveValidator(ON_FOOT, point, now);
    }

    private double after(double seconds) {
        now += seconds;
        return now;
    }

    private MoveVerdict go(int x, int y) {
        return check.check(at(x, y), after(0.6));
    }

    private static Vec3 at(int x, int y) {
        return new Place(x, y, 0).point();
    }

    private static Place pick(List<Place> places, Random random) {
        return places.get(random.nextInt(places.size()));
    }
}
