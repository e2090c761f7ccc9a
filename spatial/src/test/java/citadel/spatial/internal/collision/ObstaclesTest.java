package citadel.spatial.internal.collision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Turned;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ObstaclesTest {
    private static final Vec3 EAST = new Vec3(10, 0, 0);

    private final Random random = new Random(1);
    private final GameMap floor = new Blockout().floor(-20, -20, 20, 20, 0).map("floor");
    private final LevelCollision shared = new LevelCollision(floor);
    private final Obstacles obstacles = new Obstacles(UpAxis.Y);
    private final LevelCollision room = shared.with(obstacles);

    private Vec3 randomVector(double reach) {
        return new Vec3(
                random.nextDouble(-reach, reach), random.nextDouble(-reach, reach), random.nextDouble(-reach, reach));
    }

    @Test
    void aCrateBlocksEveryQueryOfItsRoomUntilItIsRemoved() {
        Obstacle crate = new Obstacle.Box(new Vec3(5, 1, 0), new Vec3(2, 2, 2), 0);
        Vec3 eye = new Vec3(0, 1, 0);
        Vec3 above = new Vec3(5, 3, 0);
        obstacles.add(7, crate);
        assertThat(room.raycast(eye, EAST))
                .isEqualTo(new Hit(new Vec3(4, 1, 0), new Vec3(-1, 0, 0), 4, Hit.GROUND, null, 7));
        assertThat(room.groundBelow(above, 5))
                .isEqualTo(new Hit(new Vec3(5, 2, 0), new Vec3(0, 1, 0), 1, Hit.GROUND, null, 7));
        assertThat(room.lineOfSight(eye, eye.plus(EAST))).isFalse();
        assertThat(room.lineOfSight(eye, new Vec3(4, 1, 0))).isTrue();
        assertThat(room.sphereOverlap(new Vec3(3.5, 1, 0), 0.5)).isTrue();
        assertThat(room.sphereOverlap(new Vec3(3.5, 1, 0), 0.49)).isFalse();
        assertThat(room.sphereOverlap(crate.center(), 0)).isTrue();
        assertThat(room.sweep(eye, EAST, 0.5, 1.5).obstacle()).isEqualTo(7);
        assertThat(room.raycast(crate.center(), EAST).point()).isEqualTo(new Vec3(6, 1, 0));
        assertThat(shared.raycast(eye, EAST)).isNull();

        assertThat(obstacles.remove(7)).isEqualTo(crate);
        assertThat(obstacles.remove(7)).isNull();
        assertThat(room.raycast(eye, EAST)).isNull();
        assertThat(room.groundBelow(above, 5)).isEqualTo(shared.groundBelow(above, 5));
    }

    /** The same solids as triangles are the oracle. A cylinder has 360 sides there. */
    @Test
    void obstaclesAnswerAsTheirMeshesDoWhicheverAxisIsUp() throws MapException {
        Blockout meshes = new Blockout().floor(-20, -20, 20, 20, 0);
        Obstacles turned = new Obstacles(UpAxis.Z);
        for (int id = 1; id <= 40; id++) {
            Vec3 centre = randomVector(10);
            Vec3 size = new Vec3(random.nextDouble(0.1, 4), random.nextDouble(0.1, 4), random.nextDouble(0.1, 4));
            double bottom = centre.y() - size.y() / 2;
            double yaw = random.nextDouble(7);
            if (id % 2 == 0) {
                obstacles.add(id, new Obstacle.Cylinder(centre, size.x() / 2, size.y()));
                turned.add(id, new Obstacle.Cylinder(Turned.point(centre), 50 * size.x(), 100 * size.y()));
                meshes.pillar(centre.x(), centre.z(), size.x() / 2, 360, 0, bottom, bottom + size.y());
            } else {
                obstacles.add(id, new Obstacle.Box(centre, size, yaw));
                turned.add(
                        id,
                        new Obstacle.Box(Turned.point(centre), new Vec3(size.x(), size.z(), size.y()).times(100), yaw));
                meshes.prism(outline(centre, size, yaw), bottom, bottom + size.y());
            }
        }
        LevelCollision oracle = new LevelCollision(meshes.map("meshes"));
        LevelCollision zUp = new LevelCollision(Turned.map(floor)).with(turned);
        int hits = 0;
        for (int i = 0; i < 1000; i++) {
            Vec3 origin = randomVector(12);
            Vec3 move = randomVector(8).minus(origin);
            Hit ray = oracle.raycast(origin, move);
            assertSame(room.raycast(origin, move), ray, 1);
            assertSame(zUp.raycast(Turned.point(origin), Turned.point(move)), ray, 100);
            assertThat(room.lineOfSight(origin, origin.plus(move))).isEqualTo(ray == null);
            assertSame(room.groundBelow(origin, 9), oracle.groundBelow(origin, 9), 1);
            if (!room.sphereOverlap(origin, 1)) {
                assertThat(oracle.sphereOverlap(origin, 1)).isFalse();
                Hit sweep = oracle.sweep(origin, move, 0.3, 1.5);
                assertSame(room.sweep(origin, move, 0.3, 1.5), sweep, 1);
                assertSame(zUp.sweep(Turned.point(origin), Turned.point(move), 30, 150), sweep, 100);
                Shape box = Shape.box(0.4, 1);
                assertThat(new Probe(room, box, false)
                                .advance(origin, move)
                                .distanceTo(new Probe(oracle, box, false).advance(origin, move)))
                        .isLessThan(0.02);
                hits += sweep != null && room.sweep(origin, move, 0.3, 1.5).obstacle() != 0 ? 1 : 0;
            }
        }
        assertThat(hits).isGreaterThan(200);
    }

    /** By the right-hand rule about Y, +X turns towards -Z. */
    private static double[] outline(Vec3 centre, Vec3 size, double yaw) {
        double[] outline = new double[8];
        for (int corner = 0; corner < 4; corner++) {
            double x = (corner == 1 || corner == 2 ? 0.5 : -0.5) * size.x();
            double z = (corner >= 2 ? 0.5 : -0.5) * size.z();
            outline[2 * corner] = centre.x() + x * Math.cos(yaw) + z * Math.sin(yaw);
            outline[2 * corner + 1] = centre.z() - x * Math.sin(yaw) + z * Math.cos(yaw);
        }
        return outline;
    }

    private static void assertSame(Hit actual, Hit expected, double scale) {
        assertThat(actual == null).isEqualTo(expected == null);
        if (expected != null) {
            assertThat(actual.distance() / scale).isCloseTo(expected.distance(), within(0.01));
            Vec3 normal = scale == 1
                    ? expected.normal()
                    : Turned.point(expected.normal()).times(0.01);
            assertThat(actual.normal().distanceTo(normal)).isLessThan(0.03);
        }
    }

    @Test
    void farAndHugeObstaclesLeaveTheOthersWorking() {
        obstacles.add(1, new Obstacle.Box(new Vec3(0, -2e9, 0), new Vec3(1e12, 1e9, 1e12), 1));
        for (int id = 2; id < 10_002; id++) {
            obstacles.add(id, new Obstacle.Cylinder(new Vec3(1e15, 0, id), 1, 1));
            obstacles.remove(id);
        }
        obstacles.add(20_000, new Obstacle.Cylinder(new Vec3(5, 1, 0), 1, 2));
        assertThat(room.raycast(new Vec3(0, 1, 0), EAST).distance()).isCloseTo(4, within(1e-9));
        assertThat(room.raycast(new Vec3(0, -1, 0), new Vec3(0, -1e10, 0)).obstacle())
                .isEqualTo(1);
    }

    /** In order along a line is the worst case for a tree that does not balance itself. */
    @Test
    void aQueryAmongManyLooksAtFewAndFindsJustThoseThatRemain() {
        List<PrismTree.Leaf> leaves = new ArrayList<>();
        PrismTree tree = new PrismTree();
        for (int id = 0; id < 20_000; id++) {
            leaves.add(new PrismTree.Leaf(
                    new Prism(id, new Obstacle.Cylinder(new Vec3(3.0 * id, 0, 0), 1, 2), UpAxis.Y)));
            tree.add(leaves.get(id));
        }
        for (int id = 0; id < 20_000; id += 3) {
            tree.remove(leaves.get(id));
        }
        for (int id = 0; id < 20_000; id += 7) {
            List<Long> offered = new ArrayList<>();
            tree.visit(
                    new SweptBox(new Vec3(3.0 * id, 0, -5), new Vec3(0, 0, 10), Vec3.ZERO),
                    p -> offered.add(p.prism.id));
            assertThat(offered).isEqualTo(id % 3 == 0 ? List.of() : List.of((long) id));
        }
        PrismTree.Node root = leaves.get(1);
        while (root.parent != null) {
            root = root.parent;
        }
        assertThat(root.height).isLessThan(40);
    }
}
