package citadel.cook.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Plan;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

class WallsTest {
    private static final GeometryFactory JTS = new GeometryFactory();
    private static final double HEIGHT = 2;

    @Test
    void overlappingBlocksGiveJustTheOutlineOfTheirUnion() throws MapException {
        Random random = new Random(1);
        for (int round = 0; round < 80; round++) {
            Walls walls = new Walls(1, HEIGHT);
            Geometry union = JTS.createPolygon();
            int largest = 1 + round % 5;
            for (int left = random.nextInt(1, 60); left > 0; left--) {
                int x = random.nextInt(-5, 5);
                int y = random.nextInt(-5, 5);
                Envelope block = new Envelope(x, x + 1 + random.nextInt(largest), y, y + 1 + random.nextInt(largest));
                walls.addBlock(block, 0, 0);
                union = union.union(JTS.toGeometry(block));
            }
            TriangleMesh mesh = walls.build();
            assertSolidOf(union, mesh);
            for (int x = -5; x < 10; x++) {
                for (int y = -5; y < 10; y++) {
                    boolean inside = union.covers(JTS.toGeometry(new Envelope(x, x + 1, y, y + 1)));
                    assertThat(Plan.capsOver(mesh, x + 0.3183, y + 0.7071)).isEqualTo(inside ? 1 : 0);
                }
            }
        }
    }

    @Test
    void starShapedPolygonsInEitherWindingGiveClosedPrisms() throws MapException {
        Random random = new Random(2);
        for (int round = 0; round < 80; round++) {
            double[] outline = new double[2 * random.nextInt(3, 20)];
            for (int i = 0; i < outline.length; i += 2) {
                double angle = (round % 2 == 0 ? 2 : -2) * Math.PI * i / outline.length;
                double radius = random.nextDouble(10, 100);
                outline[i] = Math.rint(radius * Math.cos(angle));
                outline[i + 1] = Math.rint(radius * Math.sin(angle));
            }
            Walls walls = new Walls(1, HEIGHT);
            walls.addPrism(Footprint.of(outline), 0, 0);
            assertSolidOf(JTS.createPolygon(Triangulator.ring(outline)), walls.build());
        }
    }

    @Test
    void eachRectangularCapIsTwoConsecutiveTriangles() throws MapException {
        Walls walls = new Walls(1, HEIGHT);
        walls.addPrism(Footprint.of(Footprint.rectangle(3, 4)), 10, 10);
        walls.addBlock(new Envelope(0, 2, 0, 1), 0, 0);
        walls.addBlock(new Envelope(0, 1, 1, 2), 0, 0);
        TriangleMesh mesh = walls.build();
        int caps = 0;
        for (int t = 0; t < mesh.triangleCount(); t += 2) {
            Set<Vec3> corners = new HashSet<>();
            for (int i = 0; i < 6; i++) {
                corners.add(mesh.corner(t + i / 3, i % 3));
            }
            assertThat(corners).hasSize(4);
            caps += corners.stream().map(Vec3::y).distinct().count() == 1 ? 1 : 0;
        }
        assertThat(caps).isEqualTo(6);
    }

    private static void assertSolidOf(Geometry plan, TriangleMesh mesh) {
        assertThat(Plan.capArea(mesh)).isCloseTo(plan.getArea(), within(1e-6));
        assertThat(Plan.wallArea(mesh)).isCloseTo(plan.getLength() * HEIGHT, within(1e-6));
        assertThat(Plan.volume(mesh)).isCloseTo(plan.getArea() * HEIGHT, within(1e-6));
    }
}
