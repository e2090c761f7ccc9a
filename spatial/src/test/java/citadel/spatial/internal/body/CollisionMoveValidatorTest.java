package citadel.spatial.internal.body;

import static citadel.spatial.movement.MoveVerdict.ACCEPTED;
import static citadel.spatial.movement.MoveVerdict.INVALID;
import static citadel.spatial.movement.MoveVerdict.OBSTACLE;
import static citadel.spatial.movement.MoveVerdict.TOO_FAST;
import static citadel.spatial.movement.MoveVerdict.WALL;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Levels;
import citadel.spatial.Turned;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Obstacles;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.nav.Navigator;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test gives the feet, and runs for a client that reports those and for one that reports its centre. */
@ParameterizedClass
@ValueSource(doubles = {0, 0.9})
class CollisionMoveValidatorTest {
    private static final MoveLimits DEFAULTS = new MoveLimits(20, 0.3, 1.8, false, 2.6, 9.8, 0, false, 1);

    private final double reportedHeight;
    private final Obstacles obstacles = new Obstacles(UpAxis.Y);
    private CollisionMoveValidator check;
    private double now;

    CollisionMoveValidatorTest(double reportedHeight) {
        this.reportedHeight = reportedHeight;
    }

    private static Blockout floor() {
        return new Blockout().floor(-40, -40, 40, 40, 0);
    }

    /** A sheet with no thickness across X at 5. */
    private static Blockout wall(Blockout level, double z0, double z1, double bottom, double top) {
        return level.box(5, z0, 5, z1, bottom, top);
    }

    private void start(Blockout level, double x, double y, double z) {
        check = Validators.on(
                new LevelCollision(level.map("level")).with(obstacles), null, new Vec3(x, y + reportedHeight, z), now);
    }

    private MoveVerdict after(double seconds, double x, double y, double z) {
        now += seconds;
        return check.check(new Vec3(x, y + reportedHeight, z), now);
    }

    private void assertFollows(double seconds, double rate, DoubleFunction<Vec3> feetAt) {
        for (int i = 1; i <= seconds * rate; i++) {
            Vec3 feet = feetAt.apply(i / rate);
            assertThat(after(1 / rate, feet.x(), feet.y(), feet.z()))
                    .as("%s", feet)
                    .isEqualTo(ACCEPTED);
        }
    }

    /** The closest that paths on the town's navmesh were found to come, for a radius of 0.3. */
    @Test
    void theEndOfAWallMayBePassedAsCloselyAsACoarseNavmeshDoes() {
        start(floor().box(5, 0, 5.6, 20, 0, 3), 4, 0, -0.16);
        assertFollows(1, 20, seconds -> new Vec3(4 + 3.6 * seconds, 0, -0.16));
    }

    @Test
    void aWallOfAnyThinnessStopsOneMoveOrManyTinyOnes() {
        start(wall(floor(), -5, 5, 0, 2), 4, 0, 0);
        assertThat(after(0.1, 6, 0, 0)).isEqualTo(WALL);
        assertThat(after(0.1, 5, 0, 0)).isEqualTo(WALL);
        assertThat(after(30, 9, 0, 0)).isEqualTo(WALL);
        assertThat(check.position().x()).isEqualTo(4);
        for (double x = 4; x < 7; x += 0.001) {
            after(0.01, x, 0, 0);
        }
        assertThat(check.position().x()).isBetween(4.7, 4.9);
    }

    @Test
    void floorsAndCeilingsHold() {
        start(floor().floor(-40, -40, 40, 40, 3), 0, 0, 0);
        assertThat(after(0.5, 0, 3, 0)).isEqualTo(WALL);
        assertThat(after(0.5, 0, -2.5, 0)).isEqualTo(WALL);
        for (double way : new double[] {1, -1}) {
            for (double y = 0; y < 6; y += 0.01) {
                after(0.02, 0, way * y, 0);
                assertThat(check.position().y()).isBetween(-0.16, 2.71);
            }
        }
    }

    @Test
    void noOnePassesASlitButAThinPlayerPassesANarrowDoor() {
        start(wall(wall(floor(), -40, -0.15, 0, 4), 0.15, 40, 0, 4), 4, 0, 0);
        assertThat(after(0.2, 6, 0, 0)).isEqualTo(WALL);
        start(wall(wall(floor(), -40, 40, 0, 0.7), -40, 40, 1.15, 4), 4, 0, 0);
        assertThat(after(0.2, 6, 0, 0)).isEqualTo(WALL);
        start(wall(wall(floor(), -40, -0.21, 0, 4), 0.21, 40, 0, 4), 4, 0, 0);
        assertFollows(1, 20, t -> new Vec3(4 + 2 * t, 0, 0));
    }

    @Test
    void aCrouchedPlayerPassesUnderALowBeam() {
        start(floor().box(2, -40, 4, 40, 0.95, 3), 0, 0, 0);
        assertFollows(3, 20, t -> new Vec3(2 * t, -reportedHeight / 2, 0));
    }

    @Test
    void aClosedDoorRefusesButOneThatClosesOnThePlayerLetsItOut() {
        start(wall(wall(floor(), -40, -1, 0, 4), 1, 40, 0, 4), 5, 0, 0);
        obstacles.add(1, new Obstacle.Box(new Vec3(5, 2, 0), new Vec3(0.2, 4, 2), 0));
        assertFollows(0.5, 20, t -> new Vec3(5, 0, 0));
        assertFollows(1, 20, t -> new Vec3(5 - t, 0, 0));
        assertThat(after(0.2, 6, 0, 0)).isEqualTo(OBSTACLE);
        for (double x = 4; x < 7; x += 0.01) {
            after(0.01, x, 0, 0);
        }
        assertThat(check.position().x()).isLessThan(4.9);
        obstacles.remove(1);
        assertThat(after(0.2, 6, 0, 0)).isEqualTo(ACCEPTED);
    }

    @Test
    void theWallsOfAFlatMapHaveNoTopOrBottom() {
        LevelCollision flat = new LevelCollision(FlatLevel.of(List.of("..#..", "..#..", "..#..", "..#..", "..#..")));
        for (double height : new double[] {0, 12, 100, -100}) {
            check = Validators.on(flat, null, new Vec3(48, 0, 80), 0);
            assertThat(check.check(new Vec3(50, height, 80), 1)).isEqualTo(height < 0 ? WALL : ACCEPTED);
            assertThat(check.check(new Vec3(80, height, 80), 2)).isEqualTo(WALL);
            assertThat(check.check(new Vec3(112, height, 80), 3)).isEqualTo(WALL);
        }
    }

    private MoveVerdict onFlat(double x, double z) {
        return after(1, x, 0, z);
    }

    private void startOnFlat(GameMap map, double x, double z) {
        check = Validators.on(new LevelCollision(map), null, new Vec3(x, reportedHeight, z), now);
    }

    @Test
    void theEdgeOfAFlatMapIsAWall() {
        startOnFlat(FlatLevel.of(List.of("...", ".#.", "...")), 16, 16);
        assertThat(onFlat(16, -0.1)).isEqualTo(WALL);
        assertThat(onFlat(-300, 16)).isEqualTo(WALL);
        // A client may clamp its position to the map's size.
        for (double[] corner : new double[][] {{0, 0}, {96, 0}, {96, 96}, {0, 96}}) {
            assertThat(onFlat(corner[0], corner[1])).isEqualTo(ACCEPTED);
        }
        assertThat(onFlat(0, 96.1)).isEqualTo(WALL);
    }

    @Test
    void aHoleInTheGroundOfAFlatMapCannotBeCrossedEvenByALongMove() {
        Blockout islands = new Blockout().floor(0, 0, 300, 96, 0).floor(316, 0, 700, 96, 0);
        startOnFlat(FlatLevel.of(new Blockout(), 700, 96).withGround(islands.mesh()), 10, 48);
        check.setLimits(new MoveLimits(700, 8, 24, false, 80, 300, 0, false, 1));
        for (int x = 301; x < 700; x++) {
            assertThat(onFlat(x, 48)).as("to %d", x).isEqualTo(WALL);
        }
        assertThat(onFlat(299, 48)).isEqualTo(ACCEPTED);
    }

    @Test
    void noDetourLeadsRoundAWallThatReachesTheEdge() {
        Blockout fence = new Blockout().box(47, 0, 49, 96, 0, 32);
        startOnFlat(FlatLevel.of(fence, 96, 96), 40, 2);
        assertThat(onFlat(56, 2)).isEqualTo(WALL);

        // The ground has a tooth on each side of the fence's end, as a staggered map's has.
        Blockout toothed =
                new Blockout().floor(0, 0, 96, 96, 0).floor(0, -16, 44, 0, 0).floor(52, -16, 96, 0, 0);
        startOnFlat(FlatLevel.of(fence, 96, 96).withGround(toothed.mesh()), 40, -8);
        assertThat(onFlat(56, -8)).isEqualTo(WALL);
        assertThat(onFlat(40, 2)).isEqualTo(ACCEPTED);
        assertThat(onFlat(56, 2)).isEqualTo(WALL);
    }

    @Test
    void aPlayerWhoIsPlacedOffTheGroundOrInAnOuterWallCanWalkIn() {
        startOnFlat(FlatLevel.of(List.of("#..", "#..", "#..")), 64, -50);
        assertThat(onFlat(64, -20)).isEqualTo(ACCEPTED);
        assertThat(onFlat(64, 20)).isEqualTo(ACCEPTED);
        assertThat(onFlat(64, -20)).isEqualTo(WALL);

        check.place(new Vec3(4, reportedHeight, 48), now);
        assertThat(onFlat(-10, 48)).isEqualTo(WALL);
        assertThat(onFlat(48, 48)).isEqualTo(ACCEPTED);
    }

    @Test
    void aClientCannotChooseToStartOffTheGround() throws MapException {
        Level level = Levels.bake(FlatLevel.of(List.of("...", ".#.", "...")));
        check = Validators.on((LevelCollision) level.collision(), level.navigator(), Vec3.ZERO, now);
        assertThat(check.startFor(new Vec3(2, 0, 2))).isEqualTo(new Vec3(2, 0, 2));
        // The agent's radius is 8.
        assertThat(check.startFor(new Vec3(48, 0, -500)).distanceTo(new Vec3(48, 0, 8)))
                .isLessThan(0.1);
    }

    @Test
    void noTimingOfPacketsGetsFurtherThanTheLimitAndItsAllowance() {
        Random random = new Random(1);
        for (double period : new double[] {0, 0.0001, 0.016, 0.1, 1, 3}) {
            for (double stride : new double[] {0.01, 0.5, 4, 30}) {
                start(floor(), 0, 0, 0);
                double began = now;
                for (int i = 0; i < 3000; i++) {
                    after(
                            i % 50 == 0 ? 50 * period * random.nextDouble() : 0,
                            check.position().x() + stride,
                            0,
                            0);
                    assertThat(check.position().x()).isLessThanOrEqualTo(20.2 * (now - began) + 6.001);
                }
            }
        }
    }

    @Test
    void standingStillBanksNoTeleport() {
        start(floor(), 0, 0, 0);
        assertFollows(60, 20, t -> Vec3.ZERO);
        assertThat(after(0.05, 8, 0, 0)).isEqualTo(TOO_FAST);
        start(floor(), 0, 0, 0);
        assertThat(after(60, 25, 0, 0)).isEqualTo(TOO_FAST);
        start(floor(), 0, 0, 0);
        assertThat(after(0.05, 0, 30, 0)).isEqualTo(TOO_FAST);
        start(floor(), 0, 100, 0);
        assertThat(after(0.05, 0, 0, 0)).isEqualTo(TOO_FAST);
        assertThat(after(0.05, Double.NaN, 0, 0)).isEqualTo(INVALID);
    }

    @Test
    void fullSpeedPassesWithStallsAsLongAsTheLagAndTheBurstsAfterThem() {
        start(new Blockout().floor(-40, -40, 3000, 40, 0), 0, 0, 0);
        check.setLimits(DEFAULTS.withLag(2));
        for (int i = 1; i <= 2000; i++) {
            // Every five seconds, two seconds' reports are held up and then come 5 ms apart.
            int phase = i % 100;
            now = Math.max(i * 0.05, phase >= 50 ? (i - phase + 90) * 0.05 + (phase - 50) * 0.005 : 0);
            assertThat(after(0, i, 0, 0)).as("report %d", i).isEqualTo(ACCEPTED);
        }
        assertThat(after(2, 2040, 0, 0)).isEqualTo(ACCEPTED);
    }

    @Test
    void atFullSpeedADelayPassesIfItIsSmallOrShowsAsASilence() {
        for (double rate : new double[] {10, 60}) {
            // The delay, and the seconds over which it builds up.
            for (double[] link : new double[][] {{0.3, 0.01}, {0.3, 2}, {0.3, 20}, {1, 0.01}}) {
                for (double drain : new double[] {0, 0.75}) {
                    start(new Blockout().floor(-40, -40, 200, 40, 0), 0, 0, 0);
                    check.setLimits(DEFAULTS.withSpeed(5));
                    double began = now;
                    for (int i = 1; i <= 30 * rate; i++) {
                        double sent = i / rate;
                        double peakAt = Math.max(link[1], 1 / rate);
                        double delay = sent <= peakAt
                                ? link[0] * sent / peakAt
                                : drain == 0 ? 0 : Math.max(0, link[0] - drain * (sent - peakAt));
                        assertThat(after(Math.max(0, began + sent + delay - now), 5 * sent, 0, 0))
                                .as("%s Hz, %s s built up over %s s, report %d", rate, link[0], link[1], i)
                                .isEqualTo(ACCEPTED);
                    }
                }
            }
        }
    }

    private double burst() {
        double from = check.position().x();
        for (int i = 0; i < 1000; i++) {
            after(0, check.position().x() + 0.1, 0, 0);
        }
        return check.position().x() - from;
    }

    @Test
    void timeIsSavedOnlyWhileNoReportsArriveAndOnlyUpToTheLag() {
        start(floor(), -35, 0, 0);
        assertFollows(3, 20, t -> new Vec3(-35, 0, 0));
        assertThat(burst()).as("after standing").isBetween(5.9, 7.1);
        now += 3;
        assertThat(burst()).as("after a silence").isBetween(19.9, 22.1);
        now += 3;
        assertFollows(4, 20, t -> check.position().minus(new Vec3(0, reportedHeight, 0)));
        assertThat(burst()).as("long after a silence").isBetween(5.9, 7.1);
        check.setLimits(DEFAULTS.withLag(0.5));
        now += 3;
        assertThat(burst()).as("with a lower lag").isBetween(9.9, 12.1);
    }

    @Test
    void refusedReportsSaveNoTime() {
        start(floor(), 0, 0, 0);
        for (int i = 0; i < 60; i++) {
            after(0.05, 0, 0, 1000);
        }
        assertThat(burst()).isLessThan(7.1);
    }

    @Test
    void feetOnTheGroundUnderTheAxisPassKerbsBothWays() {
        for (double kerb : new double[] {0.1, 0.2, 0.3, 0.4}) {
            for (double speed : new double[] {0.3, 3}) {
                start(floor().box(0, -5, 1, 5, 0, kerb), -1, 0, 0);
                assertFollows(3 / speed, 30, t -> {
                    double x = speed * t - 1;
                    return new Vec3(x, x >= 0 && x <= 1 ? kerb : 0, 0);
                });
            }
        }
    }

    @Test
    void walkingDownIntoTheFloorEndsAboutAStepDeep() {
        start(floor(), 0, 0, 0);
        for (double x = 0; x < 5; x += 0.01) {
            after(0.02, x, -x, 0);
        }
        assertThat(check.position().y()).isGreaterThan(-0.51);
        assertThat(check.centre().y()).isPositive();
    }

    @Test
    void aLongFallPassesEvenWithALowLimit() {
        start(floor(), 0, 1000, 0);
        check.setLimits(DEFAULTS.withSpeed(2));
        assertFollows(10, 10, t -> new Vec3(2 * t, 1000 - 10 * t * t, 0));
        assertThat(after(0.1, 22, 0, 0)).isEqualTo(TOO_FAST);
    }

    @Test
    void stairsAndJumpsPassAtTenReportsASecond() {
        Blockout stairs = floor().box(6, -2, 9, 2, 0, 6);
        for (int i = 0; i < 20; i++) {
            stairs.box(0.3 * i, -2, 15 - 0.3 * i, 2, 0, 0.3 * (i + 1));
        }
        for (double speed : new double[] {1.7, 6.1, 19}) {
            start(stairs, -2, 0, 0);
            assertFollows(20 / speed, 10, t -> {
                double x = speed * t - 2;
                double fromEnd = Math.min(x, 15 - x) + 0.3;
                return new Vec3(x, Math.max(0, Math.min(6, 0.3 * Math.ceil(fromEnd / 0.3))), 0);
            });
        }
        for (double rate : new double[] {10, 2, 1}) {
            start(wall(floor(), -40, 40, 0, 1), 3, 0, 0);
            assertFollows(1, rate, t -> new Vec3(3 + 4 * t, 5 * t - 5 * t * t, 0));
            start(floor().box(5, -40, 9, 40, 0, 1.5), 4, 0, 0);
            assertFollows(1, rate, t -> new Vec3(4 + 1.5 * t, 6.5 * t - 5 * t * t, 0));
        }
    }

    @Test
    void aCornerPassesThoughASecondOfReportsIsLost() {
        start(floor().box(0, 0, 20, 20, 0, 5), 8, 0, -0.3);
        assertFollows(1, 20, t -> new Vec3(8 - 6 * t, 0, -0.3));
        assertThat(after(1, -0.3, 0, 3.4)).isEqualTo(ACCEPTED);
    }

    @Test
    void aPlayerWhoIsPlacedInAWallCanWalkOutButNotThrough() {
        start(floor().box(5, -40, 5.1, 40, 0, 4), 0, 0, 0);
        check.place(new Vec3(4.95, reportedHeight, 0), now);
        assertThat(after(0.1, 6, 0, 0)).isEqualTo(WALL);
        assertFollows(1, 60, t -> new Vec3(4.95 - t, 0, 0));
    }

    @Test
    void aClientThatIgnoresTheCorrectionIsAcceptedOnceItCouldHaveWalkedThere() throws MapException {
        Level level = Levels.bake(Levels.withCellsPerRadius(
                wall(floor(), -20, 20, 0, 3)
                        .box(20, -5, 20.1, 5, 0, 3)
                        .box(30, -5, 30.1, 5, 0, 3)
                        .box(20, -5, 30, -4.9, 0, 3)
                        .box(20, 4.9, 30, 5, 0, 3)
                        .map("level"),
                2));
        AtomicInteger searches = new AtomicInteger();
        Navigator counted = (Navigator) Proxy.newProxyInstance(
                Navigator.class.getClassLoader(), new Class<?>[] {Navigator.class}, (proxy, method, arguments) -> {
                    searches.addAndGet(method.getName().equals("findPath") ? 1 : 0);
                    return method.invoke(level.navigator(), arguments);
                });
        check = Validators.on((LevelCollision) level.collision(), counted, new Vec3(4, reportedHeight, 0), now);
        now = 100;
        assertThat(after(0.05, 6, 0, 0)).isEqualTo(WALL);
        for (Vec3 last = check.position(); !after(0.05, 6, 0, 0).isAccepted() && now < 110; last = check.position()) {
            assertThat(check.position().distanceTo(last)).isLessThan(now < 101.9 ? 1e-9 : 22.1);
        }
        // The way round is just over 40 m. The avatar sets off once the client could have walked it.
        assertThat(now - 100).isBetween(1.9, 4.4);
        assertThat(after(0.05, 6.5, 0, 0)).isEqualTo(ACCEPTED);

        searches.set(0);
        for (int i = 0; i < 10_000; i++) {
            assertThat(after(0.001, 25, 0, 0).isAccepted()).isFalse();
        }
        assertThat(searches.get()).isBetween(1, 48);
    }

    @Test
    void aPlayerWhoCanFlyFollowsATeleportInTheOpenAtTheSpeedLimit() {
        start(floor(), 0, 0, 0);
        check.setLimits(DEFAULTS.withFly(true));
        for (double last = 0;
                after(0.05, 100, 0, 0) == TOO_FAST && now < 20;
                last = check.position().x()) {
            assertThat(check.position().x() - last).isLessThan(now < 4.9 ? 1e-9 : 7.1);
        }
        assertThat(now).isBetween(9.0, 10.0);
    }

    @Test
    void limitsFollowTheMapsAxesAndUnits() throws MapException {
        LevelCollision collision =
                new LevelCollision(Turned.map(wall(floor(), -40, 40, 0, 3).map("level")));
        double z = 100 * reportedHeight;
        check = Validators.on(collision, null, new Vec3(300, 0, z), 0);
        assertThat(MoveLimits.defaultFor(collision))
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-9, Double.class)
                .isEqualTo(new MoveLimits(2000, 30, 180, false, 260, 980, 0, false, 1));
        assertThat(check.check(new Vec3(460, 100, z), 0.1)).isEqualTo(ACCEPTED);
        assertThat(check.check(new Vec3(560, 100, z), 0.2)).isEqualTo(WALL);
        assertThat(check.check(new Vec3(460, 2000, z), 0.3)).isEqualTo(TOO_FAST);
    }
}
