package citadel.lua.replication;

import static citadel.lua.replication.Arena.PREDICTED;
import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.lua.ScriptedEngine;
import citadel.map.Vec3;
import citadel.testing.SyncClient;
import citadel.testing.SyncClient.Correction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a room does with players who report their moves in the air, on platforms and at solid actors. */
class JumpsAndRidesTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private final Arena arena = new Arena(engine);

    /** Moves at a velocity in cm/s by the client's kind of frame, a snapshot at a time. Returns the highest that it gets. */
    private static double travel(SyncClient player, Vec3 velocity, double seconds) {
        double highest = 0;
        for (int step = 0; step < Math.round(seconds / 0.05); step++) {
            if (player.assignment == null) {
                player.report(player.sees(player.id).plus(velocity.times(0.05))).fresh();
            } else {
                player.drive(player.input(velocity, 0.05));
            }
            highest = Math.max(highest, player.sees(player.id).y());
        }
        return highest;
    }

    private SyncClient player(int archetype) {
        SyncClient player = arena.start().player(archetype, at(0, 0));
        player.fresh();
        travel(player, at(-100, 0), 0.1);
        return player;
    }

    @ParameterizedTest
    @ValueSource(ints = {RELAYED, PREDICTED})
    void nobodyRisesHigherThanAJumpUnlessTheScriptLetsThemFly(int archetype) {
        SyncClient player = player(archetype);
        assertThat(travel(player, new Vec3(0, 500, 0), 3)).isBetween(250.0, 276.0);
        assertThat(engine.printed()).isNotEmpty().allMatch(line -> line.contains("unsupported"));

        arena.lua(player, "citadel.set_player_limits{fly = true}");
        assertThat(travel(player, new Vec3(0, 500, 0), 2)).isGreaterThan(990);
    }

    @Test
    void aPlayerWhoGoesSilentInTheAirFallsAndIsTold() {
        SyncClient player = player(RELAYED);
        travel(player, new Vec3(0, 500, 0), 0.4);
        player.waitSeconds(3);

        assertThat(player.sees(player.id).y()).isCloseTo(0, within(0.2));
        assertThat(player.corrections).singleElement().matches(Correction::placed);
        assertThat(engine.printed()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {RELAYED, PREDICTED})
    void beingTurnedByTheScriptGivesNoNewJump(int archetype) {
        SyncClient player = player(archetype);
        for (int round = 0; round < 4; round++) {
            assertThat(travel(player, new Vec3(0, 500, 0), 0.4)).isLessThan(276);
            arena.lua(player, "citadel.set_rotation(citadel.avatar(me), 1)");
        }
    }

    @Test
    void reportsFromWhereAClientAskedToStartAreNotRefused() {
        SyncClient player = arena.start().player(RELAYED, new Vec3(0, 6000, 0));
        player.report(new Vec3(0, 5998, 0), new Vec3(0, 5993, 0), at(10, 0)).fresh();

        assertThat(player.sees(player.id).distanceTo(at(10, 0))).isLessThan(1);
        assertThat(player.corrections).singleElement().matches(Correction::placed);
        assertThat(engine.printed()).isEmpty();
    }

    @Test
    void leavingAndJoiningAgainGivesNoNewJump() {
        SyncClient player = player(RELAYED);
        arena.spectator();
        for (int round = 0; round < 4; round++) {
            assertThat(travel(player, new Vec3(0, 1000, 0), 0.5)).isLessThan(385);
            Vec3 left = player.sees(player.id);
            player.leave().enter("arena").announce(RELAYED, left).fresh();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {RELAYED, PREDICTED})
    void anImpulseReachesOnlyItsClientAndWidensTheChecks(int archetype) {
        SyncClient player = player(archetype);
        SyncClient other = arena.player(RELAYED, at(0, 900));
        arena.lua(player, "citadel.set_player_limits{speed = 2}");
        assertThat(arena.lua(player, "return citadel.apply_impulse(citadel.avatar(me), -25, 15, 0)"))
                .isEqualTo("true");
        assertThat(player.impulses).containsExactly(new Vec3(-2500, 1500, 0));
        assertThat(other.settle().impulses).isEmpty();

        travel(player, new Vec3(-2500, 1200, 0), 0.7);

        assertThat(engine.printed()).isEmpty();
        assertThat(player.sees(player.id).distanceTo(new Vec3(-1760, 840, 0))).isLessThan(2);
    }

    @Test
    void anImpulseThrowsASimulatedPlayer() {
        SyncClient player = player(RELAYED);
        arena.lua(player, "citadel.set_player_limits{movement = 'simulated'}");
        arena.lua(player, "citadel.apply_impulse(citadel.avatar(me), 0, 20, 0)");

        assertThat(player.impulses).containsExactly(new Vec3(0, 2000, 0));
        player.waitSeconds(2);
        assertThat(player.sees(player.id).y()).isGreaterThan(1000);
    }

    @ParameterizedTest
    @ValueSource(ints = {RELAYED, PREDICTED})
    void aRiderWhoSendsNothingIsCarriedAndTurned(int archetype) {
        SyncClient player = player(archetype);
        arena.lua(player, """
                local lift = citadel.add_obstacle{center = {-10, 0.1, 0}, size = {4, 0.2, 4}}
                citadel.place_player(me, {-9, 0.2, 0})
                citadel.move_obstacle(lift, {center = {-10, 8.1, 5}, yaw = math.pi / 2, seconds = 2})
                """);
        player.corrections.clear();
        player.waitSeconds(9);

        assertThat(player.sees(player.id).distanceTo(new Vec3(-1000, 820, 400))).isLessThan(1);
        assertThat(Double.parseDouble(arena.lua(player, "return citadel.actor(citadel.avatar(me)).yaw")))
                .isCloseTo(Math.PI / 2, within(1e-3));
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void aPlayerInAnObstaclesWayIsPushedAndItsClientCorrected() {
        SyncClient player = player(RELAYED);
        arena.lua(player, """
                local wall = citadel.add_obstacle{center = {0, 1.5, -2}, size = {4, 3, 0.2}}
                citadel.move_obstacle(wall, {center = {0, 1.5, 6}, seconds = 2})
                """);
        player.waitSeconds(4);

        assertThat(player.sees(player.id).z()).isBetween(620.0, 645.0);
        assertThat(player.corrections)
                .last()
                .satisfies(last -> assertThat(last.position().z()).isBetween(620.0, 645.0));
    }

    @ParameterizedTest
    @ValueSource(ints = {RELAYED, PREDICTED})
    void aSolidPlayerBlocksAnother(int archetype) {
        SyncClient player = player(archetype);
        arena.player(RELAYED, at(-300, 0));
        arena.lua(player, "citadel.set_player_limits{solid = true}");
        travel(player, at(-400, 0), 3);

        assertThat(player.sees(player.id).x()).isBetween(-256.0, -230.0);
        assertThat(engine.printed()).isNotEmpty().allMatch(line -> line.contains(", actor, "));
    }
}
