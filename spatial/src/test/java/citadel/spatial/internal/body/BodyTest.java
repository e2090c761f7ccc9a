package citadel.spatial.internal.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Turned;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Obstacles;
import citadel.spatial.movement.BodyOptions;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** In metres, with a body 0.4 in radius and 1.8 tall that climbs 0.4 and 45 degrees. */
@ParameterizedClass
@ValueSource(strings = {"capsule", "box"})
class BodyTest {
    private static final double STEP = 1.0 / 60;

    private final boolean box;
    private final Obstacles obstacles = new Obstacles(UpAxis.Y);

    BodyTest(String shape) {
        box = shape.equals("box");
    }

    private BodyOptions options(double radius, double height) {
        return new BodyOptions(
                box ? Shape.box(radius, height) : Shape.capsule(radius, height), 9.8, 0, 0, 1e9, 0.4, 45);
    }

    private static Blockout floor() {
        return new Blockout().floor(-30, -30, 30, 30, 0);
    }

    private SweptBody at(Blockout level, double x, double y, double z) {
        LevelCollision collision = new LevelCollision(level.map("level")).with(obstacles);
        return new SweptBody(collision, options(0.4, 1.8), new Vec3(x, y, z), Vec3.ZERO);
    }

    private SweptBody standing(Blockout level, double x, double feet, double z) {
        SweptBody body = at(level, x, feet + 0.95, z);
        run(body, 1);
        assertThat(body.isGrounded()).isTrue();
        return body;
    }

    private static void run(SweptBody body, double seconds) {
        run(body, seconds, each -> {});
    }

    private static void run(SweptBody body, double seconds, Consumer<SweptBody> check) {
        for (int i = 0; i < Math.round(seconds / STEP); i++) {
            body.step(STEP);
            check.accept(body);
        }
    }

    private static void assertAt(SweptBody body, double x, double y, double z) {
        assertThat(body.position().distanceTo(new Vec3(x, y, z)))
                .as("%s", body.position())
                .isLessThan(0.002);
    }

    @Test
    void withNoMapItFallsByTheStatedFormula() {
        BodyOptions options = new BodyOptions(options(0.4, 1.8).shape(), 10, 2, 0.5, 3, 0.4, 45);
        SweptBody body = new SweptBody(
                new LevelCollision(GameMap.of("", TriangleMesh.EMPTY).withFrame(Frame.Y_UP_METERS)),
                options,
                Vec3.ZERO,
                Vec3.ZERO);
        double height = 0;
        double speed = 0;
        for (int i = 0; i < 60; i++) {
            body.step(STEP);
            height -= speed * STEP;
            speed = Math.min(3, (speed + 8 * STEP) * (1 - 0.5 * STEP));
            assertThat(body.position().y()).isCloseTo(height, within(1e-12));
        }
        assertThat(body.velocity().y()).isCloseTo(-3, within(1e-12));
        assertThat(body.isGrounded()).isFalse();
    }

    /** P15. */
    @Test
    void itSlidesOverSeamsWithNoSnagOrBump() {
        Blockout level = new Blockout();
        for (int x = 0; x < 20; x++) {
            level.box(x, 0, x + 1, 1, 0, 1).box(x, 0, x + 1, 1, 1, 2);
            for (int z = 0; z < 4; z++) {
                level.box(x, z, x + 1, z + 1, -1, 0);
            }
        }
        for (double push : new double[] {3, 0.01, 30}) {
            SweptBody body = standing(level, 0.5, 0, 1.401);
            body.setIntent(new Vec3(3, 0, -push));
            run(body, 1.5);
            for (int i = 0; i < 260; i++) {
                Vec3 before = body.position();
                body.step(STEP);
                assertThat(body.position().x() - before.x()).isCloseTo(3 * STEP, within(1e-6));
                assertThat(body.position().y()).isCloseTo(before.y(), within(1e-9));
                assertThat(body.position().z()).isCloseTo(1.4, within(1e-3));
                assertThat(body.isGrounded()).isTrue();
            }
        }
    }

    @Test
    void itSlidesAlongATurnedWallOfBoxesOrOfObstacles() {
        double cos = Math.cos(0.4);
        double sin = Math.sin(0.4);
        Blockout level = floor();
        for (int i = 0; i < 20; i++) {
            double x = i * cos;
            double z = i * sin;
            if (i < 10) {
                level.prism(
                        new double[] {x + sin, z - cos, x + cos + sin, z + sin - cos, x + cos, z + sin, x, z}, 0, 2);
            } else {
                Vec3 centre = new Vec3(x + (cos + sin) / 2, 1, z + (sin - cos) / 2);
                obstacles.add(i, new Obstacle.Box(centre, new Vec3(1, 2, 1), -0.4));
            }
        }
        Vec3 along = new Vec3(cos, 0, sin);
        SweptBody body = standing(level, 0, 0, 1);
        body.setIntent(along.times(3).plus(new Vec3(2 * sin, 0, -2 * cos)));
        run(body, 1);
        run(
                body,
                5,
                each -> assertThat(each.velocity().distanceTo(along.times(3))).isLessThan(0.01));
        assertThat(body.position().dot(along)).isGreaterThan(17);
    }

    /** P16. */
    @Test
    void aThinWallStopsAnySpeed() {
        for (double speed : new double[] {600, 1e5, 1e8}) {
            for (double rise : new double[] {0, 1}) {
                SweptBody body = standing(floor().box(5, -30, 5.05, 30, 0, 3), 0, 0, 0);
                body.addVelocity(new Vec3(speed, rise, 0));
                body.step(STEP);
                assertThat(body.position().x()).isBetween(4.59, 4.6);
                assertThat(body.velocity().x()).isZero();
            }
        }
    }

    /** P17. */
    @Test
    void itClimbsALowStepButNotALedge() {
        for (double speed : new double[] {0.05, 3, 20}) {
            for (double height : new double[] {0.05, 0.3, 0.4, 0.45, 0.6}) {
                SweptBody body = standing(floor().box(0.5, -30, 300, 30, 0, height), 0, 0, 0);
                body.setIntent(new Vec3(speed, 0, speed / 4));
                run(body, 1 / speed + 1, each -> assertThat(each.isGrounded()).isTrue());
                assertThat(body.position().y() - 0.9)
                        .as("%s high at %s", height, speed)
                        .isCloseTo(height <= 0.4 ? height : 0, within(0.002));
            }
        }
    }

    /** P17. */
    @Test
    void aRoundBaseDoesNotRollUpALedgeThatItTouches() {
        LevelCollision ledge =
                new LevelCollision(floor().box(5, -30, 30, 30, 0, 0.6).map("ledge"));
        for (double radius : new double[] {0.7, 1, 3}) {
            SweptBody body = new SweptBody(ledge, options(radius, 2 * radius), new Vec3(0, radius, 0), Vec3.ZERO);
            body.setIntent(new Vec3(4, 0, 0.5));
            run(body, 4, each -> assertThat(each.position().y()).isCloseTo(radius, within(0.01)));
            assertThat(body.position().x()).isLessThan(5);
        }
        SweptBody hopper = standing(floor().box(5, -30, 30, 30, 0, 0.6), 4, 0, 0);
        hopper.setIntent(new Vec3(4, 0, 0));
        for (int hop = 0; hop < 5; hop++) {
            hopper.addVelocity(new Vec3(0, Math.sqrt(2 * 9.8 * 0.25), 0));
            run(hopper, 1.5);
        }
        assertAt(hopper, 4.6, 0.9, 0);
    }

    /** P17. */
    @Test
    void itCannotClimbASteepSlopeByTinyMovesOrByJumping() {
        for (double speed : new double[] {0.02, 0.5, 20}) {
            SweptBody body = standing(floor().ramp(0.5, -30, 5.5, 30, 0, 5 * Math.sqrt(3)), 0, 0, 0);
            body.setIntent(new Vec3(speed, 0, 0));
            run(body, 30, each -> {
                assertThat(each.position().y()).isCloseTo(0.9, within(0.002));
                assertThat(each.isGrounded()).isTrue();
            });
            for (int jump = 0; jump < 5; jump++) {
                body.addVelocity(new Vec3(0, 4, 0));
                run(body, 4, each -> assertThat(each.position().y()).isLessThan(0.9 + 0.9));
                assertThat(body.isGrounded()).isTrue();
            }
        }
    }

    @Test
    void itRestsOnAWalkableSlopeAndSlidesOffASteepOne() {
        SweptBody body = at(floor().ramp(0, -5, 10, 5, 0, 10), 5, 7, 0);
        run(body, 10, each -> assertThat(each.position().x()).isCloseTo(5, within(1e-9)));
        assertThat(body.isGrounded()).isTrue();
        assertThat(body.isResting()).isTrue();

        SweptBody slider = at(floor().ramp(0, -5, 10, 5, 0, 12), 5, 8, 0);
        run(slider, 5);
        assertThat(slider.position().y()).isCloseTo(0.9, within(0.002));
    }

    @Test
    void itKeepsToRampsAndStairsUpAndDownAtFullSpeed() {
        Blockout stairs = floor().box(6, -3, 8, 3, 0, 4).box(-30, 1, 30, 2, 0, 9);
        for (int i = 0; i < 20; i++) {
            stairs.box(0.3 * i, -3, 6, 3, 0, 0.2 * (i + 1));
        }
        stairs.ramp(8, -3, 12, 3, 4, 0);
        for (double speed : new double[] {1, 5, 20, -1, -5, -20}) {
            double start = speed > 0 ? -8 : 20;
            SweptBody body = standing(stairs, start, 0, 0.5);
            body.setIntent(new Vec3(speed, 0, 1));
            run(
                    body,
                    24 / Math.abs(speed),
                    each -> assertThat(each.isGrounded())
                            .as("at %s, %s", speed, each.position())
                            .isTrue());
            // Steering takes a twelfth of a second to reach the speed.
            assertThat(body.position().x()).isCloseTo(start + Math.signum(speed) * 24 - speed / 12, within(0.1));
        }
    }

    @Test
    void roughGroundWithinTheSlopeNeverSlowsOrDropsIt() {
        Random random = new Random(1);
        Blockout rough = new Blockout();
        for (int i = 0; i < 81 * 81; i++) {
            int corner = rough.vertex(i % 81 * 0.5 - 20, random.nextDouble(0.3), Math.floorDiv(i, 81) * 0.5 - 20);
            if (i % 81 > 0 && i > 81) {
                rough.triangle(corner, corner - 1, corner - 82).triangle(corner, corner - 82, corner - 81);
            }
        }
        SweptBody body = standing(rough, 0, 0.5, 0);
        for (int walk = 0; walk < 20; walk++) {
            Vec3 intent = new Vec3(Math.cos(walk), 0, Math.sin(walk)).times(0.2 + walk / 3.0);
            body.place(new Vec3(0, 1.3, 0), intent);
            body.setIntent(intent);
            run(body, 0.5);
            run(body, 2, each -> assertThat(each.isGrounded()).isTrue());
            Vec3 end = intent.times(2.5);
            assertThat(Math.hypot(body.position().x() - end.x(), body.position().z() - end.z()))
                    .isLessThan(0.02);
        }
    }

    @Test
    void itStepsOverAThresholdUnderALowLintel() {
        SweptBody body = standing(floor().box(2, -5, 2.2, 5, 0, 0.08).box(2, -5, 2.2, 5, 2, 4), 0, 0, 0);
        body.setIntent(new Vec3(2, 0, 0));
        run(body, 2);
        assertThat(body.position().x()).isGreaterThan(3.5);
    }

    @Test
    void itFallsFromALedgeAndIsNotSnappedDown() {
        SweptBody body = standing(floor().box(-5, -5, 1, 5, 0, 1.5), 0, 1.5, 0);
        body.setIntent(new Vec3(3, 0, 0));
        int airborne = 0;
        for (int i = 0; i < 120; i++) {
            body.step(STEP);
            airborne += body.isGrounded() ? 0 : 1;
        }
        assertThat(airborne).isBetween(26, 36);
        assertThat(body.position().y()).isCloseTo(0.9, within(0.002));
    }

    @Test
    void itBrakesOnTheGroundButAnImpulseCarries() {
        SweptBody body = standing(floor(), 0, 0, 0);
        body.addVelocity(new Vec3(12, 0, 0));
        run(body, 1);
        assertAt(body, 1, 0.9, 0);
        assertThat(body.velocity()).isEqualTo(Vec3.ZERO);

        body.addVelocity(new Vec3(0, 4.9, 5));
        run(body, 0.9, each -> assertThat(each.velocity().z()).isEqualTo(5));
        body.setIntent(new Vec3(4, 99, 0));
        run(body, 2);
        assertThat(body.velocity().distanceTo(new Vec3(4, 0, 0))).isLessThan(1e-6);
        body.setIntent(Vec3.ZERO);
        run(body, 1);
        assertThat(body.isResting()).isTrue();
    }

    @Test
    void itIsStillInCornersOfAnyAngle() {
        for (double spread : new double[] {1, 5, 15}) {
            Blockout level = floor().prism(new double[] {5, 0, 0, -spread, 9, -spread}, 0, 3)
                    .prism(new double[] {5, 0, 9, spread, 0, spread}, 0, 3);
            SweptBody body = standing(level, 0, 0, 0.2);
            body.setIntent(new Vec3(5, 0, 0.3));
            run(body, 6);
            Vec3 rest = body.position();
            assertThat(rest.x()).isGreaterThan(2);
            run(body, 1, each -> {
                assertThat(each.position().distanceTo(rest)).isLessThan(1e-9);
                assertThat(each.velocity()).isEqualTo(Vec3.ZERO);
            });
        }
    }

    @Test
    void itComesToRestBetweenTwoSteepSlopes() {
        SweptBody body = at(new Blockout().ramp(-2, -5, 0, 5, 6, 0).ramp(0, -5, 2, 5, 0, 6), 0.3, 5, 0);
        run(body, 4);
        assertThat(body.isGrounded()).isTrue();
        assertThat(body.isResting()).isTrue();
    }

    @Test
    void aRestingBodyFallsWhenItsCrateGoes() {
        obstacles.add(1, new Obstacle.Cylinder(new Vec3(0, 1, 0), 1, 2));
        SweptBody body = standing(floor(), 0, 2, 0);
        assertThat(body.isResting()).isTrue();
        assertAt(body, 0, 2.9, 0);
        obstacles.remove(1);
        run(body, 1);
        assertAt(body, 0, 0.9, 0);
    }

    @Test
    void aBodyPlacedInSomethingLeavesByTheNearSide() {
        Blockout level = floor().box(5, -30, 5.2, 30, 0, 3);
        // Where it is put along X and Y, and where it must end along X.
        for (double[] place :
                new double[][] {{0, 0, 0}, {0, -0.1, 0}, {4.9, 0.9, 4.6}, {5.05, 0, 4.6}, {5.15, 0.9, 5.6}}) {
            SweptBody body = at(level, place[0], place[1], 0);
            run(body, 1);
            assertAt(body, place[2], 0.9, 0);
        }
    }

    @Test
    void aDoorPushesItOutButNeverThroughAWall() {
        SweptBody body = standing(floor().box(5, -30, 5.02, 30, 0, 3), 0, 0, 0);
        obstacles.add(1, new Obstacle.Box(new Vec3(0.05, 1.5, 0), new Vec3(0.2, 3, 4), 0));
        body.step(STEP);
        assertAt(body, -0.45, 0.9, 0);

        body.place(new Vec3(4.59, 0.9, 0.3), Vec3.ZERO);
        run(body, 1);
        obstacles.add(2, new Obstacle.Box(new Vec3(3.8, 1.5, 0), new Vec3(2, 3, 2), 0));
        run(body, 1);
        assertThat(body.position().x()).isLessThan(4.6);
        assertThat(body.position().z()).isBetween(1.2, 2.0);
    }

    @Test
    void aBuildingThatIsPutOnItLeavesItAtTheNearestSide() {
        SweptBody body = standing(floor(), 2, 0, 1);
        obstacles.add(1, new Obstacle.Box(new Vec3(0, 20, 0), new Vec3(40, 40, 40), 0));
        run(body, 0.5);
        assertAt(body, 20.4, 0.9, 1);
    }

    @Test
    void aBuoyantBodyComesToRestAtTheCeiling() {
        BodyOptions balloon = new BodyOptions(options(0.4, 1.8).shape(), 9.8, 12, 0, 20, 0.4, 45);
        LevelCollision room =
                new LevelCollision(floor().floor(-30, -30, 30, 30, 4).map("room"));
        SweptBody body = new SweptBody(room, balloon, Vec3.ZERO, Vec3.ZERO);
        run(body, 3);
        assertAt(body, 0, 3.1, 0);
        assertThat(body.isGrounded()).isFalse();
        assertThat(body.isResting()).isTrue();
    }

    @Test
    void withNoWayOutItWaitsUntilThereIsOne() {
        Blockout cell = floor().floor(-1, -1, 1, 1, 2)
                .box(-1.02, -1, -1, 1, 0, 2)
                .box(1, -1, 1.02, 1, 0, 2)
                .box(-1, -1.02, 1, -1, 0, 2)
                .box(-1, 1, 1, 1.02, 0, 2);
        SweptBody body = standing(cell, 0.5, 0, 0);
        obstacles.add(1, new Obstacle.Box(new Vec3(0, 1, 0), new Vec3(2, 2, 2), 0));
        body.setIntent(new Vec3(-3, 0, 0));
        run(body, 1);
        assertAt(body, 0.5, 0.9, 0);
        obstacles.remove(1);
        run(body, 1);
        assertAt(body, -0.6, 0.9, 0);
    }

    @Test
    void anObstacleDoesNotPushItThroughWallsThatAreWoundOutwards() {
        SweptBody body = standing(floor().box(-0.5, -0.5, 0.5, 0.5, 0, 2), 0, 0, 0);
        obstacles.add(1, new Obstacle.Cylinder(new Vec3(0, 1, 0), 0.5, 2));
        run(body, 1);
        assertAt(body, 0, 0.9, 0);
    }

    @Test
    void aZUpLevelInCentimetresGivesTheSameRun() throws MapException {
        Blockout level = floor().box(2, -5, 4, 5, 0, 0.3).pillar(7, 1.2, 1, 7, 0, 0, 3);
        SweptBody yUp = at(level, 0, 2, 0);
        Shape shape = box ? Shape.box(40, 180) : Shape.capsule(40, 180);
        SweptBody zUp = new SweptBody(
                new LevelCollision(Turned.map(level.map("level"))),
                new BodyOptions(shape, 980, 0, 0, 2000, 40, 45),
                new Vec3(0, 0, 200),
                Vec3.ZERO);
        yUp.setIntent(new Vec3(3, 0, 0.2));
        zUp.setIntent(new Vec3(300, -20, 0));
        run(yUp, 4);
        run(zUp, 4);
        assertThat(yUp.position().x()).isGreaterThan(5);
        assertThat(zUp.position().distanceTo(Turned.point(yUp.position()))).isLessThan(0.5);
    }

    @Test
    void theGroundOfAFlatMapHoldsItUpAndAWallPutsItOut() {
        LevelCollision flat = new LevelCollision(FlatLevel.of(List.of("....#.", "....#.", "....#.")));
        SweptBody body = new SweptBody(flat, BodyOptions.defaultFor(flat), new Vec3(16, 0, 48), Vec3.ZERO);
        body.setIntent(new Vec3(200, 0, 0));
        run(body, 2);
        assertThat(body.position().distanceTo(new Vec3(120, 12, 48))).isLessThan(0.05);
        body.place(new Vec3(150, 0, 48), Vec3.ZERO);
        body.setIntent(Vec3.ZERO);
        run(body, 1);
        assertThat(body.position().distanceTo(new Vec3(168, 12, 48))).isLessThan(0.05);
    }
}
