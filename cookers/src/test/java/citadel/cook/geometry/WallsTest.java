package citadel.cook.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Plan;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.math.Vector2D;

class WallsTest {
    private static final GeometryFactory JTS = new GeometryFactory();
    private static final double HEIGHT = 2;

    @Test
    void overlappingBlocksGiveJustTheOutlineOfTheirUnion() throws MapException {
        Random random = new Random(1);
        for (int round = 0; round < 80; round++) {
            WallBuilder walls = new WallBuilder(1);
            WallBuilder.Batch batch = walls.batch(HEIGHT, "");
            Geometry union = JTS.createPolygon();
            int largest = 1 + round % 5;
            for (int left = random.nextInt(1, 60); left > 0; left--) {
                int x = random.nextInt(-5, 5);
                int y = random.nextInt(-5, 5);
                Envelope block = new Envelope(x, x + 1 + random.nextInt(largest), y, y + 1 + random.nextInt(largest));
                batch.addBlock(block, 0, 0);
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
            WallBuilder walls = new WallBuilder(1);
            WallBuilder.Batch batch = walls.batch(HEIGHT, "");
            batch.addPrism(PlanShapes.polygon(outline).get(0), 0, 0);
            assertSolidOf(JTS.createPolygon(Triangulator.ring(outline)), walls.build());
        }
    }

    @Test
    void eachRectangularCapIsTwoConsecutiveTriangles() throws MapException {
        WallBuilder walls = new WallBuilder(1);
        WallBuilder.Batch batch = walls.batch(HEIGHT, "");
        batch.addPrism(PlanShapes.polygon(WallFootprint.rectangle(3, 4)).get(0), 10, 10);
        batch.addBlock(new Envelope(0, 2, 0, 1), 0, 0);
        batch.addBlock(new Envelope(0, 1, 1, 2), 0, 0);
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

    static List<Lattice> lattices() {
        Vector2D down = new Vector2D(-4, 2);
        return List.of(
                new ParallelogramLattice(7, new Vector2D(4, 2), down, down),
                new ParallelogramLattice(0, new Vector2D(1, -3), down, down),
                new StaggeredLattice(false, false, 4, 2, 0),
                new StaggeredLattice(true, true, 4, 2, 0),
                new StaggeredLattice(false, true, 7, 3, 6),
                new StaggeredLattice(true, false, 7, 3, 6),
                new StaggeredLattice(false, false, 4, 0, 6));
    }

    @ParameterizedTest
    @MethodSource("lattices")
    void cellsMergeIntoTheirUnionAndTheGroundIsThatOfAllCells(Lattice lattice) throws MapException {
        Random random = new Random(3);
        for (int round = 0; round < 10; round++) {
            WallBuilder walls = new WallBuilder(1);
            Geometry solid = JTS.createPolygon();
            Geometry all = JTS.createPolygon();
            for (int i = 0; i < 30; i++) {
                int column = i % 5 - 2;
                int row = i / 5 - 3;
                Coordinate anchor = lattice.anchor(column, row);
                Geometry cell = AffineTransformation.translationInstance(anchor.x, anchor.y)
                        .transform(JTS.createPolygon(Triangulator.ring(lattice.cell())));
                all = all.union(cell);
                for (int times = random.nextInt(3); times > 0; times--) {
                    walls.batch(HEIGHT, "").addCell(lattice, column, row, 0, 0);
                    solid = solid.union(cell);
                }
            }
            assertSolidOf(solid, walls.build());
            TriangleMesh ground = walls.groundUnder(lattice, new Envelope(-2, 3, -3, 3));
            for (int t = 0; t < ground.triangleCount(); t++) {
                Coordinate[] ring = new Coordinate[4];
                for (int i = 0; i < 4; i++) {
                    ring[i] = new Coordinate(
                            ground.corner(t, i % 3).x(), ground.corner(t, i % 3).z());
                }
                all = all.symDifference(JTS.createPolygon(ring));
            }
            assertThat(all.getArea()).isCloseTo(0, within(1e-6));
        }
    }

    private static void assertSolidOf(Geometry plan, TriangleMesh mesh) {
        assertThat(Plan.capArea(mesh)).isCloseTo(plan.getArea(), within(1e-6));
        assertThat(Plan.wallArea(mesh)).isCloseTo(plan.getLength() * HEIGHT, within(1e-3));
        assertThat(Plan.volume(mesh)).isCloseTo(plan.getArea() * HEIGHT, within(1e-6));
    }

    @Test
    void aPolygonThatCrossesItselfGivesTheSameMeshEveryTime() throws MapException {
        double[] bowTieWithSpikes = {0, 0, -9, -3, 0, 0, 40, 10, 40, 0, 50, -7, 40, 0, 0, 40};
        Set<TriangleMesh> results = new HashSet<>();
        for (int round = 0; round < 50; round++) {
            WallBuilder walls = new WallBuilder(1);
            for (WallFootprint piece : PlanShapes.polygon(bowTieWithSpikes)) {
                walls.batch(HEIGHT, "").addPrism(piece, 0, 0);
            }
            results.add(walls.build());
        }
        assertThat(results).hasSize(1);
    }
}
