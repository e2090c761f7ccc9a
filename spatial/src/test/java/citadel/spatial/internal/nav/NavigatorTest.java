package citadel.spatial.internal.nav;

import static citadel.spatial.Levels.bake;
import static citadel.spatial.Levels.route;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult.Failure;
import citadel.spatial.nav.PathResult.Route;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class NavigatorTest {
    private static final Vec3 WEST = new Vec3(2, 0, 5);

    private final Random random = new Random(1);

    private static Navigator navigator(Blockout level) throws MapException {
        return bake(level.map("test")).navigator();
    }

    private static Blockout hall() {
        return new Blockout().floor(0, 0, 20, 10, 0);
    }

    @Test
    void saysWhichEndIsOffTheMesh() throws MapException {
        Navigator navigator = navigator(hall());
        assertThat(navigator.findPath(new Vec3(-5, 0, 5), WEST, true)).isEqualTo(Failure.START_OFF_MESH);
        assertThat(navigator.findPath(WEST, new Vec3(25, 0, 5), false)).isEqualTo(Failure.GOAL_OFF_MESH);
        assertThat(navigator.findPath(WEST, new Vec3(5, 10, 5), false)).isEqualTo(Failure.GOAL_OFF_MESH);
        assertThat(navigator.findPath(WEST, new Vec3(1e300, 0, 5), false)).isEqualTo(Failure.GOAL_OFF_MESH);
        Route partial = (Route) navigator.findPath(WEST, new Vec3(25, 0, 5), true);
        assertThat(partial.shortfall()).isEqualTo(Failure.GOAL_OFF_MESH);
        assertThat(partial.points().get(0).x()).isBetween(19.4, 19.8);
    }

    @Test
    void aPathToWhereOneStandsIsTheGoalAlone() throws MapException {
        assertThat(route(navigator(hall()), WEST, WEST)).containsExactly(WEST, WEST);
    }

    @Test
    void eyeHeightBelongsToTheFloorBelowThoughTheOneAboveIsNearer() throws MapException {
        Navigator navigator = navigator(hall().floor(0, 0, 20, 10, 2.6));
        assertThat(navigator.isReachable(new Vec3(9, 1.7, 5), WEST)).isTrue();
    }

    @Test
    void aPointTouchingAThinWallStaysOnItsOwnSide() throws MapException {
        Navigator navigator = navigator(hall().box(10, 0, 10.01, 10, 0, 3));
        assertThat(navigator.isReachable(WEST, new Vec3(9.99, 0, 5))).isTrue();
        assertThat(navigator.findPath(WEST, new Vec3(10.02, 0, 5), false)).isEqualTo(Failure.UNREACHABLE);
    }

    @Test
    void aPointAtEyeHeightStaysOnItsOwnSideOfAFence() throws MapException {
        for (double x = 10; x < 10.1; x += 0.021) {
            Navigator navigator = navigator(hall().box(x, 0, x + 0.01, 10, 0, 1));
            assertThat(navigator.isReachable(WEST, new Vec3(x - 0.01, 1.7, 5))).isTrue();
            assertThat(navigator.isReachable(WEST, new Vec3(x + 0.02, 1.7, 5))).isFalse();
        }
    }

    @Test
    void aPointBesideAPlatformStaysOnTheFloorUnderIt() throws MapException {
        Navigator navigator = navigator(hall().box(5, 0, 20, 10, 0, 1.2));
        for (Vec3 point :
                List.of(new Vec3(4.6, 1.7, 7), new Vec3(4.99, 1.7, 7), new Vec3(4.99, 0.9, 7), new Vec3(4.95, 0, 7))) {
            assertThat(navigator.isReachable(WEST, point)).isTrue();
        }
        assertThat(navigator.isReachable(new Vec3(15, 1.2, 5), new Vec3(5.05, 1.2, 7)))
                .isTrue();
    }

    @Test
    void aPointIsNotMovedThroughAFloor() throws MapException {
        Navigator navigator = navigator(
                new Blockout().box(0, 0, 20, 10, -2, 0).box(8, 3, 12, 7, 0, 1).floor(14, 0, 20, 10, 1.5));
        assertThat(navigator.findPath(new Vec3(10, 0, 5), WEST, false)).isEqualTo(Failure.START_OFF_MESH);
        assertThat(navigator.findPath(new Vec3(17, 0, 5), WEST, false)).isEqualTo(Failure.START_OFF_MESH);
    }

    @Test
    void aPointUnderTheWorldIsLiftedOntoIt() throws MapException {
        assertThat(navigator(hall()).isReachable(new Vec3(9, -1.5, 5), WEST)).isTrue();
    }

    @Test
    void aDoorwayIsOpenAtAnyAngle() throws MapException {
        for (int degrees = 0; degrees < 90; degrees += 11) {
            double cos = Math.cos(Math.toRadians(degrees));
            double sin = Math.sin(Math.toRadians(degrees));
            Blockout level = new Blockout().floor(-4, -4, 4, 4, 0);
            for (double from : new double[] {-6.4, 0.4}) {
                double[] wall = {from, 0, from + 6, 0, from + 6, 0.1, from, 0.1};
                for (int i = 0; i < wall.length; i += 2) {
                    double along = wall[i];
                    wall[i] = along * cos - wall[i + 1] * sin;
                    wall[i + 1] = along * sin + wall[i + 1] * cos;
                }
                level.prism(wall, 0, 3);
            }
            assertThat(navigator(level).isReachable(new Vec3(-2 * sin, 0, 2 * cos), new Vec3(2 * sin, 0, -2 * cos)))
                    .as("%d degrees", degrees)
                    .isTrue();
        }
    }

    @Test
    void theMeshKeepsToABridgeAndNotToTheFloorUnderIt() throws MapException {
        for (double run : new double[] {3, 3.5, 4}) {
            Blockout level = new Blockout()
                    .floor(0, 0, 30, 20, 0)
                    .ramp(2, 8, 8, 11, 0, 2.5)
                    .box(8, 8, 22, 11, 2.3, 2.5)
                    .ramp(22, 8, 22 + run, 11, 2.5, 0);
            Navigator navigator = navigator(level);
            for (int i = 0; i < 2000; i++) {
                double x = random.nextDouble(18, 22 + run);
                Vec3 above = new Vec3(x, Math.min(2.5, 2.5 * (22 + run - x) / run), random.nextDouble(8.5, 10.5));
                assertThat(navigator.nearestPoint(above).distanceTo(above)).isLessThan(0.01);
                assertThat(route(navigator, above, new Vec3(12, 2.5, 9.5)))
                        .allMatch(point -> point.y() > above.y() - 0.3);
            }
        }
    }

    static Stream<Arguments> levelsWithALargerIslandThanTheirFloor() {
        Supplier<Blockout> walled = () -> hall().box(0, 0, 20, 0.2, 0, 3)
                .box(0, 9.8, 20, 10, 0, 3)
                .box(0, 0, 0.2, 10, 0, 3)
                .box(19.8, 0, 20, 10, 0, 3);
        return Stream.of(
                arguments("a bare room with a roof", walled.get().box(0, 0, 20, 10, 3, 3.2)),
                arguments(
                        "a furnished room under a sheet",
                        walled.get().box(9, 4, 10, 5, 0, 1).floor(0, 0, 20, 10, 3)),
                arguments("a bare thick slab", new Blockout().box(0, 0, 20, 10, -2, 0)),
                arguments(
                        "a thick slab with a crate",
                        new Blockout().box(0, 0, 20, 10, -2, 0).box(9, 4, 10, 5, 0, 1)),
                arguments(
                        "a street round a solid block",
                        new Blockout().floor(0, 0, 40, 40, 0).box(4, 4, 36, 36, 0, 9)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("levelsWithALargerIslandThanTheirFloor")
    void randomPointsAvoidRoofsAndTheInsidesOfSolids(String name, Blockout level) throws MapException {
        Navigator navigator = navigator(level);
        assertThat(navigator.isReachable(navigator.randomPoint(random), WEST))
                .as(name)
                .isTrue();
    }

    @Test
    void theCornerOfARoomCanBeReached() throws MapException {
        Navigator navigator = navigator(hall().box(10, 0, 10.2, 10, 0, 3).box(0, 8, 10, 8.2, 0, 3));
        assertThat(route(navigator, WEST, new Vec3(9.99, 0, 7.99))).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"0.8, 2.0, true", "0.55, 2.0, false", "1.2, 1.9, true", "1.2, 1.7, false"})
    void aDoorwayIsOpenIfTheAgentFits(double width, double height, boolean open) throws MapException {
        for (double z = 4; z < 4.1; z += 0.021) {
            Blockout level = hall().box(10, 0, 10.2, z, 0, 3)
                    .box(10, z + width, 10.2, 10, 0, 3)
                    .box(10, z, 10.2, z + width, height, 3);
            assertThat(navigator(level).isReachable(WEST, new Vec3(18, 0, 5))).isEqualTo(open);
        }
    }

    @ParameterizedTest
    @CsvSource({"0.3, true", "0.4, true", "0.5, false"})
    void aStepIsTakenUpToTheClimb(double rise, boolean taken) throws MapException {
        Navigator navigator = navigator(hall().box(10, 0, 20, 10, 0, rise));
        assertThat(navigator.isReachable(WEST, new Vec3(15, rise, 5))).isEqualTo(taken);
    }

    @ParameterizedTest
    @CsvSource({"45, 0.4, 45, true", "45, 0.4, 48, false", "65, 0.4, 62, true", "45, 0, 40, true"})
    void aSlopeIsWalkedUpToTheLimit(double limit, double climb, double degrees, boolean walked) throws MapException {
        double rise = 4 * Math.tan(Math.toRadians(degrees));
        Blockout level =
                new Blockout().floor(0, 0, 8, 10, 0).ramp(8, 0, 12, 10, 0, rise).floor(12, 0, 20, 10, rise);
        Navigator navigator = bake(level.map("slope").withAgent(new Agent(0.3, 1.8, climb, limit)))
                .navigator();
        assertThat(navigator.isReachable(WEST, new Vec3(16, rise, 5))).isEqualTo(walked);
    }

    @Test
    void aPathFollowsTheGroundOverAHill() throws MapException {
        Level level = bake(new Blockout()
                .floor(0, 0, 6, 10, 0)
                .ramp(6, 0, 10, 10, 0, 3)
                .ramp(10, 0, 14, 10, 3, 0)
                .floor(14, 0, 20, 10, 0)
                .map("hill"));
        List<Vec3> path = route(level.navigator(), WEST, new Vec3(18, 0, 5));
        assertThat(path).allMatch(point -> Math.abs(point.z() - 5) < 1e-3);
        for (int i = 1; i < path.size(); i++) {
            for (double along = 0; along < 1; along += 0.05) {
                Vec3 point =
                        path.get(i - 1).plus(path.get(i).minus(path.get(i - 1)).times(along));
                assertThat(point.y()).isCloseTo(Math.max(0, 3 - 0.75 * Math.abs(point.x() - 10)), within(0.9));
            }
        }
    }

    @Test
    void cornersLieOnTheRealFloor() throws MapException {
        Navigator navigator = navigator(new Blockout().floor(0, 0, 20, 10, 1.23).box(10, 0, 11, 8, -0.7, 4));
        assertThat(route(navigator, new Vec3(2, 1.23, 2), new Vec3(18, 1.23, 2)))
                .hasSizeGreaterThan(2)
                .allSatisfy(point -> assertThat(point.y()).isCloseTo(1.23, within(1e-4)));
    }

    @Test
    void aSpiralStairIsClimbed() throws MapException {
        Blockout level = new Blockout().floor(-6, -6, 6, 6, 0);
        for (int step = 0; step < 60; step++) {
            double from = step * Math.PI / 10;
            double to = from + Math.PI / 10;
            level.prism(
                    new double[] {0, 0, 3 * Math.cos(from), 3 * Math.sin(from), 3 * Math.cos(to), 3 * Math.sin(to)},
                    0.15 * step,
                    0.15 * step + 0.15);
        }
        level.pillar(0, 0, 0.5, 8, 0, 0, 12);
        List<Vec3> path = route(navigator(level), new Vec3(5, 0, 5), new Vec3(1.4, 8.7, -1.4));
        for (int i = 1; i < path.size(); i++) {
            assertThat(path.get(i).y() - path.get(i - 1).y()).isBetween(-0.2, 1.5);
        }
    }

    @Test
    void spawnMarkersChooseTheIslandsOfRandomPoints() throws MapException {
        Navigator navigator = bake(hall().floor(30, 0, 34, 4, 0)
                        .map("islands")
                        .withMarkers(List.of(Marker.point("Spawn 1", "", new Vec3(32, 0, 2)))))
                .navigator();
        assertThat(IntStream.range(0, 200).mapToObj(i -> navigator.randomPoint(random)))
                .allMatch(point -> point.x() > 30);
    }

    @Test
    void randomPointsLeaveOutGuessedGroundBeyondTheWalls() throws MapException {
        GameMap cell = FlatLevel.of(List.of("####......", "#..#......", "####......", "..........", ".........."));
        Navigator navigator = bake(cell.withGrid(new Grid(32, 32, true))).navigator();
        assertThat(IntStream.range(0, 200).mapToObj(i -> navigator.randomPoint(random)))
                .allMatch(point -> point.x() < 96 && point.z() < 64);
    }

    @Test
    void aFlatMapIgnoresHeightAndNeverReachesIntoAWall() throws MapException {
        Navigator navigator = bake(FlatLevel.of(List.of("...", ".#.", "..."))).navigator();
        Vec3 start = new Vec3(16, 450, 48);
        assertThat(navigator.isReachable(start, new Vec3(31, 0, 48))).isTrue();
        assertThat(navigator.findPath(start, new Vec3(33, 0, 48), false)).isEqualTo(Failure.GOAL_OFF_MESH);
        assertThat(navigator.nearestPoint(new Vec3(33, 7, 48))).isEqualTo(new Vec3(24, 0, 48));
        assertThat(navigator.randomPointNear(new Vec3(48, 0, 48), 50, random)).isNull();
    }

    @Test
    void threadsGetTheAnswersThatOneThreadGets() throws MapException {
        Navigator navigator = bake(FlatLevel.of(FlatLevel.maze(12, 3))).navigator();
        List<Vec3> points = IntStream.range(0, 2001)
                .mapToObj(i -> navigator.randomPoint(random))
                .toList();
        assertThat(IntStream.range(0, 2000)
                        .parallel()
                        .mapToObj(i -> route(navigator, points.get(i), points.get(i + 1)))
                        .toList())
                .isEqualTo(IntStream.range(0, 2000)
                        .mapToObj(i -> route(navigator, points.get(i), points.get(i + 1)))
                        .toList());
    }
}
