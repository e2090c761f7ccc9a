package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.api.Actor;
import citadel.api.ActorSpec;
import citadel.api.ObstacleMove;
import citadel.api.PlayerLimits;
import citadel.api.PlayerLimits.Movement;
import citadel.api.RoomLogic;
import citadel.api.World;
import citadel.fixtures.Blockout;
import citadel.fixtures.LayeredLevel;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Obstacle;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a simulated player's client can and cannot make the server do. Players run at 6 m/s, with a gravity of 10. */
class SimulatedPlayersTest {
    private static final double STEP = 1.0 / 60;
    private static final Vec3 EAST = new Vec3(600, 0, 0);

    private TestEngine engine;
    private IntentClient ann;

    @BeforeEach
    void start() throws MapException {
        Blockout yard = new Blockout().floor(-100, -100, 100, 100, 0).box(-5.1, -5, -5, 5, 0, 40);
        // Slopes of 56 and 84 degrees, and a groove between two steep faces.
        yard.ramp(20, 45, 40, 55, 0, 30).ramp(20, 60, 23, 70, 0, 30);
        int[] crease = {yard.vertex(20, 0, 85), yard.vertex(30, 30, 85)};
        yard.triangle(crease[0], crease[1], yard.vertex(10, 0, 75))
                .triangle(crease[1], crease[0], yard.vertex(10, 0, 95));
        Level level = Level.withoutNavigation(yard.map("yard"));
        engine = TestEngine.builder()
                .map("yard", level)
                .map("reported", level)
                .map(new LayeredLevel("3304#", "1~~1#", "3>33#").map("route"))
                .rooms(room -> {
                    World world = room.world();
                    double meter = world.frame().unitsPerMeter();
                    world.setLimits(world.limits()
                            .withMovement(room.name().equals("reported") ? Movement.REPORTED : Movement.SIMULATED)
                            .withSpeed(6 * meter)
                            .withJump(1.25 * meter)
                            .withGravity(10 * meter)
                            .withSize(0.3 * meter, 1.8 * meter));
                    return new RoomLogic() {};
                })
                .start();
        ann = new IntentClient(engine).join("yard").announce(Vec3.ZERO);
        engine.advance(Duration.ofMillis(100));
    }

    @AfterEach
    void stop() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 30, 60, 144})
    void aClientThatKnowsOnlyInputsRunsAtTheSameSpeedAtAnyRate(int hz) {
        assertThat(ann.take(IntentClient.ASSIGNMENT)).hasSize(1);

        for (int i = 0; i < hz; i++) {
            pass(1.0 / hz);
            ann.input(EAST.times(50), 1.0 / hz, false);
        }

        // It takes a twelfth of a second's travel to get up to speed.
        assertAt(5.5, 0, 0);
        assertThat(ask(Actor::yaw)).isCloseTo(Math.PI / 2, within(1e-3));
        assertThat(ann.take(IntentClient.BODY_SETTINGS)).isEmpty();
        assertThat(ann.take(IntentClient.BODY_STATE)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.0 / 60, 0.1, 1e9, Double.POSITIVE_INFINITY})
    void noFloodOfInputsOutrunsTheClock(double seconds) {
        pass(3);

        for (int i = 0; i < 400; i++) {
            ann.input(EAST, seconds, false);
            pass(0.005);
        }

        // Two seconds, and the quarter of a second that is left to a silent client.
        assertThat(position().x()).isBetween(6 * 2 - 0.5, 6 * 2.3 - 0.5);
    }

    @Test
    void inputsThatWereHeldUpAllRun() {
        play(EAST, 30);
        pass(0.7);

        for (int i = 0; i < 42; i++) {
            ann.input(EAST, STEP, false);
        }

        assertAt(7.2 - 0.5, 0, 0);
    }

    @Test
    void jitterNeitherDropsNorAddsAStep() {
        Random jitter = new Random(1);
        double now = 0;
        for (int i = 0; i < 900; i++) {
            double arrival = Math.max(now, i * STEP + 0.15 + 0.15 * jitter.nextDouble());
            pass(arrival - now);
            now = arrival;
            ann.input(EAST, STEP, false);
        }

        assertAt(90 - 0.5, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void timeThatAClientHasLostDoesNotCountAgainstItsLag(boolean flying) {
        limit(limits -> limits.withFly(flying));
        change(world -> avatar(world).teleport(new Vec3(0, flying ? 5 : 0, 0)));

        for (int pause = 0; pause < 4; pause++) {
            play(EAST, 130);
            Vec3 before = position();
            pass(0.5);
            assertThat(position()).as("where it waits for its next input").isEqualTo(before);
        }
    }

    @Test
    void leavingAndComingBackGainsNoTime() {
        IntentClient host = new IntentClient(engine).join("yard");
        for (int visit = 0; visit < 10; visit++) {
            for (int i = 0; i < 20; i++) {
                ann.input(EAST, STEP, false);
            }
            ann.leave();
            ann.join("yard").announce(Vec3.ZERO);
        }

        assertThat(ann.roomId).isEqualTo(host.roomId);
        assertThat(position().x()).isBetween(0.5, 6 * 0.3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, Double.NaN, 0.002, 1.0 / 120})
    void aClientCannotHangInTheAirOrFallSlowly(double seconds) {
        change(world -> avatar(world).teleport(new Vec3(0, 45, 0)));

        // The fall takes three seconds, and the client may be one behind.
        for (int i = 0; i < 4.05 * 60; i++) {
            ann.input(new Vec3(0, 600, 0), seconds, true);
            pass(STEP);
        }

        assertThat(position().y()).isLessThan(1.26);
    }

    @Test
    void aSilentPlayerStopsAndIsKnockedBack() {
        play(EAST, 60);
        pass(2);
        assertAt(6, 0, 0);

        change(world -> avatar(world).applyImpulse(new Vec3(0, 0, 12)));
        pass(1);

        assertAt(6, 0, 1);
    }

    @Test
    void reportsAndSenselessNumbersMoveNothing() {
        ann.move(new Vec3(30, 0, 0));
        play(new Vec3(Double.NaN, 0, Double.POSITIVE_INFINITY), 10);

        assertAt(0, 0, 0);
        assertThat(ann.take(IntentClient.CORRECTION)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-300, 1e18})
    void extremeLimitsLeaveThePlayerSomewhere(double value) {
        limit(limits -> limits.withSpeed(value).withJump(value).withGravity(value));
        ann.input(EAST.times(1e30), STEP, true);
        play(EAST.times(1e30), 5);
        limit(limits -> limits.withSize(value, value));
        change(world -> avatar(world).applyImpulse(new Vec3(value, value, value)));
        play(EAST.times(1e30), 5);

        assertThat(position().isFinite()).isTrue();
    }

    @Test
    void holdingJumpAgainstAWallClimbsNothing() {
        double highest = 0;
        for (int i = 0; i < 180; i++) {
            pass(STEP);
            ann.input(new Vec3(-600, 600, 0), STEP, true);
            highest = Math.max(highest, position().y());
        }

        assertThat(highest).isCloseTo(1.25, within(0.001));
        assertThat(position().x()).isCloseTo(-4.7, within(0.001));
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 65, 85})
    void holdingJumpClimbsNoSteepSlopeOrGroove(int z) {
        change(world -> avatar(world).teleport(new Vec3(19, 0, z)));
        double highest = 0;
        for (int i = 0; i < 600; i++) {
            pass(STEP);
            ann.input(new Vec3(600, 0, 300 * Math.sin(i)), STEP, true);
            highest = Math.max(highest, position().y());
        }

        assertThat(highest).isBetween(1.2, 2.0);
    }

    @Test
    void jumpingMakesFlightNoFaster() {
        limit(limits -> limits.withFly(true).withSpeed(1));

        for (int i = 0; i < 60; i++) {
            pass(STEP);
            ann.input(new Vec3(0, 100, 0), STEP, true);
        }

        assertAt(0, 1 - 1.0 / 12, 0);
    }

    /** At the higher speed it is 50 m beside the map before it is 50 m below it. */
    @ParameterizedTest
    @ValueSource(doubles = {6, 20})
    void aPlayerWhoFallsOffTheMapIsPutBackWhereItLastStood(double speed) {
        limit(limits -> limits.withSpeed(speed));
        change(world -> avatar(world).teleport(new Vec3(99, 0, 7)));
        play(EAST.times(50), 60);
        assertThat(position().y()).isLessThan(-1);

        for (int i = 0; i < 180 && position().y() < -1; i++) {
            play(EAST.times(50), 1);
        }
        play(Vec3.ZERO, 60);

        assertAt(99, 0, 7);
    }

    @Test
    void aPlayerWhoIsPlacedOffTheMapStopsFiftyMetresBelowIt() {
        change(world -> avatar(world).teleport(new Vec3(110, 0, 0)));

        pass(6);

        assertAt(110, -50, 0);
    }

    @Test
    void leavingAndComingBackCrossesNoGap() {
        new IntentClient(engine).join("yard");
        change(world -> avatar(world).teleport(new Vec3(99, 0, 0)));

        for (int visit = 0; visit < 10; visit++) {
            play(EAST, 25);
            ann.leave();
            ann.join("yard").announce(Vec3.ZERO);
        }

        assertAt(99, 0, 0);
    }

    @Test
    void leavingAndComingBackUndoesNoFall() {
        new IntentClient(engine).join("yard");
        change(world -> avatar(world).teleport(new Vec3(-5.05, 40, 0)));
        play(Vec3.ZERO, 10);
        change(world -> avatar(world).applyImpulse(new Vec3(5, 5, 0)));
        play(Vec3.ZERO, 30);

        ann.leave();
        ann.join("yard").announce(Vec3.ZERO);

        assertThat(position().y()).isCloseTo(0, within(0.003));
    }

    @Test
    void aRiderWhoseSizeChangesAtEachStepIsCarriedAndCanJump() {
        change(world -> {
            long lift = world.addObstacle(new Obstacle.Box(new Vec3(0, -0.4, 0), new Vec3(4, 1, 4), 0));
            avatar(world).teleport(new Vec3(0, 0.1, 0));
            world.moveObstacle(lift, ObstacleMove.to(new Vec3(4, -0.4, 0)).over(1));
        });
        play(Vec3.ZERO, 1);

        for (int i = 1; i <= 70; i++) {
            double height = 1.8 - 0.01 * i;
            limit(limits -> limits.withSize(0.3, height));
            pass(STEP);
            ann.input(Vec3.ZERO, STEP, i == 70);
        }
        play(Vec3.ZERO, 29);

        assertThat(position().x()).isBetween(3.8, 4.0);
        assertThat(position().y()).isCloseTo(1.35, within(0.003));
    }

    @Test
    void aVelocityThatTheClientReportedDoesNotThrowItWhenTheModeChanges() {
        ann.join("reported").announce(Vec3.ZERO);
        ann.move(Vec3.ZERO, new Vec3(30_000, 3000, 0));

        limit(limits -> limits.withMovement(Movement.SIMULATED));
        play(Vec3.ZERO, 60);

        // It brakes from its speed limit.
        assertAt(0.5, 0, 0);
    }

    @Test
    void aPlayerWhoReportsItsCentreKeepsItsFeetThroughChangesOfMode() {
        ann.join("reported").announce(new Vec3(0, 90, 0));
        limit(limits -> limits.withMovement(Movement.SIMULATED));
        assertAt(0, 0, 0);
        play(Vec3.ZERO, 60);

        limit(limits -> limits.withMovement(Movement.REPORTED));

        assertAt(0, 0.9, 0);
    }

    @Test
    void limitsChangeInMidRunAndTheOriginCanBeTheCentre() {
        play(EAST, 60);

        limit(limits -> limits.withSize(0.5, 3).withOrigin(PlayerLimits.Origin.CENTER));
        play(EAST, 60);

        assertAt(11.5, 1.5, 0);
    }

    @Test
    void theModeChangesBothWays() {
        ann.watchBody();
        play(EAST, 60);

        limit(limits -> limits.withMovement(Movement.REPORTED));
        assertThat(ann.last(IntentClient.BODY_SETTINGS).get(8)).isZero();
        assertThat(ann.last(IntentClient.CORRECTION).getFloat(4)).isCloseTo(550, within(0.1f));
        play(EAST, 5);
        ann.move(new Vec3(560, 0, 0));
        assertAt(5.6, 0, 0);

        limit(limits -> limits.withMovement(Movement.SIMULATED));
        pass(0.1);
        assertThat(ann.last(IntentClient.BODY_SETTINGS).get(8)).isEqualTo((byte) 2);
        play(EAST, 60);
        assertAt(11.1, 0, 0);
    }

    @Test
    void theOwnerGetsItsExactState() {
        ann.watchBody();
        play(EAST, 2);
        pass(0.05);

        ByteBuffer state = ann.last(IntentClient.BODY_STATE);

        assertThat(state.capacity()).isEqualTo(103);
        assertThat(state.getInt(4)).as("the input").isEqualTo(2);
        assertThat(state.get(13)).as("grounded").isOne();
        // The first step gives it a fifth of the speed, and the second a fifth of the rest.
        assertThat(state.getDouble(15)).as("x").isCloseTo(1.2 / 60, within(1e-15));
        assertThat(state.getDouble(39)).as("the velocity").isCloseTo(2.16, within(1e-15));
    }

    @Test
    void aLiftCarriesAPlayerBetweenItsInputs() {
        change(world -> {
            long lift = world.addObstacle(new Obstacle.Box(new Vec3(0, -0.4, 0), new Vec3(4, 1, 4), 0));
            world.moveObstacle(lift, ObstacleMove.to(new Vec3(2, 3.5, 0)).over(0.5));
            avatar(world).teleport(new Vec3(0, 0.1, 0));
        });
        play(Vec3.ZERO, 1);

        pass(0.6);

        assertAt(2, 4, 0);
    }

    @Test
    void solidActorsAndPlayersAreInTheWay() {
        limit(limits -> limits.withSolid(true));
        change(world ->
                world.spawn(ActorSpec.at(new Vec3(3, 0, 0)).withSize(1, 3).withSolid(true)));
        new IntentClient(engine).join("yard").announce(new Vec3(-300, 0, 0));

        play(EAST, 60);
        assertAt(1.7, 0, 0);
        play(EAST.times(-1), 90);
        assertAt(-2.4, 0, 0);
    }

    @Test
    void aLayeredGridKeepsItsLevelsAndItsWater() {
        ann.join("route").announce(new Vec3(50, 18.75, 50));
        play(EAST, 60);
        assertThat(position().x()).as("a radius from the wall").isBetween(58.8, 59.2);
        assertThat(position().y()).isCloseTo(4, within(0.01));

        change(world -> avatar(world).teleport(new Vec3(8, 1, 24)));
        play(EAST, 60);
        assertThat(position().x()).isBetween(8.0, 16.0);
        limit(limits -> limits.withSurf(true));
        play(EAST, 60);
        assertThat(position().x()).isGreaterThan(48);
    }

    @Test
    void aLedgeCanBeJumpedOnlyOneWay() {
        ann.join("route").announce(new Vec3(50, 18.75, 250));

        play(EAST, 60);
        assertThat(position().x()).isBetween(58.8, 59.2);
        assertThat(position().y()).isCloseTo(3, within(0.01));
        play(new Vec3(-600, 0, 100), 60);
        assertThat(position().x()).isBetween(36.8, 37.2);
    }

    private void play(Vec3 velocity, int steps) {
        for (int i = 0; i < steps; i++) {
            pass(STEP);
            ann.input(velocity, STEP, false);
        }
    }

    private void pass(double seconds) {
        engine.advance(Duration.ofNanos(Math.round(seconds * 1e9)));
    }

    private void limit(UnaryOperator<PlayerLimits> edit) {
        change(world -> world.setLimits(edit.apply(world.limits())));
    }

    private void change(Consumer<World> action) {
        engine.inRoom(ann.roomId, room -> {
            action.accept(room.world());
            return true;
        });
    }

    private Actor avatar(World world) {
        return world.actor(ann.avatarId);
    }

    private <T> T ask(Function<Actor, T> question) {
        return engine.inRoom(ann.roomId, room -> question.apply(avatar(room.world())));
    }

    private Vec3 position() {
        return ask(Actor::position);
    }

    private void assertAt(double x, double y, double z) {
        assertThat(position().distanceTo(new Vec3(x, y, z)))
                .as("at %s", position())
                .isLessThan(0.003);
    }
}
