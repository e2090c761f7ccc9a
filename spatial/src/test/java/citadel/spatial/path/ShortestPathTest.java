package citadel.spatial.path;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.CookOptions;
import citadel.cook.Cooker;
import citadel.fixtures.Corpus;
import citadel.fixtures.Town;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.bake.DetourTiles;
import citadel.spatial.bake.Progress;
import citadel.spatial.mesh.Islands;
import citadel.spatial.mesh.MeshPoint;
import citadel.spatial.mesh.Plan;
import citadel.spatial.mesh.PolygonMesh;
import citadel.spatial.mesh.WalkableSurface;
import java.util.DoubleSummaryStatistics;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths are never shorter than the exact shortest, which would mean a cut corner, and little longer. */
class ShortestPathTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(strings = {"dungeon", "nav_test", "undulating"})
    void recastsDemoLevels(String name) throws MapException {
        check(Cooker.cook(Corpus.require("meshes/recast/" + name + ".obj"), CookOptions.NONE)
                .map());
    }

    @Test
    void aSmallTown() throws MapException {
        check(Town.generate(150));
    }

    private void check(GameMap map) throws MapException {
        WalkableSurface surface = DetourTiles.bake(map, Progress.NONE).stitch();
        PolygonMesh mesh = surface.mesh();
        Islands islands = new Islands(mesh);
        PathGraph graph = new PathGraph(
                surface, Landmarks.place(mesh), 1.8 / surface.frame().unit());
        VisibilityOracle oracle = new VisibilityOracle(mesh);
        PathFinder finder = new PathFinder();
        DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
        while (ratios.getCount() < 1000) {
            MeshPoint start = randomPlace(mesh);
            MeshPoint goal = randomPlace(mesh);
            if (islands.of(start.polygon) == islands.of(goal.polygon)) {
                ratios.accept(lengthInPlan(finder.find(graph, start, goal)) / oracle.distance(start, goal));
            }
        }
        assertThat(ratios.getMin()).isGreaterThan(1 - 1e-5);
        assertThat(ratios.getAverage()).isLessThan(1.01);
        assertThat(ratios.getMax()).isLessThan(1.10);
    }

    private MeshPoint randomPlace(PolygonMesh mesh) {
        MeshPoint place = new MeshPoint();
        place.polygon = random.nextInt(mesh.polygonCount());
        double[] outline = mesh.outline(place.polygon);
        double total = 0;
        for (int i = 0; i < outline.length; i += 2) {
            double weight = random.nextDouble(0.01, 1);
            total += weight;
            place.x = Plan.lerp(place.x, outline[i], weight / total);
            place.z = Plan.lerp(place.z, outline[i + 1], weight / total);
        }
        return place;
    }

    private static double lengthInPlan(Waypoints path) {
        double length = 0;
        for (int i = 1; i < path.count(); i++) {
            length += Plan.distance(path.x(i - 1), path.z(i - 1), path.x(i), path.z(i));
        }
        return length;
    }
}
