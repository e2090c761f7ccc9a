package citadel.lua.replication;

import static citadel.lua.replication.Arena.PREDICTED;
import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.lua.ScriptedEngine;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.testing.Mirror.Snapshot;
import citadel.testing.Moves;
import citadel.testing.SyncClient;
import citadel.testing.SyncClient.ShotResult;
import citadel.testing.Wire;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kind 12 and {@code raycast_actors}. */
class ShotsTest {
    private static final Vec3 GUN = new Vec3(0, 150, 0);
    private static final Vec3 WEST = at(-1, 0);
    private static final Vec3 EAST = at(1, 0);
    private static final String SCRIPT = """
            function ray(origin, displacement, options)
              local hit = citadel.raycast_actors(origin, displacement, options)
              return hit and ("%d of %d at %s, %.2f"):format(hit.actor, hit.owner, show(hit.point), hit.distance)
            end
            citadel.on_shot(function(ctx, shot)
              print(ctx.sender, shot.actor, show(shot.origin), show(shot.direction), shot.hit and show(shot.hit.point))
            end)
            """;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private final Arena arena = new Arena(engine).script(SCRIPT);

    @Test
    void aShotHitsTheNearestActorAndTheScriptHearsOfIt() {
        SyncClient shooter = arena.start().player(PREDICTED, at(0, 0));
        arena.spawn(shooter, -9, 0);
        long nearest = arena.spawn(shooter, -4, 0);
        Snapshot seen = shooter.fresh();

        ShotResult hit = shooter.shoot(seen.id(), GUN, at(-20, 0));
        assertThat(hit.id()).isEqualTo(nearest);
        assertThat(hit.point()).isEqualTo(new Vec3(-370, 150, 0));
        assertThat(shooter.shoot(seen.id(), GUN, at(0, 1)).point()).isEqualTo(Vec3.ZERO);
        shooter.settle();
        assertThat(engine.printed())
                .containsExactly(
                        "1\t1\t0.00 1.50 0.00\t-1.00 0.00 0.00\t-3.70 1.50 0.00",
                        "1\t1\t0.00 1.50 0.00\t0.00 0.00 1.00\tnil");
    }

    @Test
    void aKickForOneShotStopsTheOthersInTheSameFrame() {
        SyncClient shooter = arena.start().player(PREDICTED, at(0, 0));
        arena.lua(shooter, "citadel.on_shot(function(ctx) print('shot') citadel.kick(ctx.sender) end)");

        shooter.connection.send(Moves.inputs(
                0, 0, shooter.input(Vec3.ZERO, 0.01, GUN, WEST), shooter.input(Vec3.ZERO, 0.01, GUN, EAST)));

        assertThat(engine.printed()).containsExactly("shot");
    }

    @Test
    void targetsAreRewoundToTheSnapshotThatTheShooterSawWithinTheCap() {
        SyncClient shooter = arena.start().player(PREDICTED, at(0, 0));
        arena.lua(shooter, "citadel.set_player_limits{rewind = 1}");
        long target = arena.spawn(shooter, -4, 0);
        Snapshot seen = shooter.fresh();
        arena.lua(shooter, "citadel.move_actor(%d, 0, 0, 4)".formatted(target));
        Snapshot moved = shooter.fresh();

        ShotResult rewound = shooter.shoot(seen.id(), GUN, WEST);
        assertThat(rewound.id()).isEqualTo(target);
        assertThat(rewound.tick()).isEqualTo(seen.tick());
        assertThat(shooter.shoot(seen.id(), GUN, at(0, 1)).id()).isZero();
        assertThat(shooter.shoot(moved.id(), GUN, at(0, 1)).id()).isEqualTo(target);

        arena.lua(shooter, "citadel.set_player_limits(nil)");
        long now = shooter.waitSeconds(0.55).tick();
        ShotResult capped = shooter.shoot(seen.id(), GUN, WEST);
        assertThat(capped.id()).isZero();
        assertThat(capped.tick()).isGreaterThanOrEqualTo(now - 30);
    }

    @Test
    void aViewDelayRewindsToBetweenTwoSnapshots() {
        SyncClient shooter = arena.start().player(PREDICTED, at(0, 0));
        arena.lua(shooter, "citadel.set_player_limits{rewind = 1, view_delay = 4 / 60}");
        long target = arena.spawn(shooter, -2, 0);
        shooter.fresh();
        arena.lua(shooter, "citadel.move_actor(%d, -2, 0, 0, -6, 0, 0)".formatted(target));
        Snapshot seen = shooter.waitSeconds(0.2);
        long shown = seen.tick() - 4;
        int next = (int) shooter.snapshots.stream()
                .filter(snapshot -> snapshot.tick() <= shown)
                .count();
        Snapshot before = shooter.snapshots.get(next - 1);
        Snapshot after = shooter.snapshots.get(next);
        double from = before.things().get(target).position().x();
        double to = after.things().get(target).position().x();
        double blended = from + (to - from) * (shown - before.tick()) / (after.tick() - before.tick());

        assertThat(shooter.shoot(seen.id(), GUN, WEST).point().x()).isCloseTo(blended + 30, within(0.2));
    }

    @ParameterizedTest
    @CsvSource({"1, reported", "2, reported", "1, simulated"})
    void aShotOfItsOwnHitsWhatTheClientWasDrawingInEveryMode(int archetype, String movement) {
        arena.script(SCRIPT + "citadel.set_player_limits{movement = '%s'}".formatted(movement));
        SyncClient shooter = arena.start().player(archetype, at(0, 0));
        long target = arena.spawn(shooter, -2, 0);
        arena.lua(shooter, "citadel.move_actor(%d, -2, 0, 0, -6, 0, 0)".formatted(target));
        Snapshot seen = shooter.waitSeconds(0.6);
        double x = seen.things().get(target).position().x();
        long now = shooter.waitSeconds(0.15).tick();

        // At 6 m/s, it was 54 cm nearer 0.09 s before the snapshot. Its radius is 30 cm.
        assertThat(fire(shooter, shooter.id, seen, 0.09).point().x()).isCloseTo(x + 54 + 30, within(0.2));
        assertThat(fire(shooter, shooter.id, seen, Double.NaN).point().x()).isCloseTo(x + 30, within(0.2));
        assertThat(fire(shooter, shooter.id, seen, -5).point().x()).isCloseTo(x + 30, within(0.2));
        assertThat(fire(shooter, shooter.id, seen, Double.POSITIVE_INFINITY).tick())
                .isEqualTo(now - 30);
        assertThat(fire(shooter, target, seen, 0).id())
                .as("fired as another actor")
                .isZero();
        assertThat(engine.printed()).hasSize(4);
    }

    @Test
    void aClosingDoorStopsAShotOnceTheClientHasSeenItShut() {
        SyncClient shooter = arena.start().player(RELAYED, at(0, 0));
        long target = arena.spawn(shooter, -9, 0);
        arena.lua(shooter, "door = citadel.add_obstacle{center = {-4, 1, 3}, size = {0.2, 2, 2}}");
        Snapshot open = shooter.waitSeconds(0.2);
        arena.lua(shooter, "citadel.move_obstacle(door, {center = {-4, 1, 0}, seconds = 0.2})");
        Snapshot shut = shooter.waitSeconds(0.25);

        assertThat(fire(shooter, shooter.id, open, 0).id()).isEqualTo(target);
        assertThat(fire(shooter, shooter.id, shut, 0).id()).isZero();
        shooter.waitSeconds(0.5);
        assertThat(fire(shooter, shooter.id, open, 0).id())
                .as("beyond the rewind")
                .isZero();
    }

    @Test
    void aRiderShootsFromWhereItSawItsLift() {
        arena.script(SCRIPT + "citadel.set_player_limits{movement = 'simulated'}");
        SyncClient shooter = arena.start().player(RELAYED, at(0, 0));
        long target = arena.spawn(shooter, -9, 0);
        arena.lua(
                shooter,
                "lift = citadel.add_obstacle{center = {0, 0.05, 0}, size = {3, 0.1, 3}} citadel.place_player(me, {0, 0.1, 0})");
        Snapshot below = shooter.waitSeconds(1.5);
        arena.lua(shooter, "citadel.move_obstacle(lift, {center = {0, 10.05, 0}, seconds = 1})");
        Snapshot above = shooter.waitSeconds(0.3);

        assertThat(shooter.sees(shooter.id).y()).isGreaterThan(300);
        assertThat(fire(shooter, shooter.id, below, 0).id()).isEqualTo(target);
        assertThat(fire(shooter, shooter.id, above, 0).id()).isZero();
    }

    @Test
    void aSimulatedPlayerIsSeenAndShootsFromWhereItsBodyHasGone() {
        SyncClient watcher = arena.start().player(RELAYED, at(900, 0));
        SyncClient shooter = arena.player(RELAYED, at(600, 0));
        long target = arena.spawn(shooter, -9, 0);
        arena.lua(
                shooter,
                "citadel.set_interest{line_of_sight = true} citadel.set_player_limits(me, {movement = 'simulated'})");
        shooter.fresh();
        // Around the end of the wall, to the origin.
        for (Vec3 velocity : List.of(at(0, 700), at(-600, 0), at(0, -700))) {
            for (int i = 0; i < 10; i++) {
                shooter.waitSeconds(0.05);
                shooter.drive(shooter.input(velocity, 0.1));
            }
        }
        Snapshot seen = shooter.waitSeconds(1.5);

        assertThat(shooter.sees(shooter.id).length()).isLessThan(20);
        assertThat(fire(shooter, shooter.id, seen, 0).id()).isEqualTo(target);
        assertThat(watcher.fresh().things()).containsOnlyKeys(watcher.id);
    }

    @Test
    void shotsOverTheRateMissAndReachNoHook() {
        SyncClient shooter = arena.start().player(RELAYED, at(0, 0));
        arena.spawn(shooter, -4, 0);
        Snapshot seen = shooter.waitSeconds(1);

        long hits = IntStream.range(0, 300)
                .filter(i -> fire(shooter, shooter.id, seen, 0).id() != 0)
                .count();

        assertThat(hits).isEqualTo(1000 / 5);
        assertThat(engine.printed()).hasSize(1000 / 5);
    }

    private static ShotResult fire(SyncClient shooter, long objectId, Snapshot seen, double behind) {
        int before = shooter.shots.size();
        shooter.connection.send(Wire.frame(
                0xF009,
                Moves.u32(700 + before),
                Moves.u32(objectId),
                Moves.u32(seen.id()),
                Moves.floats(behind, 0, 150, 0, -1, 0, 0)));
        shooter.await(() -> shooter.shots.size() > before);
        assertThat(shooter.shots.get(before).seq()).isEqualTo(700 + before);
        return shooter.shots.get(before);
    }

    @Test
    void theScriptsRayGoesByTheClientsLastAcknowledgement() {
        SyncClient shooter = arena.start().player(RELAYED, at(0, 0));
        SyncClient target = arena.player(RELAYED, at(-400, 0));
        arena.lua(shooter, "citadel.set_player_limits{rewind = 1}");
        shooter.fresh();
        shooter.settle();
        // From here on the shooter reads nothing, and so acknowledges nothing.
        target.report(at(-400, 200)).fresh();

        assertThat(arena.lua(target, "return ray({0, 1, 0}, {-9, 0, 0}, {as_seen_by = 1})"))
                .isEqualTo("2 of 2 at -3.70 1.00 0.00, 3.70");
        assertThat(arena.lua(target, "return ray({0, 1, 0}, {-3.6, 0, 0}, {as_seen_by = 1})"))
                .isEqualTo("nil");
        assertThat(arena.lua(target, "return ray({0, 1, 0}, {-9, 0, 0}, {ignore = 1})"))
                .isEqualTo("nil");
        assertThat(arena.lua(target, "return ray({0, 1, 0}, {-9, 0, 0})")).isEqualTo("1 of 1 at 0.00 1.00 0.00, 0.00");
    }

    @Test
    void wallsStopShotsAndTheOriginCannotBeMovedPastThem() {
        SyncClient shooter = arena.start().player(PREDICTED, at(450, 0));
        // Its shoulder is through the wall.
        arena.spawn(shooter, 5.2, 0);
        long west = arena.spawn(shooter, -9, 0);
        long seen = shooter.fresh().id();

        for (double x : List.of(450.0, 500.0, 500.01, 515.0, 1500.0, Double.NaN)) {
            assertThat(shooter.shoot(seen, new Vec3(x, 150, 0), EAST).id()).isZero();
        }
        assertThat(shooter.shoot(seen, new Vec3(-800, 150, 0), WEST).id()).isZero();
        assertThat(shooter.shoot(seen, new Vec3(450, 150, 0), Vec3.ZERO).id()).isZero();
        assertThat(shooter.shoot(seen, at(450, 0), WEST).id()).isEqualTo(west);
        assertThat(arena.lua(shooter, "return ray({4, 1, 0}, {9, 0, 0}, {ignore = 1})"))
                .isEqualTo("nil");

        arena.lua(shooter, "citadel.set_player_limits(me, {reach = 20})");
        assertThat(shooter.shoot(seen, new Vec3(-800, 150, 0), WEST).id()).isEqualTo(west);
    }

    @Test
    void aDoorStopsMovesShotsAndSightUntilItIsRemoved() {
        SyncClient player = arena.start().player(PREDICTED, at(0, 0));
        long target = arena.spawn(player, -9, 0);
        arena.lua(player, "door = citadel.add_obstacle{center = {-1, 2, 0}, size = {0.1, 4, 8}}");
        long seen = player.drive(player.input(at(-2000, 0), 0.0625)).id();
        assertThat(engine.printed()).singleElement().asString().contains("kind 9, obstacle");
        assertThat(player.shoot(seen, GUN, WEST).id()).isZero();
        assertThat(player.shoot(seen, new Vec3(-120, 150, 0), WEST).id()).isZero();
        arena.lua(player, "citadel.set_interest{line_of_sight = true}");
        assertThat(player.fresh().things()).containsOnlyKeys(player.id);

        arena.lua(player, "citadel.remove_obstacle(door)");
        assertThat(player.shoot(player.fresh().id(), GUN, WEST).id()).isEqualTo(target);
        player.drive(player.input(at(-2000, 0), 0.0625));
        assertThat(player.sees(player.id)).isEqualTo(at(-125, 0));
    }

    @Test
    void aRayAlongTheFloorOfA2dMapHits() {
        engine.maps(Arena.load("flat", FlatLevel.of(List.of("....#...")))).start();
        SyncClient shooter =
                new SyncClient(engine.guest()).enter("flat").subscribe().announce(PREDICTED, at(80, 16));
        long west = arena.spawn(shooter, 16, 16);
        arena.spawn(shooter, 200, 16);
        long seen = shooter.fresh().id();

        assertThat(shooter.shoot(seen, at(80, 16), WEST).id()).isEqualTo(west);
        assertThat(shooter.shoot(seen, at(80, 16), EAST).id()).isZero();
    }

    @Test
    void risingOnAFlatMapGivesNoSightOrShotOverAWallOrAnObstacle() {
        engine.maps(Arena.load("flat", FlatLevel.of(List.of("......#...")))).start();
        SyncClient shooter =
                new SyncClient(engine.guest()).enter("flat").subscribe().announce(PREDICTED, at(144, 16));
        long west = arena.spawn(shooter, 16, 16);
        arena.spawn(shooter, 300, 16);
        shooter.drive(shooter.input(new Vec3(0, 1000, 0), 0.1));
        Vec3 gun = new Vec3(144, 100, 16);
        Vec3 downWest = new Vec3(-128, -90, 0);
        assertThat(shooter.shoot(0, gun, downWest).id()).isEqualTo(west);
        assertThat(shooter.shoot(0, gun, new Vec3(156, -90, 0)).id()).isZero();

        arena.lua(shooter, "citadel.add_obstacle{center = {100, 10, 16}, size = {8, 10, 200}}");
        assertThat(shooter.shoot(0, gun, downWest).id()).isZero();
        arena.lua(shooter, "citadel.set_interest{line_of_sight = true}");
        assertThat(shooter.fresh().things()).containsOnlyKeys(shooter.id);
    }

    @Test
    void aPlayerWhoseHeadIsThroughTheCeilingIsStillUnderIt() {
        GameMap map = new Blockout()
                .floor(-20, -20, 20, 20, 0)
                .box(-20, -20, 20, 20, 3, 3.2)
                .map("hall")
                .withFrame(Frame.Y_UP_METERS);
        engine.maps(Arena.load("hall", map)).start();
        SyncClient cheat =
                new SyncClient(engine.guest()).enter("hall").subscribe().announce(PREDICTED, at(0, 0));
        SyncClient below =
                new SyncClient(engine.guest()).enter("hall").subscribe().announce(PREDICTED, at(-400, 0));
        arena.lua(cheat, "citadel.spawn_actor{position = {3, 3.2, 0}}");
        cheat.drive(cheat.input(new Vec3(0, 1300, 0), 0.1), cheat.input(new Vec3(0, 1300, 0), 0.1));
        assertThat(cheat.sees(cheat.id).y()).isEqualTo(260);

        assertThat(cheat.shoot(0, new Vec3(0, 420, 0), EAST).id()).isZero();
        long seen = below.fresh().id();
        assertThat(below.shoot(seen, new Vec3(-400, 150, 0), new Vec3(400, 120, 0))
                        .id())
                .isEqualTo(cheat.id);
        arena.lua(cheat, "citadel.set_interest{line_of_sight = true}");
        assertThat(cheat.fresh().things()).containsOnlyKeys(cheat.id, below.id);
        assertThat(below.fresh().things()).containsOnlyKeys(cheat.id, below.id);
    }

    @Test
    void anUnrealPlayerWhoReportsItsCentreIsHitFromTheFloorToItsHead() {
        Blockout floor = new Blockout();
        floor.triangle(floor.vertex(-900, -900, 0), floor.vertex(900, -900, 0), floor.vertex(0, 900, 0));
        GameMap map = floor.map("unreal").withFrame(new Frame(UpAxis.Z, 100));
        engine.maps(Arena.load("unreal", map)).start();
        SyncClient player = new SyncClient(engine.guest()).enter("unreal").announce(RELAYED, new Vec3(0, 0, 90));

        assertThat(arena.lua(player, "return ray({0, 0, 500}, {0, 0, -500})")).contains("0.00 0.00 180.00");
        assertThat(arena.lua(player, "return ray({99, 0, 10}, {-99, 0, 0})")).contains("30.00 0.00 10.00");
        arena.lua(player, "citadel.set_player_limits{origin = 'feet'}");
        assertThat(arena.lua(player, "return ray({0, 0, 500}, {0, 0, -500})")).contains("0.00 0.00 270.00");
    }

    @Test
    void aPlayerWhoHasStoodOnItsFeetIsNotTakenForACentreWhenItJumps() {
        SyncClient player = arena.start().player(RELAYED, at(0, 0));
        player.report(new Vec3(0, 90, 0));

        assertThat(arena.lua(player, "return ray({0, 5, 0}, {0, -5, 0})")).contains("0.00 2.70 0.00");
    }
}
