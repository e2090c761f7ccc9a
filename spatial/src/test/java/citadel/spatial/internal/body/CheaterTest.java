package citadel.spatial.internal.body;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Levels;
import citadel.spatial.collision.Obstacle;
import java.util.DoubleSummaryStatistics;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Many {@link Cheater}s search for a way past each barrier, with the default limits. They start at x = -1. Half of them
 * report their feet, and half their centre. {@code -Dcitadel.cheaters} sets how many there are.
 */
class CheaterTest {
    private static final int CHEATERS = Integer.getInteger("citadel.cheaters", 8);

    /** A jump of 2.6 m, a margin of 0.15 m, and 1.08 m to the centre of a tall capsule. */
    private static final double HIGHEST_CENTRE = 3.831;

    private static Vec3 at(double x, double y) {
        return new Vec3(x, y, 0);
    }

    private static Blockout floor() {
        return new Blockout().floor(-8, -12, 8, 12, 0);
    }

    /** With a navmesh, the server also walks after a client that ignores its corrections. */
    private static Level baked(Blockout shapes) throws MapException {
        return Levels.bake(Levels.withCellsPerRadius(shapes.map("level"), 2));
    }

    private static Level unbaked(Blockout shapes) {
        return Level.withoutNavigation(shapes.map("level"));
    }

    /** The best score that any cheater has at any moment of ten seconds. */
    private static double best(
            Level level, double halfWidth, Consumer<Reporter> setUp, ToDoubleFunction<Reporter> score) {
        DoubleSummaryStatistics scores = new DoubleSummaryStatistics();
        for (int seed = 0; seed < CHEATERS; seed++) {
            Reporter player = new Reporter(level, seed % 2 * 0.9, at(-1, 0));
            setUp.accept(player);
            new Cheater(player, seed, halfWidth).playUntil(10, () -> scores.accept(score.applyAsDouble(player)));
        }
        return scores.getMax();
    }

    private static void assertNobodyClimbs(Blockout shapes, double halfWidth) {
        assertThat(best(
                        unbaked(shapes),
                        halfWidth,
                        player -> {},
                        player -> player.check.centre().y()))
                .isBetween(3.0, HIGHEST_CENTRE);
    }

    private static double furthestInCorridor(Consumer<Reporter> setUp) throws MapException {
        Blockout corridor = new Blockout()
                .floor(-20, -1, 20, 1, 0)
                .floor(-20, -1, 20, 1, 3)
                .box(-20, -1.2, 20, -1, 0, 3)
                .box(-20, 1, 20, 1.2, 0, 3);
        return best(baked(corridor), 0.9, setUp, player -> player.feet().x());
    }

    /** A door across the corridor, which goes from one pose to the other and back. */
    private static Consumer<Reporter> door(Vec3 home, double homeYaw, Vec3 away, double awayYaw, int seconds) {
        return player -> {
            long door = player.room.addObstacle(new Obstacle.Box(home, new Vec3(0.1, 3, 4), homeYaw));
            player.script = time -> {
                long step = Math.round(time / Reporter.STEP) % (120L * seconds);
                if (step % (60L * seconds) == 1) {
                    player.room.moveObstacle(door, step == 1 ? away : home, step == 1 ? awayYaw : homeYaw, seconds);
                }
            };
        };
    }

    @Test
    void nobodyGetsOverOrOnToAWallOfFourMetres() throws MapException {
        // Behind the thin part there is a crate to land on.
        Blockout yard =
                floor().box(0, -12, 0.2, 0, 0, 4).box(0.2, -3, 2, -1, 0, 3).box(0, 0, 4, 12, 0, 4);
        assertThat(best(
                        baked(yard),
                        2,
                        player -> {},
                        player -> player.check.centre().x()))
                .isBetween(-0.2, 0.0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {60, 70, 80, 88})
    void nobodyClimbsACliff(double degrees) {
        assertNobodyClimbs(floor().ramp(0, -12, 20 / Math.tan(Math.toRadians(degrees)), 12, 0, 20), 2);
    }

    @Test
    void nobodyClimbsAGullyOrAChimney() {
        Blockout gully = floor();
        int foot = gully.vertex(0, 0, 0);
        int top = gully.vertex(7, 20, 0);
        for (int side : new int[] {-3, 3}) {
            int high = gully.vertex(4, 20, side);
            gully.triangle(foot, gully.vertex(-3, 0, side), high).triangle(foot, high, top);
        }
        assertNobodyClimbs(gully, 0.3);
        assertNobodyClimbs(
                floor().box(0, -4, 1, 4, 0, 20).box(-3, 0.2, 0, 1, 0, 20).box(-3, -1, 0, -0.2, 0, 20), 0.2);
    }

    @Test
    void nobodyClimbsAWallOfUnevenBlocks() {
        Blockout wall = floor();
        for (int row = 0; row < 16; row++) {
            for (int z = -9; z < 9; z += 3) {
                wall.box(0.01 * ((row + z) & 1), z, 1, z + 3, row / 2.0, row / 2.0 + 0.5);
            }
        }
        assertNobodyClimbs(wall, 2);
    }

    @Test
    void nobodyPassesAFloorOrACeiling() {
        Blockout storey = new Blockout();
        for (double height : new double[] {-6, 0, 2.5}) {
            storey.floor(-8, -12, 400, 12, height);
        }
        assertThat(best(
                        unbaked(storey),
                        2,
                        player -> {},
                        player -> Math.abs(player.check.centre().y() - 1.25)))
                .isLessThan(1.25);
    }

    /** An honest jump carries 29 m. */
    @Test
    void nobodyGlidesAcrossAPit() {
        Level pit = unbaked(new Blockout().floor(-8, -12, 0, 12, 0).floor(-8, -12, 400, 12, -60));
        assertThat(best(
                        pit,
                        2,
                        player -> {},
                        player -> player.feet().y() > -0.5 ? player.feet().x() : 0))
                .isBetween(10.0, 41.0);
    }

    @Test
    void nobodyGetsFurtherAheadOfTheSpeedLimitThanJitterAllows() {
        Level road = unbaked(new Blockout().floor(-8, -12, 400, 12, 0));
        assertThat(best(road, 2, player -> {}, player -> player.feet().x() + 1 - 20.2 * player.now()))
                .isBetween(0.0, 6.001);
    }

    @Test
    void nobodyPassesASolidActor() throws MapException {
        assertThat(furthestInCorridor(player -> player.room.putSolidActor(7, at(2, 1.5), 1, 3)))
                .isBetween(0.5, 2.0);
    }

    @Test
    void nobodyPassesADoorThatMovesWithoutOpening() throws MapException {
        assertThat(furthestInCorridor(door(at(1, 1.5), 0, at(4, 1.5), 0, 1))).isBetween(1.0, 4.0);
        assertThat(furthestInCorridor(door(at(2, 1.5), -0.8, at(2, 1.5), 0.8, 2)))
                .isBetween(1.0, 3.0);
    }
}
