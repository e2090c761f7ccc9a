package citadel.lua.replication;

import static citadel.lua.replication.Arena.PREDICTED;
import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.lua.ScriptedEngine;
import citadel.map.Vec3;
import citadel.testing.Moves;
import citadel.testing.SyncClient;
import citadel.testing.SyncClient.Correction;
import citadel.testing.Wire;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs and moves against the level and the limits. Each refusal is a printed line. */
class MovementTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private final Arena arena = new Arena(engine);

    @ParameterizedTest
    @ValueSource(doubles = {0, 90})
    void feetAndCentreBothWalkRoundTheWallInOneBurstAndNeitherPassesThrough(double y) {
        SyncClient player = arena.start().player(RELAYED, new Vec3(450, y, 400));
        player.waitSeconds(0.3);
        player.report(new Vec3(450, y, 560), new Vec3(560, y, 560), new Vec3(560, y, 300), new Vec3(560, y, 0));
        assertThat(player.settle().corrections).isEmpty();

        player.report(new Vec3(450, y, 0)).fresh();

        assertThat(player.sees(player.id)).isEqualTo(new Vec3(560, y, 0));
        assertThat(player.corrections).containsExactly(new Correction(player.id, new Vec3(560, y, 0), false));
        assertThat(engine.printed())
                .containsExactly(
                        "1: kind 20, wall, actor 1 from 5.60 %.2f 0.00 to 4.50 %.2f 0.00".formatted(y / 100, y / 100));
    }

    @Test
    void aClientThatIgnoresThePushIsAcceptedOnceItCouldHaveWalkedRound() {
        SyncClient player = arena.start().player(RELAYED, at(450, 0));
        arena.lua(player, "citadel.set_player_limits{speed = 10}");
        long start = engine.nanoTime();
        do {
            player.report(at(560, 0)).fresh();
        } while (player.sees(player.id).x() != 560 && engine.nanoTime() - start < 20e9);

        assertThat(player.sees(player.id)).isEqualTo(at(560, 0));
        assertThat(secondsSince(start)).as("for 11 m, less one report's period").isGreaterThan(0.9);
    }

    @Test
    void pushesAreSpacedOutButEveryRefusalReachesTheScript() {
        SyncClient player = arena.start().player(RELAYED, at(450, 0));
        arena.lua(player, "citadel.set_player_limits{speed = 0}");
        long start = engine.nanoTime();
        player.report(repeat(200, at(400, 0))).waitSeconds(0.2);

        assertThat(engine.printed()).hasSize(200).allMatch(line -> line.contains("too_fast"));
        assertThat(player.corrections.size()).isBetween(2, 1 + (int) (10 * secondsSince(start)));
    }

    @Test
    void sendingFasterOrClaimingMoreTimeDoesNotEnlargeTheBudget() {
        long start = engine.start().nanoTime();
        // In the lobby, where no wall or edge can be what stops them.
        SyncClient relayed = new SyncClient(engine.guest()).subscribe().announce(RELAYED, at(0, 0));
        SyncClient predicted = new SyncClient(engine.guest()).subscribe().announce(PREDICTED, at(0, 0));
        relayed.report(
                IntStream.rangeClosed(1, 800).mapToObj(i -> at(100 * i, 0)).toArray(Vec3[]::new));
        for (int bundle = 0; bundle < 12; bundle++) {
            predicted.drive(Stream.generate(() -> predicted.input(at(1e6, 0), 50))
                    .limit(32)
                    .toArray(byte[][]::new));
        }
        relayed.fresh();

        double allowed = 2000 * (secondsSince(start) + 2);
        assertThat(relayed.sees(relayed.id).x()).isBetween(500.0, allowed);
        assertThat(relayed.sees(predicted.id).x()).isBetween(500.0, allowed);
    }

    @Test
    void inputsMoveTheAvatarInOrderAndTheSnapshotCorrectsOneThatIsRefused() {
        SyncClient player = arena.start().player(PREDICTED, at(300, 0));
        byte[] first = player.input(at(1000, 0), 0.0625);
        byte[] second = player.input(at(875, 0), 7);
        player.drive(second, first, first);
        assertThat(player.sees(player.id)).as("dt counts as 0.1 at most").isEqualTo(at(450, 0));

        player.drive(player.input(at(9000, 0), 0.0625), player.input(at(0, 9000), 0.0625));
        player.report(at(0, 0)).fresh();

        assertThat(player.sees(player.id)).as("speed counts as 2000 at most").isEqualTo(at(450, 125));
        assertThat(engine.printed()).containsExactly("1: kind 9, wall, actor 1 from 4.50 0.00 0.00 to 5.75 0.00 0.00");
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void pushingAtAWallWithInputsNeverGetsThrough() {
        SyncClient player = arena.start().player(PREDICTED, at(450, 300));
        long until = player.fresh().tick() + 60;
        while (player.drive(player.input(at(1500, 0), 0.1)).tick() < until) {
            assertThat(player.sees(player.id)).isEqualTo(at(450, 300));
        }
    }

    @Test
    void aLostInputDoesNotStallTheRest() {
        SyncClient player = arena.start().player(PREDICTED, at(0, 0));
        player.input(at(800, 0), 0.0625);
        player.drive(player.input(at(0, 800), 0.0625));

        assertThat(player.sees(player.id)).isEqualTo(at(0, 50));
    }

    @Test
    void movesPastTheRateAreDropped() {

        SyncClient player = arena.start().player(RELAYED, at(0, 0));
        long start = engine.nanoTime();
        player.report(repeat(20_000, new Vec3(Double.NaN, 0, 0))).settle();

        assertThat(engine.printed().size()).isBetween(900, 1000 + (int) (500 * secondsSince(start)));
    }

    @Test
    void numbersThatAreNotFiniteMoveNothingEvenWithChecksOff() {
        SyncClient relayed = arena.start().spectator();
        relayed.connection.send(Moves.presence(RELAYED, at(Double.NaN, 0)));
        assertThat(arena.lua(relayed, "citadel.set_player_limits{checks = false} return citadel.avatar(me)"))
                .isEqualTo("nil");
        relayed.announce(RELAYED, at(0, 0)).report(at(Double.POSITIVE_INFINITY, 0), at(3e38, 0));
        relayed.connection.send(Moves.state(relayed.id, at(1, 0), at(Double.NaN, 0)));
        SyncClient predicted = arena.player(PREDICTED, at(0, 0));
        predicted.drive(
                predicted.input(at(Double.NaN, 0), 0.1),
                predicted.input(at(Double.NEGATIVE_INFINITY, 0), 0.1),
                predicted.input(at(100, 0), Double.NaN),
                predicted.input(at(100, 0), -5));

        assertThat(relayed.fresh().things().values())
                .allMatch(thing -> thing.position().equals(at(0, 0)));
        assertThat(engine.printed()).hasSize(6).allMatch(line -> line.contains("invalid"));
    }

    @Test
    void announcingAgainIsNoTeleportNorIsLeavingFirst() {
        SyncClient host = arena.start().spectator();
        SyncClient player = arena.player(RELAYED, at(0, 0));
        player.announce(PREDICTED, at(100, 0));
        player.leave().enter("arena").announce(RELAYED, at(1000, 0));
        player.leave().announce(RELAYED, at(1000, 0)).enter("arena").fresh();

        assertThat(player.mirror.latest().things()).containsOnlyKeys(1L);
        assertThat(player.sees(1)).isEqualTo(at(0, 0));
        assertThat(player.corrections).hasSize(3).containsOnly(new Correction(1, at(0, 0), true));
        assertThat(arena.lua(host, "return citadel.avatar(2)")).isEqualTo("1");
    }

    @Test
    void rejoiningDoesNotRefillTheBudget() {
        SyncClient host = arena.start().spectator();
        arena.lua(host, "citadel.set_player_limits{speed = 0.1}");
        long start = engine.nanoTime();
        SyncClient player = arena.player(RELAYED, at(0, 0));
        for (int round = 0; round < 12; round++) {
            player.leave().enter("arena").announce(RELAYED, at(0, 0));
            double x = player.spawned.get(player.id).position().x();
            player.report(
                    IntStream.rangeClosed(1, 50).mapToObj(i -> at(x - i, 0)).toArray(Vec3[]::new));
        }
        player.fresh();

        assertThat(-player.sees(player.id).x()).isBetween(1.0, 10 * (secondsSince(start) + 2));
    }

    @Test
    void theScriptsPlaceWinsOverTheFirstAnnouncement() {
        String script = "citadel.on_match_join(function(match, ctx) citadel.place_player(ctx.sender, {-7, 0, 3}) end)";
        SyncClient player = arena.script(script).start().player(RELAYED, at(1000, 0));
        SyncClient fromLobby = new SyncClient(engine.guest()).announce(RELAYED, at(1000, 0));
        fromLobby.enter("arena").announce(RELAYED, at(1000, 0));

        assertThat(player.corrections).containsExactly(new Correction(1, at(-700, 300), true));
        assertThat(player.fresh().things().values())
                .extracting(thing -> thing.position())
                .containsExactly(at(-700, 300), at(-700, 300));
    }

    @ParameterizedTest
    @ValueSource(strings = {"place_player(me, {-3, 0, 0})", "move_actor(citadel.avatar(me), -3, 0, 0)"})
    void movesInFlightNeitherUndoATeleportNorCountAsRefused(String teleport) {
        SyncClient player = arena.start().player(RELAYED, at(0, 0));
        player.connection.send(
                Wire.rpc(1, "lua", arena.module("citadel." + teleport)),
                Moves.state(player.id, at(10, 0), Vec3.ZERO),
                Moves.state(player.id, at(20, 0), Vec3.ZERO));
        player.settle().fresh();
        assertThat(player.sees(player.id)).isEqualTo(at(-300, 0));

        player.report(at(-290, 0), at(-100, 0), at(20, 0)).fresh();

        assertThat(player.sees(player.id)).isEqualTo(at(20, 0));
        assertThat(player.corrections).containsExactly(new Correction(1, at(-300, 0), true));
        assertThat(engine.printed()).isEmpty();
    }

    @Test
    void limitsAreSetForTheRoomOrForOnePlayer() {
        SyncClient ghost = arena.start().player(RELAYED, at(450, 0));
        SyncClient other = arena.player(RELAYED, at(450, 0));
        arena.lua(ghost, "citadel.set_player_limits{speed = 0} citadel.set_player_limits(me, {checks = false})");
        ghost.report(at(1900, 0)).settle();
        other.report(at(440, 0)).settle();
        arena.lua(ghost, "citadel.set_player_limits(me, nil) citadel.set_player_limits(nil)");
        ghost.report(at(-1900, 0)).settle();
        other.report(at(430, 0)).fresh();

        assertThat(other.sees(ghost.id)).isEqualTo(at(1900, 0));
        assertThat(other.sees(other.id)).isEqualTo(at(430, 0));
        assertThat(engine.printed()).extracting(line -> line.substring(0, 1)).containsExactly("2", "1");
    }

    @Test
    void aWiderPlayerStopsFurtherFromTheWall() {
        SyncClient player = arena.start().player(RELAYED, at(300, 0));
        player.report(at(460, 0), at(300, 0));
        arena.lua(player, "citadel.set_player_limits(me, {radius = 1, height = 3})");
        assertThat(engine.printed()).isEmpty();
        player.report(at(460, 0)).settle();

        assertThat(engine.printed()).singleElement().asString().contains("wall");
    }

    @Test
    void mistakesInTheCallsAreNamed() {
        SyncClient player = arena.start().spectator();

        assertThat(arena.lua(player, "citadel.set_player_limits{sped = 3}")).contains("unknown field 'sped'");
        assertThat(arena.lua(player, "citadel.set_player_limits{speed = -1}")).contains("speed must be");
        assertThat(arena.lua(player, "citadel.set_player_limits{rewind = 200}")).contains("in seconds");
        assertThat(arena.lua(player, "citadel.set_player_limits{checks = 0}")).contains("true or false");
        assertThat(arena.lua(player, "citadel.set_player_limits{origin = 'head'}"))
                .contains("origin must be");
        assertThat(arena.lua(player, "citadel.set_player_limits(nobody, {checks = false})"))
                .contains("number expected, got nil");
        assertThat(arena.lua(player, "return citadel.set_interest(99, {distance = 1})"))
                .isEqualTo("false");
    }

    private static Vec3[] repeat(int count, Vec3 position) {
        return Stream.generate(() -> position).limit(count).toArray(Vec3[]::new);
    }

    private double secondsSince(long startNanos) {
        return (engine.nanoTime() - startNanos) / 1e9;
    }
}
