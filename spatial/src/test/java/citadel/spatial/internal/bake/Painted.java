package citadel.spatial.internal.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Patches;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.Levels;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Islands;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Gives levels surfaces, and looks at what they bake to. Surface n is named "s" and n. */
final class Painted {
    private Painted() {}

    /** Each triangle takes the surface of its middle. */
    static Surfaces surfaces(TriangleMesh mesh, int count, ToIntFunction<Vec3> surfaceAt) {
        char[] ids = new char[mesh.triangleCount()];
        for (int i = 0; i < ids.length; i++) {
            Vec3 sum = mesh.corner(i, 0).plus(mesh.corner(i, 1)).plus(mesh.corner(i, 2));
            ids[i] = (char) surfaceAt.applyAsInt(sum.times(1.0 / 3));
        }
        return new Surfaces(
                IntStream.rangeClosed(1, count).mapToObj(id -> "s" + id).toList(), ids);
    }

    static GameMap paint(GameMap map, int count, ToIntFunction<Vec3> surfaceAt) {
        return map.withSurfaces(surfaces(map.collision(), count, surfaceAt));
    }

    static GameMap unwalkable(GameMap map, String surface) {
        return map.withRules(map.rules().withSurfaces(Map.of(), Set.of(surface)));
    }

    static BakedMesh bake(GameMap map) throws MapException {
        return Levels.tiles(map).stitch();
    }

    /** Calls back with a few random points of every polygon, and that polygon's surface. */
    static void sample(BakedMesh baked, int each, BiConsumer<Vec3, Integer> check) {
        Random random = new Random(1);
        for (int polygon = 0; polygon < baked.mesh().polygonCount(); polygon++) {
            double[] outline = baked.mesh().outline(polygon);
            for (int i = 0; i < each; i++) {
                int corner = 2 * random.nextInt(outline.length / 2);
                double x = outline[corner];
                double z = outline[corner + 1];
                for (int pull = 0; pull < 2; pull++) {
                    corner = 2 * random.nextInt(outline.length / 2);
                    double fraction = random.nextDouble();
                    x = Planar.lerp(x, outline[corner], fraction);
                    z = Planar.lerp(z, outline[corner + 1], fraction);
                }
                check.accept(baked.frame().toMap(x, baked.heights().at(polygon, x, z), z), baked.surfaceOf(polygon));
            }
        }
    }

    /** Bakes with and without surfaces, and requires the same islands, walls and heights of convex polygons. */
    static BakedMesh bakeAndCompareWithPlain(GameMap map) throws MapException {
        BakedMesh divided = bake(map);
        compare(bake(plain(map)), divided);
        return divided;
    }

    static GameMap plain(GameMap map) {
        return map.withSurfaces(Surfaces.NONE).withPatches(Patches.NONE);
    }

    static void compare(BakedMesh plain, BakedMesh divided) {
        double[][] expected = islands(plain);
        double[][] actual = islands(divided);
        assertThat(actual).hasSameDimensionsAs(expected);
        for (int island = 0; island < expected.length; island++) {
            assertThat(actual[island][0]).as("area").isCloseTo(expected[island][0], withinPercentage(0.05));
            assertThat(actual[island][1]).as("walls").isCloseTo(expected[island][1], withinPercentage(0.05));
        }
        PolygonMesh mesh = divided.mesh();
        int parent = 0;
        for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
            double[] outline = mesh.outline(polygon);
            double x = mean(outline, 0);
            double z = mean(outline, 1);
            if (area(outline) > 0.01) {
                assertConvex(mesh, polygon);
                // Pieces come in the order of the polygons that they were cut from.
                while (!plain.mesh().contains(parent, x, z)
                        || Math.abs(plain.heights().at(parent, x, z)
                                        - divided.heights().at(polygon, x, z))
                                > 1e-3) {
                    assertThat(++parent)
                            .as("the ground of %d", polygon)
                            .isLessThan(plain.mesh().polygonCount());
                }
            }
        }
    }

    private static void assertConvex(PolygonMesh mesh, int polygon) {
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            int corner = mesh.start(edge);
            assertThat(mesh.contains(polygon, mesh.x(corner), mesh.z(corner)))
                    .as(() -> "convex: " + Arrays.toString(mesh.outline(polygon)))
                    .isTrue();
        }
    }

    /** The area of each island and the length of its walls. */
    private static double[][] islands(BakedMesh baked) {
        PolygonMesh mesh = baked.mesh();
        Islands islands = new Islands(mesh);
        double[][] measures = new double[islands.count()][2];
        for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
            measures[islands.of(polygon)][0] += area(mesh.outline(polygon));
        }
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            if (mesh.twin(edge) == PolygonMesh.WALL) {
                int from = mesh.start(edge);
                int to = mesh.end(edge);
                measures[islands.of(mesh.polygon(edge))][1] +=
                        Planar.distance(mesh.x(from), mesh.z(from), mesh.x(to), mesh.z(to));
            }
        }
        return measures;
    }

    /** In square map units. */
    static double areaOf(BakedMesh baked, int surface) {
        return IntStream.range(0, baked.mesh().polygonCount())
                        .filter(polygon -> baked.surfaceOf(polygon) == surface)
                        .mapToDouble(polygon -> area(baked.mesh().outline(polygon)))
                        .sum()
                * Math.pow(baked.frame().unit(), 2);
    }

    private static double area(double[] outline) {
        double twice = 0;
        for (int i = 4; i < outline.length; i += 2) {
            twice += Planar.side(outline[0], outline[1], outline[i - 2], outline[i - 1], outline[i], outline[i + 1]);
        }
        return twice / 2;
    }

    private static double mean(double[] outline, int axis) {
        return IntStream.range(0, outline.length / 2)
                .mapToDouble(i -> outline[2 * i + axis])
                .average()
                .orElseThrow();
    }
}
