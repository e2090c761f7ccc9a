package citadel.spatial.internal.bake;

import static citadel.spatial.Levels.bake;
import static citadel.spatial.Levels.route;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.nav.Navigator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.operation.distance.IndexedFacetDistance;
import org.locationtech.jts.operation.union.UnaryUnionOp;

class PlanBakerTest {
    private static final double RADIUS = 8;
    private static final GeometryFactory JTS = new GeometryFactory();

    @Test
    void aGapBetweenTwoCornersIsOpenExactlyWhenTheAgentFits() throws MapException {
        for (double degrees = 0; degrees <= 90; degrees += 7.5) {
            for (double gap : new double[] {15.9, 16, 16.1}) {
                double dx = gap * Math.cos(Math.toRadians(degrees));
                double dz = gap * Math.sin(Math.toRadians(degrees));
                Blockout walls = new Blockout().box(0, 0, 100, 100, 0, 32).box(100 + dx, 100 + dz, 256, 256, 0, 32);
                Navigator navigator = bake(FlatLevel.of(walls, 256, 256)).navigator();
                assertThat(navigator.isReachable(new Vec3(200, 0, 50), new Vec3(50, 0, 200)))
                        .as("a gap of %s at %s degrees", gap, degrees)
                        .isEqualTo(gap >= 2 * RADIUS);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 8, 15.9, 16})
    void corridorsOneTileWideAreOpenToAnyAgentThatFits(double radius) throws MapException {
        GameMap maze = FlatLevel.of(FlatLevel.maze(20, 1)).withAgent(new Agent(radius, 24, 4, 45));
        Navigator navigator = bake(maze).navigator();
        for (int z = 48; z < 40 * 32; z += 64) {
            for (int x = 48; x < 40 * 32; x += 64) {
                assertThat(navigator.isReachable(new Vec3(48, 0, 48), new Vec3(x, 0, z)))
                        .isTrue();
            }
        }
    }

    /** The oracle is JTS's round buffer of the whole map, with a radius just above and just below the agent's. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void scatteredShapesJoinAsTheirExactFreeSpaceDoes(int seed) throws MapException {
        int side = 1200;
        Random random = new Random(seed);
        Blockout walls = new Blockout();
        List<Geometry> shapes = new ArrayList<>();
        for (int i = 0; i < 480; i++) {
            Coordinate[] points = new Coordinate[3 + random.nextInt(4)];
            int x = random.nextInt(side);
            int z = random.nextInt(side);
            for (int p = 0; p < points.length; p++) {
                points[p] = new Coordinate(
                        (float) (x + random.nextDouble(-40, 40)), (float) (z + random.nextDouble(-40, 40)));
            }
            Geometry shape = JTS.createMultiPointFromCoords(points).convexHull();
            Coordinate[] ring = shape.getCoordinates();
            double[] outline = new double[2 * (ring.length - 1)];
            for (int p = 0; p < outline.length; p++) {
                outline[p] = ring[p / 2].getOrdinate(p % 2);
            }
            walls.prism(outline, 0, 32);
            shapes.add(shape);
        }
        Geometry free = JTS.toGeometry(new Envelope(0, side, 0, side)).difference(UnaryUnionOp.union(shapes));
        Geometry surely = free.buffer(-RADIUS - 0.02, 24);
        Geometry atMost = free.buffer(-RADIUS + 0.05, 24);
        IndexedFacetDistance toWalls = new IndexedFacetDistance(free.getBoundary());
        Navigator navigator = bake(FlatLevel.of(walls, side, side)).navigator();

        List<Vec3> places = new ArrayList<>();
        List<int[]> parts = new ArrayList<>();
        while (places.size() < 60) {
            Coordinate at = new Coordinate(random.nextDouble(side), random.nextDouble(side));
            if (partOf(surely, at) >= 0 && toWalls.distance(JTS.createPoint(at)) > 1.1 * RADIUS) {
                places.add(new Vec3(at.x, 0, at.y));
                parts.add(new int[] {partOf(surely, at), partOf(atMost, at)});
            }
        }
        int joined = 0;
        int apart = 0;
        for (int a = 0; a < places.size(); a++) {
            for (int b = 0; b < a; b++) {
                if (parts.get(a)[0] == parts.get(b)[0]) {
                    joined++;
                    Coordinate[] path = route(navigator, places.get(a), places.get(b)).stream()
                            .map(point -> new Coordinate(point.x(), point.z()))
                            .toArray(Coordinate[]::new);
                    assertThat(toWalls.isWithinDistance(JTS.createLineString(path), RADIUS - 0.08))
                            .as("from %s to %s", places.get(a), places.get(b))
                            .isFalse();
                } else if (parts.get(a)[1] != parts.get(b)[1]) {
                    apart++;
                    assertThat(navigator.isReachable(places.get(a), places.get(b)))
                            .isFalse();
                }
            }
        }
        assertThat(Math.min(joined, apart)).isGreaterThan(30);
    }

    private static int partOf(Geometry area, Coordinate point) {
        for (int part = 0; part < area.getNumGeometries(); part++) {
            if (SimplePointInAreaLocator.isContained(point, area.getGeometryN(part))) {
                return part;
            }
        }
        return -1;
    }
}
