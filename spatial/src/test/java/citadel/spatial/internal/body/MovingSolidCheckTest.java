package citadel.spatial.internal.body;

import static citadel.spatial.internal.body.Reporter.arc;
import static citadel.spatial.movement.MoveVerdict.ACCEPTED;
import static citadel.spatial.movement.MoveVerdict.ACTOR;
import static citadel.spatial.movement.MoveVerdict.OBSTACLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Levels;
import citadel.spatial.collision.Obstacle;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs for a client that reports its feet, and for one that reports its centre. */
@ParameterizedClass
@ValueSource(doubles = {0, 0.9})
class MovingSolidCheckTest {
    private static final int BOSS = 7;

    private final double lift;
    private Reporter player;

    MovingSolidCheckTest(double lift) {
        this.lift = lift;
    }

    private static Vec3 at(double x, double y) {
        return new Vec3(x, y, 0);
    }

    private void startInYard(Vec3 feet) {
        player = new Reporter(
                Level.withoutNavigation(
                        new Blockout().floor(-60, -20, 60, 20, 0).map("yard")),
                lift,
                feet);
    }

    /** It is 2 m wide and 3 m high, and runs along X. */
    private void startInCorridor(Vec3 feet) throws MapException {
        Blockout corridor = new Blockout()
                .floor(-20, -1, 20, 1, 0)
                .floor(-20, -1, 20, 1, 3)
                .box(-20, -1.2, 20, -1, 0, 3)
                .box(-20, 1, 20, 1.2, 0, 3);
        player = new Reporter(Levels.bake(Levels.withCellsPerRadius(corridor.map("corridor"), 2)), lift, feet);
    }

    /** A slab of 4 by 4 m, whose top is at a point. */
    private long platform(Vec3 top) {
        return player.room.addObstacle(new Obstacle.Box(top.minus(at(0, 0.1)), new Vec3(4, 0.2, 4), 0));
    }

    private void send(long platform, Vec3 top, double yaw, double seconds) {
        player.room.moveObstacle(platform, top.minus(at(0, 0.1)), yaw, seconds);
    }

    @Test
    void aLaggingRiderIsAcceptedAndStandsOnTheLiftAsItIsNow() {
        for (double delay : new double[] {0, 0.3, 0.62, 0.95}) {
            for (double speed : new double[] {4, -4, 10}) {
                startInYard(at(0, 50));
                send(platform(at(0, 50)), at(0, 50 + 4 * speed), 0, 4);
                DoubleUnaryOperator top = t -> 50 + speed * Math.max(0, Math.min(t, 4));
                for (int step = 1; step <= 360; step++) {
                    player.pause(Reporter.STEP);
                    if (step % 3 == 0) {
                        assertThat(player.report(at(0, top.applyAsDouble(player.now() - delay))))
                                .isEqualTo(ACCEPTED);
                    }
                    assertThat(player.feet().y())
                            .as("at %s s, %s s late, at %s m/s", player.now(), delay, speed)
                            .isCloseTo(top.applyAsDouble(player.now()), within(0.05));
                }
                assertThat(player.corrections).isZero();
            }
        }
    }

    @Test
    void aJumpOnALiftShowsAsAJumpAndMayKeepTheLiftsSpeed() {
        startInYard(at(0, 1));
        send(platform(at(0, 1)), at(0, 41), 0, 10);
        player.assertFollows(2, 20, t -> at(0, 1 + 4 * Math.max(0, t - 0.5)));
        player.assertFollows(0.7, 20, t -> at(0, 7 + 4 * t + arc(2.5, 9.8, t)));
        assertThat(player.feet().y() - (1 + 4 * player.now())).isCloseTo(2.5, within(0.25));
        // It leaves the lift's shaft, and is at the top of its jump after 1.12 s.
        player.assertFollows(2, 20, t -> at(10 * t, 7 + 4 * (t + 0.7) + arc(2.5, 9.8, t + 0.7)));
    }

    @Test
    void aLaggingPlayerMayJumpOnALevelRide() {
        startInYard(at(-20, 1));
        send(platform(at(-20, 1)), at(20, 1), 0, 10);
        player.assertFollows(8, 60, t -> at(-20 + 4 * Math.max(0, t - 0.8), 1 + Math.max(0, arc(2.6, 9.8, t % 2))));
    }

    @Test
    void aSilentRiderIsCarriedAndTurnedAndMayReportAgain() {
        startInYard(at(1, 5));
        send(platform(at(0, 5)), at(20, 15), Math.PI, 5);
        player.pause(9);
        assertThat(player.feet().distanceTo(at(19, 15))).isLessThan(0.01);
        assertThat(player.turned).isCloseTo(Math.PI, within(1e-6));
        assertThat(player.corrections).isZero();
        player.assertFollows(1, 20, t -> at(19 + t, 15));
    }

    @Test
    void aRiderFollowsAPlatformThatIsTeleported() {
        startInYard(at(0, 5));
        long platform = platform(at(0, 5));
        player.assertFollows(0.5, 20, t -> at(t, 5));
        send(platform, at(40, 20), 0, 0);
        player.assertFollows(0.4, 20, t -> at(0.5, 5));
        assertThat(player.feet().distanceTo(at(40.5, 20))).isLessThan(0.1);
        player.assertFollows(2, 20, t -> at(40.5, 20));
    }

    @Test
    void aRideDoesNotCountAgainstTheSpeedLimitAndEndsWithIt() {
        startInYard(at(-50, 1));
        player.check.setLimits(player.defaults.withSpeed(1));
        send(platform(at(-50, 1)), at(10, 1), 0, 6);
        player.assertFollows(6, 20, t -> at(-50 + 10 * Math.max(0, t - 0.4) + t / 4, 1));
        player.assertFollows(0.4, 20, t -> at(7.5 + 10 * t, 1));
        player.assertFollows(4, 20, t -> at(11.5, 1));
        assertThat(player.refusedAt(1, 20, t -> at(11.5 - 3 * t, 1))).isLessThan(0.3);
    }

    @Test
    void inputsOnAPlatformAreStepsFromWhereItHasTakenThePlayer() {
        startInYard(at(0, 1));
        send(platform(at(0, 1)), at(20, 11), 0, 5);
        for (int input = 0; input < 100; input++) {
            player.pause(0.05);
            assertThat(player.check.checkStep(player.check.position().plus(at(0.01, 0)), player.now()))
                    .isEqualTo(ACCEPTED);
        }
        assertThat(player.feet().distanceTo(at(21, 11))).isLessThan(0.05);
    }

    @Test
    void aDoorThatHasJustClosedStillLetsALaggingPlayerThrough() throws MapException {
        for (double late : new double[] {0.6, 1.3}) {
            startInCorridor(at(-1, 0));
            long door = player.room.addObstacle(new Obstacle.Box(new Vec3(0, 1.5, 2), new Vec3(0.1, 3, 2), 0));
            player.room.moveObstacle(door, at(0, 1.5), 0, 0.1);
            player.assertFollows(late, 20, t -> at(-1, 0));
            assertThat(player.report(at(1, 0))).isEqualTo(late < 1 ? ACCEPTED : OBSTACLE);
            assertThat(player.feet().x()).isCloseTo(late < 1 ? 1 : -1, within(1e-9));
        }
    }

    @Test
    void aDoorThatComesDownOnAPlayerPutsItOnTheNearerSide() throws MapException {
        for (boolean silent : new boolean[] {true, false}) {
            startInCorridor(at(-0.15, 0));
            long door = player.room.addObstacle(new Obstacle.Box(at(0, 6), new Vec3(0.4, 4, 2), 0));
            player.room.moveObstacle(door, at(0, 2), 0, 1);
            while (player.now() < 4) {
                player.pause(0.05);
                if (!silent) {
                    player.report(at(-0.15, 0));
                }
                assertThat(player.feet().y()).as("at %s s", player.now()).isCloseTo(0, within(0.01));
            }
            assertThat(player.feet().x()).isBetween(-0.55, -0.3);
            assertThat(player.report(at(1, 0))).isEqualTo(OBSTACLE);
            assertThat(player.report(at(-1, 0))).isEqualTo(ACCEPTED);
        }
    }

    @Test
    void aLiftThatComesDownOnAPlayerPutsItBesideItsShaft() {
        startInYard(at(1, 0));
        player.room.moveObstacle(
                player.room.addObstacle(new Obstacle.Box(at(0, 4), new Vec3(4, 1, 4), 0)), at(0, 0.5), 0, 2);
        player.pause(4);
        assertThat(player.feet().x()).isBetween(2.1, 2.6);
        assertThat(player.feet().y()).isCloseTo(0, within(0.01));
        assertThat(player.corrections).isPositive();
    }

    private void sendWallDownTheCorridor() {
        long wall = player.room.addObstacle(new Obstacle.Box(at(-1, 1.5), new Vec3(0.1, 3, 2), 0));
        player.room.moveObstacle(wall, at(11, 1.5), 0, 3);
    }

    private double wallFace() {
        return Math.min(11, 4 * player.now() - 1) + 0.05;
    }

    @Test
    void aWallPushesAPlayerWhoFollowsLateOrNotAtAll() throws MapException {
        startInCorridor(Vec3.ZERO);
        player.check.setLimits(player.defaults.withSpeed(1));
        sendWallDownTheCorridor();
        player.assertFollows(4, 20, t -> at(Math.max(0, Math.min(11, 4 * (t - 0.5) - 1) + 0.35), 0));
        assertThat(player.corrections).isZero();

        startInCorridor(Vec3.ZERO);
        sendWallDownTheCorridor();
        player.pause(5);
        assertThat(player.feet().x() - wallFace()).isBetween(0.1, 0.3);
        assertThat(player.corrections).isBetween(1, 4);

        startInCorridor(Vec3.ZERO);
        sendWallDownTheCorridor();
        int refusals = 0;
        while (player.now() < 6) {
            player.pause(0.05);
            refusals += player.report(Vec3.ZERO).isAccepted() ? 0 : 1;
            assertThat(player.feet().x()).as("at %s s", player.now()).isGreaterThan(wallFace());
        }
        assertThat(refusals).isPositive();
    }

    @Test
    void noReportsLeadThroughAWallThatMoves() throws MapException {
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            startInCorridor(Vec3.ZERO);
            sendWallDownTheCorridor();
            while (player.now() < 5) {
                player.pause(random.nextInt(60) == 0 ? random.nextDouble(1.5) : random.nextInt(4) * Reporter.STEP);
                double x = player.feet().x() - Math.pow(random.nextDouble(), 3) * 6;
                player.report(new Vec3(x, 0, random.nextDouble(-0.8, 0.8)));
                assertThat(player.feet().x()).as("at %s s", player.now()).isGreaterThan(wallFace());
            }
        }
    }

    @Test
    void aSilenceOfAnyLengthDoesNotLetAMovingWallPassThePlayer() throws MapException {
        for (double lastReport : new double[] {0, 2.95}) {
            for (double silence = 0.1; silence < 1.6; silence += 0.05) {
                startInCorridor(Vec3.ZERO);
                sendWallDownTheCorridor();
                player.assertFollows(lastReport, 20, t -> at(Math.max(0, 4 * (t - 0.9) - 0.7), 0));
                Vec3 behind = player.feet().minus(at(5, 0));
                player.report(behind);
                player.pause(silence);
                player.report(behind);
                assertThat(player.feet().x()).as("after %s s", silence).isGreaterThan(wallFace());
            }
        }
    }

    private void walkBoss(DoubleUnaryOperator x) {
        player.script = time -> player.room.putSolidActor(BOSS, at(x.applyAsDouble(time), 1.5), 1, 3);
        player.script.accept(player.now());
    }

    @Test
    void aSolidActorBlocksButNotThePlayersOwn() throws MapException {
        startInCorridor(Vec3.ZERO);
        player.room.putSolidActor(Reporter.ACTOR, at(0, 0.9), 0.3, 1.8);
        walkBoss(time -> 3);
        assertThat(player.refusedAt(2, 20, t -> at(2 * t, 0))).isEqualTo(0.95);
        for (int i = 0; i < 100; i++) {
            player.pause(0.05);
            assertThat(player.report(at(5, 0))).as("however long it insists").isEqualTo(ACTOR);
        }
        assertThat(player.feet().x()).isCloseTo(1.8, within(1e-9));
    }

    @Test
    void aPlayerMayStandOnASolidActor() {
        startInYard(at(0, 3));
        walkBoss(time -> 0);
        player.assertFollows(5, 20, t -> at(t / 10, 3));
        player.pause(10);
        assertThat(player.feet().y()).isCloseTo(3, within(0.01));
        assertThat(player.corrections).isZero();
    }

    @Test
    void aLaggingPlayerMayCrossWhereASolidActorIsNowAndOneThatIsWalkedOverMayLeave() {
        startInYard(new Vec3(0, 0, -3));
        walkBoss(time -> Math.min(0, 5 * time - 5));
        player.assertFollows(1.6, 20, t -> new Vec3(0, 0, -3 + 10 * Math.max(0, t - 0.8)));

        startInYard(Vec3.ZERO);
        walkBoss(time -> Math.min(-0.2, 5 * time - 5));
        player.assertFollows(3, 20, t -> Vec3.ZERO);
        player.assertFollows(1, 20, t -> at(-2 * t, 0));
    }

    @Test
    void aSolidActorThatComesTowardsThePlayerCannotBeWalkedThrough() throws MapException {
        startInCorridor(Vec3.ZERO);
        walkBoss(time -> 6 - time);
        assertThat(player.refusedAt(3, 20, t -> at(4 * t, 0))).isLessThan(1.3);
        // After that, the boss has walked over the player even in the oldest view.
        while (player.now() < 2.05) {
            player.pause(0.05);
            player.report(player.feet().plus(at(0.2, 0)));
            assertThat(player.feet().x())
                    .as("it gets no further than where it saw the boss")
                    .isLessThan(4.7);
        }
    }

    @Test
    void aSolidActorThatHasJustSetOffCannotBeWalkedThrough() throws MapException {
        startInCorridor(at(0.84, 0));
        walkBoss(time -> 2 - Math.max(0, time - 2));
        player.assertFollows(2, 20, t -> at(0.84, 0));
        player.pause(0.1);
        assertThat(player.report(at(4, 0))).isEqualTo(ACTOR);
    }

    /** A client that is believed to see the door where it was would already be behind it. */
    @Test
    void aPlayerPutWhereADoorHasJustBeenIsStillInFrontOfIt() throws MapException {
        startInCorridor(at(-5, 0));
        sendWallDownTheCorridor();
        player.pause(2);
        player.place(at(6, 0));
        assertThat(player.report(at(9, 0))).isEqualTo(OBSTACLE);
        assertThat(player.report(at(3, 0))).isEqualTo(ACCEPTED);
    }

    @Test
    void aPlayerWhoFollowsADoorThatHasTurnedBackStaysInFrontOfIt() throws MapException {
        startInCorridor(at(-1, 0));
        long door = player.room.addObstacle(new Obstacle.Box(at(4, 1.5), new Vec3(0.1, 3, 2), 0));
        player.room.moveObstacle(door, at(1, 1.5), 0, 1);
        player.assertFollows(1, 20, t -> at(-1, 0));
        player.room.moveObstacle(door, at(4, 1.5), 0, 1);
        player.assertFollows(0.25, 20, t -> at(0.4 + 4 * t, 0));
        player.pause(0.45);
        assertThat(player.report(at(4.5, 0))).isEqualTo(OBSTACLE);
    }

    /** The boss never reaches the player by itself: it paces, but comes no nearer than where it began. */
    @Test
    void noReportsLeadThroughASolidActorThatPaces() throws MapException {
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            startInCorridor(Vec3.ZERO);
            DoubleUnaryOperator boss = time -> 2 + 0.4 * Math.abs(Math.sin(3 * time)) + 1.5 * time;
            walkBoss(boss);
            while (player.now() < 8) {
                player.pause(random.nextInt(60) == 0 ? random.nextDouble(1.5) : random.nextInt(4) * Reporter.STEP);
                double x = player.feet().x() + Math.pow(random.nextDouble(), 3) * 6;
                player.report(new Vec3(x, 0, random.nextDouble(-0.8, 0.8)));
                assertThat(player.feet().x()).as("at %s s", player.now()).isLessThan(boss.applyAsDouble(player.now()));
            }
        }
    }
}
