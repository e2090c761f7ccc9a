package citadel.spatial.internal.path;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Clutter;
import citadel.spatial.Level;
import citadel.spatial.Levels;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.internal.nav.Terrain;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;

/** The oracle is the exact search on a 2D map that has the obstacles baked in as walls. */
class RoutesRoundObstaclesTest {
    private static final double SIDE = 800;
    private static final double RADIUS = FlatLevel.TILE / 4.0;

    private static Blockout walls(int count) {
        Random random = new Random(count);
        Blockout walls = new Blockout();
        for (int i = 0; i < count; i++) {
            Vec3 place = new Vec3(random.nextDouble(SIDE), 0, random.nextDouble(SIDE));
            walls.prism(
                    Clutter.outline(new Obstacle.Box(place, new Vec3(random.nextDouble(30, 260), 1, 16), i)), 0, 32);
        }
        return walls;
    }

    @ParameterizedTest
    @CsvSource({"1, 3", "1, 24", "20, 6", "30, 20"})
    void routesKeepClearAndAreCloseToTheShortest(int wallCount, int obstacleCount) throws MapException {
        Level level = Levels.bake(FlatLevel.of(walls(wallCount), SIDE, SIDE));
        Overlay room = new Overlay(level);
        Random random = new Random(obstacleCount);
        Blockout loose = walls(wallCount);
        Blockout tight = walls(wallCount);
        List<Geometry> shapes = new ArrayList<>();
        for (int i = 0; i < obstacleCount; i++) {
            Obstacle obstacle = Clutter.random(level.navmesh("default").randomPoint(random), 160, 32, random);
            room.addObstacle(obstacle);
            shapes.add(Clutter.polygon(Clutter.outline(obstacle)));
            addWall(loose, Clutter.outline(obstacle));
            addWall(tight, Clutter.outline(grown(obstacle, 0.13 * RADIUS)));
        }
        Exact least = new Exact(loose);
        Exact most = new Exact(tight);
        MeshNavigator navigator = Levels.navmesh(room, "default");
        DoubleSummaryStatistics excess = new DoubleSummaryStatistics();
        for (int pair = 0; pair < 200; pair++) {
            Vec3 start = most.navigator.randomPoint(random);
            Vec3 goal = pair % 2 == 0
                    ? most.navigator.nearestPoint(new Vec3(random.nextDouble(SIDE), 0, random.nextDouble(SIDE)))
                    : most.navigator.randomPointNear(start, 250, random);
            if (!least.navigator.isReachable(start, goal)) {
                assertThat(navigator.findPath(start, goal, false)).isEqualTo(PathResult.Failure.UNREACHABLE);
                assertThat(navigator.isReachable(start, goal)).isFalse();
            } else if (most.navigator.isReachable(start, goal)) {
                List<Vec3> route = Levels.route(navigator, start, goal);
                for (int i = 1; i < route.size(); i++) {
                    Geometry leg = Clutter.leg(route.get(i - 1), route.get(i));
                    assertThat(shapes).noneMatch(shape -> shape.isWithinDistance(leg, 0.999 * RADIUS));
                    assertThat(level.collision().lineOfSight(route.get(i - 1), route.get(i)))
                            .isTrue();
                }
                double shortest = most.distance(start, goal);
                if (Double.isFinite(shortest)) {
                    excess.accept(Levels.length(route) / shortest);
                }
            }
        }
        assertThat(excess.getCount()).isGreaterThan(100);
        assertThat(excess.getAverage()).isBetween(0.99, 1.005);
        assertThat(excess.getMax()).isLessThan(1.05);
    }

    /** Cuts off every second corner, again and again. A fan of slivers would take the baker far longer to unite. */
    private static void addWall(Blockout walls, double[] outline) {
        if (outline.length <= 8) {
            walls.prism(outline, 0, 32);
            return;
        }
        double[] rest = new double[outline.length / 2];
        for (int at = 0; at < outline.length; at += 4) {
            int first = at;
            walls.prism(
                    IntStream.range(0, 6)
                            .mapToDouble(i -> outline[(first + i) % outline.length])
                            .toArray(),
                    0,
                    32);
            System.arraycopy(outline, at, rest, at / 2, 2);
        }
        addWall(walls, rest);
    }

    private static Obstacle grown(Obstacle obstacle, double by) {
        return obstacle instanceof Obstacle.Box box
                ? new Obstacle.Box(box.center(), box.size().plus(new Vec3(2 * by, 0, 2 * by)), box.yaw())
                : new Obstacle.Cylinder(obstacle.center(), ((Obstacle.Cylinder) obstacle).radius() + by, 32);
    }

    private static final class Exact {
        final MeshNavigator navigator;
        private final VisibilityOracle oracle;

        Exact(Blockout walls) throws MapException {
            navigator =
                    (MeshNavigator) Levels.bake(FlatLevel.of(walls, SIDE, SIDE)).navmesh("default");
            oracle = new VisibilityOracle(navigator.terrain().mesh());
        }

        /** Infinite for an end on the mesh's outline, which the oracle cannot take. */
        double distance(Vec3 start, Vec3 goal) {
            Terrain terrain = navigator.terrain();
            MeshPoint from = new MeshPoint();
            MeshPoint to = new MeshPoint();
            assertThat(terrain.snap(start, from) && terrain.snap(goal, to)).isTrue();
            for (int edge = terrain.mesh().firstEdge(to.polygon);
                    edge < terrain.mesh().edgeLimit(to.polygon);
                    edge++) {
                if (terrain.mesh().distanceToEdge(edge, to.x, to.z) < 0.001) {
                    return Double.POSITIVE_INFINITY;
                }
            }
            return oracle.distance(from, to) * terrain.frame().unit();
        }
    }
}
