package citadel.spatial.internal.nav;

import static citadel.spatial.Levels.length;
import static citadel.spatial.Levels.route;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.DetourOracle;
import citadel.spatial.Level;
import citadel.spatial.internal.bake.BakeFormat;
import citadel.spatial.internal.bake.DetourTiles;
import citadel.spatial.internal.bake.VoxelBaker;
import citadel.spatial.internal.bake.VoxelSettings;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult.Failure;
import citadel.spatial.nav.PathResult.Route;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Levels on which other navmesh systems are known to go wrong. */
class PitfallsTest {
    private static final Agent AGENT = new Agent(0.4, 1.8, 0.4, 45);

    private final Random random = new Random(1);

    private static Navigator bake(Blockout level) throws MapException {
        return bake(level, 0.2, 40);
    }

    private static Navigator bake(Blockout level, double cellSize, int tileCells) throws MapException {
        GameMap map = level.map("test").withAgent(AGENT);
        VoxelSettings settings = new VoxelSettings(AGENT, cellSize, 0.05, tileCells);
        return Level.of(map, BakeFormat.write(map, () -> VoxelBaker.bake(map, settings, (done, total) -> {})))
                .navigator();
    }

    @Test
    void openGroundIsOneStraightLegAcrossTileBorders() throws MapException {
        Navigator navigator = bake(new Blockout().floor(0, 0, 100, 100, 0));
        List<Vec3> path = route(navigator, new Vec3(3, 0, 5), new Vec3(91, 0, 67));
        assertThat(path).hasSize(2);
        assertThat(length(path)).isCloseTo(107.65, within(0.005));
        for (int i = 0; i < 2000; i++) {
            assertThat(route(navigator, navigator.randomPoint(random), navigator.randomPoint(random)))
                    .hasSize(2);
        }
    }

    @Test
    void separateFloorsAreUnreachableAndAPartialPathStaysOnTheFirst() throws MapException {
        Navigator navigator = bake(new Blockout().floor(0, 0, 10, 10, 0).floor(15, 0, 25, 10, 0));
        Vec3 start = new Vec3(5, 0, 5);
        Vec3 goal = new Vec3(20, 0, 5);
        assertThat(navigator.findPath(start, goal, false)).isEqualTo(Failure.UNREACHABLE);
        assertThat(navigator.isReachable(start, goal)).isFalse();

        Route partial = (Route) navigator.findPath(start, goal, true);
        assertThat(partial.shortfall()).isEqualTo(Failure.UNREACHABLE);
        assertThat(partial.points()).hasSize(1);
        assertThat(partial.points().get(0).x()).isBetween(9.0, 10.0);
        assertThat(partial.points().get(0).z()).isCloseTo(5, within(0.01));
    }

    @Test
    void aPointSnapsToItsOwnStoreyAndNothingJoinsStoreysWithoutStairs() throws MapException {
        Navigator navigator = bake(new Blockout().floor(0, 0, 10, 10, 0).floor(0, 0, 10, 10, 3));
        Vec3 low = new Vec3(5, 0.1, 5);
        Vec3 high = new Vec3(5, 2.9, 5);
        assertThat(navigator.nearestPoint(low).y()).isEqualTo(0);
        assertThat(navigator.nearestPoint(high).y()).isEqualTo(3);
        assertThat(navigator.isReachable(low, new Vec3(2, 0, 2))).isTrue();
        assertThat(navigator.isReachable(high, new Vec3(2, 3, 2))).isTrue();
        assertThat(navigator.findPath(low, high, false)).isEqualTo(Failure.UNREACHABLE);
        assertThat(navigator.findPath(new Vec3(2, 0, 2), new Vec3(8, 3, 8), false))
                .isEqualTo(Failure.UNREACHABLE);
    }

    @Test
    void randomPointsStayWithinTheirRadiusAndFillIt() throws MapException {
        Navigator navigator = bake(new Blockout().floor(0, 0, 100, 100, 0));
        Vec3 centre = new Vec3(50, 0, 50);
        List<Double> distances = Stream.generate(
                        () -> navigator.randomPointNear(centre, 5, random).distanceTo(centre))
                .limit(1000)
                .toList();
        assertThat(distances).allMatch(distance -> distance <= 5);
        // A quarter of a disc lies within half its radius.
        assertThat(distances.stream().filter(distance -> distance < 2.5).count())
                .isBetween(205L, 295L);
    }

    @Test
    void randomPointsAreSharedByArea() throws MapException {
        // Less the agent's margin of about 0.5, these are a room of 5 by 2 that opens into one of 9 by 10.
        Navigator navigator = bake(new Blockout().floor(-5, 4, 0, 7, 0).floor(0, 0, 10, 11, 0));
        long inSmallRoom = Stream.generate(() -> navigator.randomPoint(random))
                .limit(10_000)
                .filter(point -> point.x() < 0.5)
                .count();
        assertThat(inSmallRoom).isBetween(880L, 1120L);
    }

    @Test
    void aRouteThroughThousandsOfPolygonsIsComplete() throws MapException {
        GameMap maze = FlatLevel.of(FlatLevel.maze(90, 4));
        DetourTiles tiles = DetourTiles.bake(maze, (done, total) -> {});
        Level level = Level.of(maze, BakeFormat.write(maze, () -> tiles));
        Vec3 start = new Vec3(48, 0, 48);
        Vec3 goal = new Vec3(91.5 * FlatLevel.TILE, 0, 91.5 * FlatLevel.TILE);
        DetourOracle detour = new DetourOracle(tiles);
        List<Long> corridor = detour.corridor(detour.placeAt(start), detour.placeAt(goal));
        assertThat(corridor.size()).isGreaterThan(3000);

        List<Vec3> path = route(level.navigator(), start, goal);
        double expected = length(detour.straighten(detour.placeAt(start), detour.placeAt(goal), corridor));
        assertThat(length(path)).isCloseTo(expected, within(expected / 1000));
        for (int i = 1; i < path.size(); i++) {
            assertThat(level.collision().lineOfSight(path.get(i - 1), path.get(i)))
                    .isTrue();
        }
    }

    @Test
    void aClosedBoxIsNeitherEnteredNorSpawnedIn() throws MapException {
        Navigator navigator = bake(new Blockout().floor(0, 0, 30, 30, 0).box(12, 12, 18, 18, 0, 3));
        Vec3 outside = new Vec3(2, 0, 15);
        assertThat(navigator.findPath(outside, new Vec3(15, 0, 15), false)).isInstanceOf(Failure.class);
        assertThat(navigator.findPath(outside, new Vec3(12.05, 0, 15), false)).isInstanceOf(Failure.class);
        assertThat(navigator.isReachable(outside, new Vec3(11.95, 0, 15))).isTrue();
        assertThat(length(route(navigator, outside, new Vec3(28, 0, 15)))).isGreaterThan(6 + 2 * Math.hypot(10, 3));
        for (int i = 0; i < 2000; i++) {
            for (Vec3 point :
                    List.of(navigator.randomPoint(random), navigator.randomPointNear(new Vec3(11, 0, 15), 9, random))) {
                assertThat(point.y()).isEqualTo(0);
                assertThat(Math.max(Math.abs(point.x() - 15), Math.abs(point.z() - 15)))
                        .isGreaterThan(3);
            }
        }
    }

    @Test
    void aLevelFarFromTheOriginGivesTheSamePaths() throws MapException {
        Navigator near = bake(scatteredWalls(0));
        Navigator far = bake(scatteredWalls(20_000));
        Vec3 shift = new Vec3(20_000, 0, 20_000);
        for (int i = 0; i < 300; i++) {
            Vec3 start = near.randomPoint(random);
            Vec3 goal = near.randomPoint(random);
            assertThat(length(route(far, start.plus(shift), goal.plus(shift))))
                    .isCloseTo(length(route(near, start, goal)), within(0.1));
            Vec3 anywhere = new Vec3(random.nextDouble(-9, 49), random.nextDouble(-2, 2), random.nextDouble(-9, 49));
            assertThat(far.nearestPoint(anywhere.plus(shift)).minus(shift).distanceTo(near.nearestPoint(anywhere)))
                    .isLessThan(0.1);
        }
    }

    private static Blockout scatteredWalls(double offset) {
        Blockout level = new Blockout().floor(offset, offset, offset + 40, offset + 40, 0);
        Random layout = new Random(2);
        for (int i = 0; i < 25; i++) {
            double x = offset + layout.nextInt(350) / 10.0;
            double z = offset + layout.nextInt(350) / 10.0;
            level.box(x, z, x + (i % 2 == 0 ? 4 : 0.3), z + (i % 2 == 0 ? 0.3 : 4), 0, 2.5);
        }
        return level;
    }

    /** Tiles are 9 m wide and start 0.4375 cells before the floor, so the second wall lies across a border. */
    @ParameterizedTest
    @ValueSource(doubles = {5, 8.85875, 9})
    void aWallThinnerThanACellStillBlocks(double x) throws MapException {
        Navigator navigator = bake(new Blockout().floor(0, 0, 20, 20, 0).box(x, 0, x + 0.02, 15, 0, 2), 0.3, 30);
        List<Vec3> path = route(navigator, new Vec3(x - 2, 0, 3), new Vec3(x + 2, 0, 3));
        assertThat(path).anyMatch(point -> point.z() > 15);
    }
}
