package citadel.spatial.internal.collision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Town;
import citadel.map.GameMap;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CollisionTest {
    private static final Vec3 UP = new Vec3(0, 1, 0);

    private final Random random = new Random(1);
    private final LevelCollision room = new LevelCollision(
            new Blockout().floor(0, 0, 10, 10, 0).box(4, 4, 6, 6, 0, 2).map("room"));

    private Vec3 randomVector(double reach) {
        return new Vec3(
                random.nextDouble(-reach, reach), random.nextDouble(-reach, reach), random.nextDouble(-reach, reach));
    }

    @Test
    void aHitFacesTheRayFromEitherSide() {
        GameMap map = new Blockout()
                .floor(0, 0, 10, 10, 0)
                .map("floor")
                .withSurfaces(new Surfaces(List.of("Mud"), new char[] {0, 1}));
        LevelCollision floor = new LevelCollision(map);
        assertThat(floor.raycast(new Vec3(7, 3, 2), UP.times(-4)))
                .isEqualTo(new Hit(new Vec3(7, 0, 2), UP, 3, 1, "Mud"));
        assertThat(floor.raycast(new Vec3(2, -1, 7), UP))
                .isEqualTo(new Hit(new Vec3(2, 0, 7), new Vec3(0, -1, 0), 1, 0, null));
    }

    @Test
    void aRayIsASegment() {
        assertThat(room.raycast(new Vec3(0, 1, 5), new Vec3(3.99, 0, 0))).isNull();
        assertThat(room.raycast(new Vec3(0, 1, 5), new Vec3(4, 0, 0))).isNotNull();
        assertThat(room.raycast(new Vec3(0, 1, 5), new Vec3(1e18, 0, 0)).point())
                .isEqualTo(new Vec3(4, 1, 5));
        assertThat(room.raycast(new Vec3(4, 1, 5), Vec3.ZERO)).isNull();
    }

    @Test
    void theLowerIndexWinsATie() {
        for (double along = 0.1; along < 3; along += 0.1) {
            assertThat(room.raycast(new Vec3(along, 1, along), UP.times(-7)).triangle())
                    .isEqualTo(0);
        }
    }

    @Test
    void sightIsBlockedByWhatLiesBetweenButNotByWhatTheEndsTouch() {
        assertThat(room.lineOfSight(new Vec3(0, 1, 5), new Vec3(9, 1, 5))).isFalse();
        assertThat(room.lineOfSight(new Vec3(0, 3, 5), new Vec3(9, 3, 5))).isTrue();
        assertThat(room.lineOfSight(new Vec3(1, 0, 5), new Vec3(4, 1, 5))).isTrue();
    }

    @Test
    void aSphereTouchesFacesEdgesAndCornersButNotTheInsideOfASolid() {
        for (Vec3 centre : List.of(new Vec3(5, 5, 5), new Vec3(7.8, 4.4, 5), new Vec3(7, 4, 8))) {
            assertThat(room.sphereOverlap(centre, 3.0001)).isTrue();
            assertThat(room.sphereOverlap(centre, 2.9999)).isFalse();
        }
        assertThat(room.sphereOverlap(new Vec3(5, 5, 5), 3)).isTrue();
        assertThat(room.sphereOverlap(new Vec3(5, 1, 5), 0.9)).isFalse();
    }

    @Test
    void theFloorOfAFlatMapIsGroundButNotSolid() {
        LevelCollision flat = new LevelCollision(FlatLevel.of(List.of("..#")));
        Vec3 open = new Vec3(16, 0, 16);
        assertThat(flat.groundBelow(open.plus(UP), 5)).isEqualTo(new Hit(open, UP, 1, Hit.GROUND, null));
        assertThat(flat.groundBelow(open, 5).distance()).isEqualTo(0);
        assertThat(flat.groundBelow(new Vec3(80, 50, 16), 99).point().y()).isEqualTo(32);
        assertThat(flat.groundBelow(new Vec3(16, 50, 16), 49)).isNull();
        assertThat(flat.sphereOverlap(open, 10)).isFalse();
        assertThat(flat.raycast(open, new Vec3(99, 0, 0)).point()).isEqualTo(new Vec3(64, 0, 16));
    }

    @Test
    void anEmptyMapHasNothingToHit() {
        LevelCollision empty = new LevelCollision(new Blockout().map("empty"));
        assertThat(empty.raycast(Vec3.ZERO, UP)).isNull();
        assertThat(empty.sphereOverlap(Vec3.ZERO, 9)).isFalse();
    }

    @Test
    void aTriangleSoupAgreesWithBruteForce() {
        Blockout soup = new Blockout();
        for (int i = 0; i < 1500; i++) {
            Vec3 centre = randomVector(20);
            for (int corner = 0; corner < 3; corner++) {
                Vec3 point = centre.plus(randomVector(i % 100 == 0 ? 15 : 1.5));
                soup.vertex(point.x(), point.y(), point.z());
            }
            soup.triangle(3 * i, 3 * i + 1, i % 50 == 1 ? 3 * i : 3 * i + 2);
        }
        TriangleMesh mesh = soup.mesh();
        LevelCollision collision = new LevelCollision(soup.map("soup"));
        int hits = 0;
        for (int i = 0; i < 3000; i++) {
            Vec3 origin = randomVector(22);
            Vec3 displacement = i % 4 == 0 ? UP.times(-30) : randomVector(20);
            double expected = BruteForce.raycast(mesh, origin, displacement);
            Hit hit = collision.raycast(origin, displacement);
            assertThat(hit == null ? Double.POSITIVE_INFINITY : hit.distance()).isCloseTo(expected, within(1e-9));
            if (hit != null) {
                hits++;
                assertThat(collision.sphereOverlap(origin, expected + 1e-9)).isTrue();
            }
        }
        assertThat(hits).isBetween(500, 2500);
    }

    /** The town's triangles are nearly all held as pairs. */
    @Test
    void pairedTrianglesKeepTheirOwnIndicesAndDistances() {
        GameMap town = Town.generate(25);
        TriangleMesh mesh = town.collision();
        LevelCollision collision = new LevelCollision(town);
        for (int i = 0; i < 1000; i++) {
            Vec3 origin = randomVector(6).plus(new Vec3(12, 2, 12));
            Hit hit = collision.raycast(origin, randomVector(30));
            if (hit != null) {
                assertThat(distance(mesh, hit.triangle(), hit.point())).isLessThan(1e-9);
            }
            double nearest = IntStream.range(0, mesh.triangleCount())
                    .mapToDouble(triangle -> distance(mesh, triangle, origin))
                    .min()
                    .orElseThrow();
            assertThat(collision.sphereOverlap(origin, nearest + 1e-9)).isTrue();
            assertThat(collision.sphereOverlap(origin, nearest - 1e-9)).isFalse();
        }
    }

    private static double distance(TriangleMesh mesh, int triangle, Vec3 point) {
        return Math.sqrt(TriangleDistance.squared(
                point, mesh.corner(triangle, 0), mesh.corner(triangle, 1), mesh.corner(triangle, 2)));
    }

    @Test
    void noRayLeavesAClosedMeshThroughAnEdgeOrACorner() {
        for (double offset : new double[] {0, 5000.3}) {
            Blockout drum = new Blockout().pillar(offset, offset, 7.3, 200, 0.1, -3.1, 4.7);
            TriangleMesh mesh = drum.mesh();
            LevelCollision collision = new LevelCollision(drum.map("drum"));
            for (int i = 0; i < 50_000; i++) {
                int triangle = random.nextInt(mesh.triangleCount());
                Vec3 from = mesh.corner(triangle, i % 3);
                Vec3 target =
                        from.plus(mesh.corner(triangle, (i + 1) % 3).minus(from).times(i % 2 * random.nextDouble()));
                Vec3 origin = randomVector(3).plus(new Vec3(offset, 0, offset));
                assertThat(collision.raycast(origin, target.minus(origin).times(2)))
                        .isNotNull();
            }
        }
    }

    @Test
    void thousandsOfCopiesOfOneTriangleDoNotOverflowTheTree() {
        Blockout pile = new Blockout();
        for (int i = 0; i < 5000; i++) {
            pile.floor(0, 0, 1, 1, 0);
        }
        assertThat(new LevelCollision(pile.map("pile"))
                        .raycast(new Vec3(0.2, 1, 0.7), UP.times(-2))
                        .triangle())
                .isEqualTo(0);
    }
}
