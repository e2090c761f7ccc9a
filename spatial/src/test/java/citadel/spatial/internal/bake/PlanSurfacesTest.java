package citadel.spatial.internal.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Integration;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Patches;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.Levels;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.nav.Navigator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.algorithm.Distance;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Triangle;

/** Surfaces on 2D maps, whose tiles are 32 units wide and whose agent has a radius of 8. */
class PlanSurfacesTest {
    /** A hundredth of the radius. */
    private static final double EXACT = 0.1;

    private static GameMap painted(GameMap map, TriangleMesh patches, int count, ToIntFunction<Vec3> surfaceAt) {
        Surfaces surfaces = Painted.surfaces(patches, count, surfaceAt);
        return map.withSurfaces(new Surfaces(surfaces.names(), new char[0]))
                .withPatches(new Patches(patches, surfaces));
    }

    private static GameMap field() {
        List<String> rows = new ArrayList<>(Collections.nCopies(10, ".........."));
        rows.set(9, ".........#");
        return FlatLevel.of(rows);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void overlappingTrianglesInAMazeHaveExactBordersAndTheLastOnTop(int seed) throws MapException {
        Random random = new Random(seed);
        GameMap maze = seed == 1 ? field() : FlatLevel.of(FlatLevel.maze(20, seed));
        double side = maze.ground().bounds().max().x();
        Blockout shapes = new Blockout();
        for (int i = 0; i < 3 * 40; i++) {
            shapes.vertex(random.nextDouble(-50, side + 50), 0, random.nextDouble(-50, side + 50));
        }
        for (int i = 0; i < 40; i++) {
            shapes.triangle(3 * i, 3 * i + 1, 3 * i + 2);
        }
        GameMap map = painted(maze, shapes.mesh(), 5, point -> 1 + random.nextInt(5));
        TriangleMesh mesh = map.patches().mesh();
        int[] checked = {0};
        Painted.sample(Painted.bakeAndCompareWithPlain(map), 10, (point, surface) -> {
            Coordinate place = new Coordinate(point.x(), point.z());
            int expected = 0;
            for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
                Coordinate[] ring = new Coordinate[4];
                for (int i = 0; i < 4; i++) {
                    ring[i] = new Coordinate(
                            mesh.corner(triangle, i % 3).x(),
                            mesh.corner(triangle, i % 3).z());
                }
                if (Distance.pointToSegmentString(place, ring) < 3 * EXACT) {
                    return;
                }
                if (Triangle.intersects(ring[0], ring[1], ring[2], place)) {
                    expected = map.patches().surfaces().idOf(triangle);
                }
            }
            assertThat(surface).as("%s", point).isEqualTo(expected);
            checked[0]++;
        });
        assertThat(checked[0]).isGreaterThan(500);
    }

    @Integration
    @ParameterizedTest
    @ValueSource(strings = {"arena", "den312d", "den520d", "room-100-10"})
    void surfacesChangeNothingThatIsReachableInTheCorpus(String name) throws MapException {
        GameMap level = Cooker.cook(Corpus.require("grids/" + name + ".tmx"), CookOptions.NONE)
                .map();
        Vec3 size = level.ground().bounds().size();
        Random random = new Random(4);
        Blockout spots = new Blockout();
        for (int i = 0; i < 500; i++) {
            double radius = random.nextDouble(size.x() / 20);
            spots.pillar(random.nextDouble(size.x()), random.nextDouble(size.z()), radius, 3, i, 0, 0);
        }
        GameMap map = painted(level, spots.mesh(), 100, point -> 1 + random.nextInt(100));

        assertThat(Painted.bakeAndCompareWithPlain(map).mesh().polygonCount())
                .isGreaterThan(Painted.bake(level).mesh().polygonCount() + 100);
    }

    /** A wedge of the wrong surface, however thin, would be a way through a surface that a query forbids. */
    @Test
    void aCutAtAShallowAngleLeavesNoWedgeAcrossAnotherBorder() throws MapException {
        BakedMesh whole = Painted.bake(field().withSurfaces(new Surfaces(List.of("a", "b"), new char[0])));
        PolygonMesh square = new PolygonMesh(
                new float[] {0, 0, 0, 10, 0, 0, 10, 0, 10, 0, 0, 10},
                new int[] {0, 4},
                new int[] {0, 1, 2, 3},
                new int[] {-1, -1, -1, -1});
        float[] patch = {0, 0, 0, 10, 0, 10, 0, 0, 0};
        Heights.Builder heights = new Heights.Builder();
        heights.add(patch);
        // The first line meets the side z = 0 at x = 1, and passes 0.05 from the corner at the origin.
        double length = Math.hypot(1, 0.05);
        Division division = new Division.Cut(
                new Division.Line(1, 0, 1 / length, 0.05 / length), new Division.Whole(1), new Division.Whole(2));

        BakedMesh divided = MeshDivider.divide(
                new BakedMesh(whole.frame(), square, heights.build(), 1, whole.surfaces()),
                List.of(patch),
                List.of(division),
                0.1);

        assertThat(divided.surfaceOf(1)).isEqualTo(2);
        assertThat(divided.heights().min(1, 0)).isCloseTo(1, within(0.1f));
    }

    @Test
    void aSurfaceForEachTileCostsFewPolygonsMoreThanThereAreTiles() throws MapException {
        Blockout tiles = new Blockout();
        for (int x = 0; x < 320; x += 32) {
            for (int z = 0; z < 320; z += 32) {
                tiles.floor(x, z, x + 32, z + 32, 0);
            }
        }
        ToIntFunction<Vec3> tileAt = point -> 1 + (int) (point.x() / 32) + 10 * (int) (point.z() / 32);
        BakedMesh baked = Painted.bakeAndCompareWithPlain(painted(field(), tiles.mesh(), 100, tileAt));
        assertThat(Painted.areaOf(baked, 35)).isCloseTo(32 * 32, within(4 * 32 * EXACT));
        assertThat(baked.mesh().polygonCount()).isBetween(99, 200);
    }

    @Test
    void anUnwalkableRiverIsCrossedOnlyByTheBridgePaintedOverIt() throws MapException {
        Blockout shapes = new Blockout().floor(128, 0, 192, 320, 0);
        Vec3 west = new Vec3(20, 0, 20);
        Vec3 east = new Vec3(300, 0, 20);
        GameMap river = Painted.unwalkable(painted(field(), shapes.mesh(), 2, point -> 1), "s1");
        assertThat(Levels.bake(river).navigator().isReachable(west, east)).isFalse();
        assertThat(Painted.areaOf(Painted.bake(river), 1)).isZero();

        shapes.floor(128, 256, 192, 288, 0);
        GameMap bridged =
                Painted.unwalkable(painted(field(), shapes.mesh(), 2, point -> point.z() > 256 ? 2 : 1), "s1");
        Navigator navigator = Levels.bake(bridged).navigator();
        assertThat(Levels.route(navigator, west, east).stream()
                        .mapToDouble(Vec3::z)
                        .max()
                        .orElseThrow())
                .isCloseTo(256 + 8, within(EXACT));
        assertThat(Painted.areaOf(Painted.bake(bridged), 2)).isCloseTo(64 * 16, within(1.0));
    }
}
