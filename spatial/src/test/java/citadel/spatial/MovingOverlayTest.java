package citadel.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.map.Agent;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.BodyOptions;
import citadel.spatial.movement.Displacement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** In a closed room that is 10 metres square and 5 high. */
class MovingOverlayTest {
    private static final double STEP = 1.0 / 60;
    private static final Vec3 DOWN = new Vec3(0, -50, 0);

    private static Level level;

    private final Overlay overlay = new Overlay(level);
    private final LevelCollision collision = (LevelCollision) overlay.collision();
    private final List<Body> bodies = new ArrayList<>();
    private int steps;

    @BeforeAll
    static void bake() throws MapException {
        level = Level.bake(new Blockout()
                .floor(0, 0, 10, 10, 0)
                .box(0, 0, 10, 10, 5, 5.02)
                .box(-0.02, 0, 0, 10, 0, 5)
                .box(10, 0, 10.02, 10, 0, 5)
                .box(0, -0.02, 10, 0, 0, 5)
                .box(0, 10, 10, 10.02, 0, 5)
                .map("room"));
    }

    private Body body(Shape shape, Vec3 centre) {
        Body body = overlay.rules().newBody(new BodyOptions(shape, 9.8, 0, 0, 50, 0.4, 45), centre, centre, Vec3.ZERO);
        bodies.add(body);
        return body;
    }

    private void run(int count) {
        for (int i = 0; i < count; i++) {
            if (overlay.advanceTo(++steps * STEP)) {
                bodies.forEach(Body::followObstacles);
            }
            bodies.forEach(body -> body.step(STEP));
        }
    }

    private long lift() {
        return overlay.addObstacle(new Obstacle.Box(new Vec3(5, 0, 5), new Vec3(2, 0.2, 2), 0));
    }

    private double topAt(double secondsAgo) {
        Hit hit = collision.ago(secondsAgo).raycast(new Vec3(5, 4.9, 5), DOWN);
        return hit.point().y();
    }

    @Test
    void queriesAboutThePastSeeEarlierPoses() {
        long lift = lift();
        run(60);
        overlay.moveObstacle(lift, new Vec3(5, 4, 5), Math.PI, 2);
        run(60);
        overlay.moveObstacle(lift, new Vec3(5, 1, 5), Math.PI / 2, 0);
        run(30);
        assertThat(topAt(0)).isCloseTo(1.1, within(1e-6));
        assertThat(topAt(0.49)).isCloseTo(1.1, within(1e-6));
        assertThat(topAt(1)).isCloseTo(1.1, within(1e-6));
        assertThat(topAt(0.75)).isCloseTo(1.6, within(1e-6));
        assertThat(topAt(3)).isCloseTo(0.1, within(1e-6));
        assertThat(collision.carry(lift, new Vec3(5, 0.1, 6), 3, 0).distanceTo(new Vec3(6, 1.1, 5)))
                .isLessThan(1e-6);
        assertThat(collision.movedNear(new Vec3(5, 1, 5), 1, 1)).containsExactly(lift);
        assertThat(collision.movedNear(new Vec3(5, 1, 5), 1, 0.4)).isEmpty();
    }

    @Test
    void theHistoryOfAnObstacleThatMovesAtEveryStepIsBoundedAndGoesWhenItStops() {
        long lift = lift();
        long still = overlay.heapBytes();
        for (int step = 1; step <= 1200; step++) {
            overlay.moveObstacle(lift, new Vec3(5, step / 300.0, 5), 0, 0);
            run(1);
        }
        assertThat(overlay.heapBytes() - still).isBetween(1L, 5120L);
        for (double ago = 0; ago <= 5; ago += 0.13) {
            assertThat(topAt(ago)).isCloseTo(4.1 - ago / 5, within(0.01));
        }
        run(400);
        assertThat(overlay.isMoving()).isFalse();
        assertThat(overlay.heapBytes()).isEqualTo(still);
    }

    @Test
    void aQueryTestsOnlyPartOfAPileOfSolidActorsAndTheirMemoryCounts() {
        Vec3 middle = new Vec3(5, 1, 5);
        for (int actor = 1; actor <= 1000; actor++) {
            overlay.putSolidActor(actor, middle, 0.3, 1.8);
        }
        List<Obstacle> tested = new ArrayList<>();
        collision.solidActors().anyNear(middle, Vec3.ZERO, new Vec3(1, 1, 1), 0, actor -> !tested.add(actor));
        assertThat(tested).hasSize(64);
        assertThat(overlay.heapBytes()).isEqualTo(1000 * 6144L);
    }

    @Test
    void aTurnFollowsTheRightHandRuleWhereZIsUp() {
        Obstacle box = new Obstacle.Box(new Vec3(1, 1, 0), new Vec3(1, 1, 1), 0);
        Vec3 carried = box.carry(new Vec3(3, 1, 7), box.at(new Vec3(1, 1, 1), Math.PI / 2), UpAxis.Z);
        assertThat(carried.distanceTo(new Vec3(1, 3, 8))).isLessThan(1e-9);
    }

    @Test
    void aLiftWakesOnlyItsRiderAndChangesTheNavmeshTwice() {
        long lift = lift();
        Body rider = body(Shape.capsule(0.3, 1), new Vec3(5, 1, 5));
        Body bystander = body(Shape.capsule(0.3, 1), new Vec3(6.4, 1, 5));
        run(120);
        MeshNavigator navigator = (MeshNavigator) overlay.navigator(Agent.DEFAULT_NAME);
        int version = navigator.terrain().version();
        overlay.moveObstacle(lift, new Vec3(5, 3.5, 5), 0, 5);
        for (int step = 0; step < 300; step++) {
            overlay.advanceTo(++steps * STEP);
            bodies.forEach(Body::followObstacles);
            assertThat(List.of(rider.isResting(), bystander.isResting())).containsExactly(false, true);
            bodies.forEach(body -> body.step(STEP));
            navigator.terrain().version();
        }
        assertThat(rider.standsOn()).isEqualTo(lift);
        assertThat(navigator.terrain().version() - version).isEqualTo(2);
    }

    @Test
    void anObstacleThatSlidesHasTheNavmeshCutFourTimesASecond() {
        long crate = overlay.addObstacle(new Obstacle.Box(new Vec3(2, 1, 5), new Vec3(1, 2, 1), 0));
        MeshNavigator navigator = (MeshNavigator) overlay.navigator(Agent.DEFAULT_NAME);
        int version = navigator.terrain().version();
        overlay.moveObstacle(crate, new Vec3(8, 1, 5), 0, 2);
        for (int step = 0; step < 180; step++) {
            run(1);
            navigator.terrain().version();
        }
        assertThat(navigator.terrain().version() - version).isEqualTo(8);
        assertThat(navigator.isReachable(new Vec3(1, 0, 1), new Vec3(2, 0, 5))).isTrue();
        assertThat(navigator.nearestPoint(new Vec3(8, 0, 5)).distanceTo(new Vec3(8, 0, 5)))
                .isGreaterThan(0.75);
    }

    @Test
    void nothingThatObstaclesDoTakesAnActorOutOfTheRoom() {
        Random random = new Random(1);
        List<Long> ids = new ArrayList<>();
        List<Vec3> bodiless = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            Vec3 size = new Vec3(0.05 + 5 * random.nextDouble(), 0.05 + 3 * random.nextDouble(), 3);
            ids.add(overlay.addObstacle(
                    i % 3 == 0 ? new Obstacle.Cylinder(DOWN, size.x(), size.y()) : new Obstacle.Box(DOWN, size, 0)));
            body(i % 2 == 0 ? Shape.capsule(0.3, 1.8) : Shape.box(0.3, 1.8), new Vec3(1 + i, 1, 2));
            bodiless.add(new Vec3(1 + i, 0, 8));
        }
        for (int step = 0; step < 3000; step++) {
            if (step % 5 == 0) {
                Vec3 place = new Vec3(random.nextDouble(-2, 12), random.nextDouble(-2, 6), random.nextDouble(-2, 12));
                double seconds = random.nextInt(4) == 0 ? 0 : random.nextDouble(2);
                overlay.moveObstacle(ids.get(random.nextInt(6)), place, random.nextDouble(-7, 7), seconds);
            }
            run(1);
            bodiless.replaceAll(feet -> {
                Displacement moved = overlay.rules().followObstacles(feet, 0.3, 1.8);
                return moved == null ? feet : feet.plus(moved.offset());
            });
            bodies.forEach(body -> assertInside(body.position()));
            bodiless.forEach(feet -> assertInside(feet.plus(new Vec3(0, 0.9, 0))));
        }
    }

    private void assertInside(Vec3 centre) {
        assertThat(List.of(centre.x(), centre.z())).as("step %d", steps).allMatch(part -> part > 0.29 && part < 9.71);
        assertThat(centre.y()).as("step %d", steps).isBetween(0.89, 4.5);
    }
}
