package citadel.spatial.internal.collision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Shape;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SweepTest {
    private final Random random = new Random(1);

    private Vec3 randomVector(double reach) {
        return new Vec3(
                random.nextDouble(-reach, reach), random.nextDouble(-reach, reach), random.nextDouble(-reach, reach));
    }

    /** Triangles at all angles, some with no area, and a box for faces that lie along the axes. */
    private GameMap soup(UpAxis up) {
        Blockout soup = new Blockout().box(-1, -1, 1, 1, -1, 1);
        for (int i = 0; i < 30; i++) {
            Vec3 a = randomVector(6);
            Vec3 b = a.plus(randomVector(3));
            Vec3 c = i % 10 == 0 ? b : a.plus(randomVector(3));
            soup.triangle(
                    soup.vertex(a.x(), a.y(), a.z()),
                    soup.vertex(b.x(), b.y(), b.z()),
                    soup.vertex(c.x(), c.y(), c.z()));
        }
        return soup.map("soup").withFrame(new Frame(up, 1));
    }

    @ParameterizedTest
    @EnumSource(UpAxis.class)
    void spheresAndCapsulesStopWhereBruteForceDoes(UpAxis up) {
        GameMap map = soup(up);
        LevelCollision collision = new LevelCollision(map);
        int hits = 0;
        for (int i = 0; i < 300; i++) {
            Vec3 origin = randomVector(7);
            Vec3 move = i % 5 == 0 ? up.direction().times(-9) : randomVector(4).minus(origin);
            double radius = random.nextDouble(0.05, 0.8);
            double half = i % 3 == 0 ? 0 : random.nextDouble(1);
            Vec3 axis = up.direction().times(half);
            double expected = firstTouch(map.collision(), origin, move, axis, radius);
            Hit hit = collision.sweep(origin, move, radius, 2 * (half + radius));
            assertThat(hit == null ? Double.POSITIVE_INFINITY : hit.distance())
                    .isCloseTo(expected * move.length(), within(1e-3));
            if (hit != null && hit.distance() > 0) {
                hits++;
                Vec3 point = hit.point();
                assertThat(distance(map.collision(), hit.triangle(), point, Vec3.ZERO))
                        .isLessThan(1e-6);
                Vec3 onAxis = point.plus(hit.normal().times(radius));
                Vec3 offset = onAxis.minus(origin.plus(move.times(hit.distance() / move.length())));
                assertThat(offset.cross(up.direction()).length()).isLessThan(1e-6);
                assertThat(offset.length()).isLessThan(half + 1e-6);
            }
        }
        assertThat(hits).isBetween(100, 280);
    }

    private static double distance(TriangleMesh mesh, int triangle, Vec3 centre, Vec3 axis) {
        return Distances.segmentToTriangle(
                centre.minus(axis),
                centre.plus(axis),
                mesh.corner(triangle, 0),
                mesh.corner(triangle, 1),
                mesh.corner(triangle, 2));
    }

    private static double firstTouch(TriangleMesh mesh, Vec3 origin, Vec3 move, Vec3 axis, double radius) {
        double first = Double.POSITIVE_INFINITY;
        for (int i = 0; i < mesh.triangleCount(); i++) {
            int triangle = i;
            // No part of the shape touches a triangle that its centre stays this far from.
            if (Distances.least(t -> distance(mesh, triangle, origin.plus(move.times(t)), Vec3.ZERO))
                    > radius + axis.length() + 1e-3) {
                continue;
            }
            DoubleUnaryOperator gap = t -> distance(mesh, triangle, origin.plus(move.times(t)), axis) - radius;
            double touching = Distances.placeOfLeast(gap);
            if (gap.applyAsDouble(touching) < 0) {
                double clear = 0;
                for (int step = 0; step < 30; step++) {
                    double middle = (clear + touching) / 2;
                    if (gap.applyAsDouble(middle) < 0) {
                        touching = middle;
                    } else {
                        clear = middle;
                    }
                }
                first = Math.min(first, touching);
            }
        }
        return first;
    }

    @Test
    void aBoxIsClearAllTheWayAndStopsWhereItTouches() {
        GameMap map = soup(UpAxis.Y);
        LevelCollision collision = new LevelCollision(map);
        int hits = 0;
        for (int i = 0; i < 300; i++) {
            double radius = random.nextDouble(0.1, 0.8);
            Vec3 half = new Vec3(radius, random.nextDouble(0.1, 1), radius);
            Probe probe = new Probe(collision, Shape.box(radius, 2 * half.y()), false);
            Vec3 origin = randomVector(7);
            Vec3 move = randomVector(4).minus(origin);
            boolean overlaps = meets(map.collision(), origin, half);
            assertThat(probe.overlap(origin) != null).isEqualTo(overlaps);
            if (!overlaps) {
                ShapeContact contact = probe.sweep(origin, move);
                Vec3 made = contact == null ? move : move.times(contact.fraction());
                for (int step = 1; step <= 40; step++) {
                    assertThat(meets(map.collision(), origin.plus(made.times(step / 40.0)), half))
                            .isFalse();
                }
                if (contact != null) {
                    hits++;
                    assertThat(meets(map.collision(), origin.plus(made), half.plus(new Vec3(0.01, 0.01, 0.01))))
                            .isTrue();
                }
            }
        }
        assertThat(hits).isBetween(100, 280);
    }

    private static boolean meets(TriangleMesh mesh, Vec3 centre, Vec3 half) {
        return IntStream.range(0, mesh.triangleCount())
                .anyMatch(i -> Distances.boxMeetsTriangle(
                        centre, half, mesh.corner(i, 0), mesh.corner(i, 1), mesh.corner(i, 2)));
    }

    @Test
    void aShapeThatTouchesATiledFloorMovesAlongItAndOneSunkInItHitsAtOnce() {
        Blockout tiles = new Blockout();
        IntStream.range(0, 20).forEach(x -> tiles.box(x, 0, x + 1, 2, -1, 0.1));
        LevelCollision floor = new LevelCollision(tiles.map("tiles"));
        Vec3 along = new Vec3(18, 0, 0);
        assertThat(floor.sweep(new Vec3(0.5, 0.6, 1), along, 0.5, 0)).isNull();
        assertThat(floor.sweep(new Vec3(0.5, 1, 1), along, 0.4, 1.8)).isNull();
        assertThat(floor.sweep(new Vec3(0.5, 0.5, 1), along, 0.5, 0).distance()).isZero();
        assertThat(floor.sweep(new Vec3(0.5, 0.5, 1), Vec3.ZERO, 0.5, 0).normal())
                .isEqualTo(new Vec3(0, 1, 0));
    }

    @Test
    void aSheetStopsAnySpeedAndAnySize() {
        LevelCollision sheet =
                new LevelCollision(new Blockout().floor(0, 0, 10, 10, 0).map("sheet"));
        for (double radius : new double[] {0, 0.01, 2}) {
            for (double speed : new double[] {10, 1e6, 1e18}) {
                assertThat(sheet.sweep(new Vec3(3, 5, 3), new Vec3(0, -speed, 0), radius, 0)
                                .distance())
                        .isCloseTo(5 - radius, within(1e-4));
            }
        }
    }

    @Test
    void theGroundOfAFlatMapDoesNotStopASweep() {
        LevelCollision flat = new LevelCollision(FlatLevel.of(List.of("...#")));
        Hit hit = flat.sweep(new Vec3(16, 0, 16), new Vec3(100, 0, 0), 8, 0);
        assertThat(hit.distance()).isCloseTo(96 - 8 - 16, within(1e-6));
    }
}
