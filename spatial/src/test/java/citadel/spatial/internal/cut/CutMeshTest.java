package citadel.spatial.internal.cut;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Clutter;
import citadel.spatial.Level;
import citadel.spatial.Levels;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.mesh.ConvexArea;
import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.internal.nav.Terrain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

class CutMeshTest {
    private static GameMap pillars(double offset) {
        Random random = new Random(1);
        Blockout level = new Blockout().floor(offset, offset, offset + 24, offset + 24, 0);
        for (int i = 0; i < 12; i++) {
            level.pillar(offset + random.nextDouble(24), offset + random.nextDouble(24), 0.5, 5, i, 0, 1.5);
        }
        return level.map("pillars");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pillars", "far away", "maze", "open field"})
    void obstaclesComeAndGoAndTheMeshIsAlwaysWhatJtsLeaves(String name) throws MapException {
        GameMap map = switch (name) {
            case "pillars" -> pillars(0);
            case "far away" -> pillars(20_000);
            case "maze" -> FlatLevel.of(FlatLevel.maze(8, 3));
            default -> FlatLevel.of(new Blockout().box(0, 0, 8, 8, 0, 32), 1200, 1200);
        };
        Level level = Levels.bake(map);
        Overlay room = new Overlay(level);
        Terrain terrain = Levels.navmesh(room, "default").terrain();
        PolygonMesh shared =
                ((MeshNavigator) level.navmesh("default")).terrain().mesh();
        double radius = map.agentOrDefault().radius();
        Random random = new Random(2);
        Map<Long, Obstacle> present = new LinkedHashMap<>();
        for (int change = 1; change <= 400; change++) {
            if (random.nextInt(60) < present.size()) {
                long id = new ArrayList<>(present.keySet()).get(random.nextInt(present.size()));
                room.removeObstacle(id);
                present.remove(id);
            } else {
                Obstacle obstacle = Clutter.random(
                        ((MeshNavigator) level.navmesh("default")).randomPoint(random),
                        16 * radius,
                        10 * radius,
                        random);
                present.put(room.addObstacle(obstacle), obstacle);
            }
            if (random.nextInt(3) > 0) {
                assertJoinedUp(terrain.mesh(), shared.polygonCount());
            }
            if (change % 80 == 0) {
                assertThat(area(terrain.mesh(), shared.polygonCount()))
                        .isBetween(
                                areaLeft(shared, terrain.frame(), present.values(), 1.12 * radius),
                                areaLeft(shared, terrain.frame(), present.values(), radius));
                Overlay fresh = new Overlay(level);
                present.values().forEach(fresh::addObstacle);
                assertThat(outlines(terrain.mesh(), shared.polygonCount()))
                        .as("history leaves no trace")
                        .isEqualTo(outlines(
                                Levels.navmesh(fresh, "default").terrain().mesh(), shared.polygonCount()));
            }
        }
        present.keySet().forEach(room::removeObstacle);
        assertThat(terrain.mesh()).isSameAs(shared);
    }

    private static List<Integer> polygons(PolygonMesh mesh, int baked) {
        List<Integer> polygons = new ArrayList<>();
        for (int origin = 0; origin < baked; origin++) {
            for (int piece = mesh.firstPiece(origin); piece < mesh.pieceLimit(origin); piece++) {
                polygons.add(piece);
            }
        }
        return polygons;
    }

    private static List<String> outlines(PolygonMesh mesh, int baked) {
        return polygons(mesh, baked).stream()
                .map(polygon -> Arrays.toString(mesh.outline(polygon)))
                .toList();
    }

    private static void assertJoinedUp(PolygonMesh mesh, int baked) {
        for (int polygon : polygons(mesh, baked)) {
            for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
                int twin = mesh.twin(edge);
                boolean sound = mesh.polygon(edge) == polygon
                        && mesh.end(edge) == mesh.start(mesh.next(edge))
                        && (twin == PolygonMesh.WALL
                                ? mesh.isOnWall(mesh.start(edge)) && mesh.isOnWall(mesh.end(edge))
                                : mesh.twin(twin) == edge && mesh.start(twin) == mesh.end(edge));
                if (!sound) {
                    throw new AssertionError("half-edge " + edge + " of polygon " + polygon + " is not joined up");
                }
            }
        }
    }

    private static double area(PolygonMesh mesh, int baked) {
        return polygons(mesh, baked).stream()
                .mapToDouble(polygon -> ConvexArea.area(mesh.outline(polygon)))
                .sum();
    }

    private static double areaLeft(PolygonMesh shared, NavFrame frame, Collection<Obstacle> obstacles, double radius) {
        List<Geometry> grown = new ArrayList<>();
        for (Obstacle obstacle : obstacles) {
            double[] outline = Clutter.outline(obstacle);
            for (int i = 0; i < outline.length; i += 2) {
                Vec3 corner = frame.toNav(new Vec3(outline[i], 0, outline[i + 1]));
                outline[i] = corner.x();
                outline[i + 1] = corner.z();
            }
            grown.add(Clutter.polygon(outline).buffer(radius / frame.unit(), 16));
        }
        Geometry covered = OverlayNGRobust.union(grown);
        return polygons(shared, shared.polygonCount()).stream()
                .mapToDouble(polygon -> Clutter.polygon(shared.outline(polygon))
                        .difference(covered)
                        .getArea())
                .sum();
    }

    @Test
    void intMapAgreesWithHashMap() {
        Random random = new Random(4);
        IntMap map = new IntMap();
        Map<Integer, Integer> expected = new HashMap<>();
        for (int i = 0; i < 100_000; i++) {
            int key = random.nextInt(1 + i % 3000);
            assertThat(map.get(key)).isEqualTo(expected.getOrDefault(key, IntMap.ABSENT));
            if (i % 20_000 == 0) {
                map.clear();
                expected.clear();
            } else if (random.nextBoolean()) {
                map.put(key, i);
                expected.put(key, i);
            } else {
                map.remove(key);
                expected.remove(key);
            }
            assertThat(map.size()).isEqualTo(expected.size());
        }
    }
}
