package citadel.spatial.internal.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.FlatLevel;
import citadel.fixtures.Integration;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.Levels;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths are never shorter than the exact shortest, which would mean a cut corner, and little longer. */
class ShortestPathTest {
    private final Random random = new Random(1);
    private final PathFinder finder = new PathFinder();

    @Integration
    @ParameterizedTest
    @ValueSource(strings = {"dungeon", "nav_test", "undulating"})
    void recastsDemoLevels(String name) throws MapException {
        check(Levels.recastDemo(name), 2000);
    }

    @Test
    void theTown() throws MapException {
        check(Levels.largeTown(), 1000);
    }

    /** Every second pair is within 80 navigation units, about 50 m, where a small detour counts for most. */
    private void check(GameMap map, int pairs) throws MapException {
        PathGraph graph = Places.graph(map);
        VisibilityOracle oracle = new VisibilityOracle(graph.mesh());
        DoubleSummaryStatistics excess = new DoubleSummaryStatistics();
        for (int i = 0; i < pairs; i++) {
            MeshPoint[] ends = Places.pair(graph, i % 2 == 0 ? 80 : Double.POSITIVE_INFINITY, random);
            double shortest = oracle.distance(ends[0], ends[1]);
            double length = Places.lengthInPlan(finder.find(graph, ends[0], ends[1], 1));
            excess.accept(length / shortest - 1);
            if (shortest == Math.hypot(ends[1].x - ends[0].x, ends[1].z - ends[0].z)) {
                assertThat(length).as("a goal in plain view").isCloseTo(shortest, within(1e-3));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%s: mean excess %.2f%%, worst %.1f%%%n",
                map.name(),
                100 * excess.getAverage(),
                100 * excess.getMax());
        assertThat(excess.getMin()).isGreaterThan(-1e-5);
        assertThat(excess.getAverage()).isLessThan(0.01);
        assertThat(excess.getMax()).isLessThan(0.10);
    }

    /** A maze has one way to go, so only the funnel decides the length. */
    @Test
    void theFunnelIsExactEvenFromCornersAndEdges() throws MapException {
        PathGraph graph = Places.graph(FlatLevel.of(FlatLevel.maze(18, 2)));
        VisibilityOracle oracle = new VisibilityOracle(graph.mesh());
        for (int i = 0; i < 3000; i++) {
            MeshPoint[] ends = Places.pair(graph, i % 2 == 0 ? 6 : 100, random);
            MeshPoint start = moveToOutline(graph.mesh(), ends[0]);
            MeshPoint goal = moveToOutline(graph.mesh(), ends[1]);
            assertThat(Places.lengthInPlan(finder.find(graph, start, goal, 1)))
                    .isCloseTo(oracle.distance(ends[0], ends[1]), within(0.01));
        }
    }

    @Test
    void aRingWithNoJunctionIsWalkedTheShortWayRound() throws MapException {
        PathGraph graph = Places.graph(FlatLevel.of(List.of("......", ".####.", ".####.", "......")));
        VisibilityOracle oracle = new VisibilityOracle(graph.mesh());
        for (int i = 0; i < 1000; i++) {
            MeshPoint[] ends = Places.pair(graph, 100, random);
            assertThat(Places.lengthInPlan(finder.find(graph, ends[0], ends[1], 1)) / oracle.distance(ends[0], ends[1]))
                    .isBetween(0.9999, 1.05);
        }
    }

    /** Returns a corner or a point of an edge, and leaves {@code inside} just within it, as the oracle needs. */
    private MeshPoint moveToOutline(PolygonMesh mesh, MeshPoint inside) {
        int edge = random.nextInt(mesh.firstEdge(inside.polygon), mesh.edgeLimit(inside.polygon));
        double along = random.nextBoolean() ? 0 : random.nextDouble();
        MeshPoint onOutline = new MeshPoint();
        onOutline.set(
                inside.polygon,
                Planar.lerp(mesh.x(mesh.start(edge)), mesh.x(mesh.end(edge)), along),
                0,
                Planar.lerp(mesh.z(mesh.start(edge)), mesh.z(mesh.end(edge)), along));
        inside.set(
                inside.polygon, Planar.lerp(onOutline.x, inside.x, 1e-5), 0, Planar.lerp(onOutline.z, inside.z, 1e-5));
        return onOutline;
    }
}
