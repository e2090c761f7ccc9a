package citadel.lua.replication;

import static citadel.lua.replication.Arena.PREDICTED;
import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.lua.ScriptedEngine;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.testing.Kinds;
import citadel.testing.Mirror;
import citadel.testing.Mirror.Snapshot;
import citadel.testing.Moves;
import citadel.testing.SyncClient;
import citadel.testing.SyncClient.Spawn;
import citadel.testing.Wire;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Hellos, snapshots, avatars and rooms. */
class ReplicationTest {
    private static final String SYNC = "transport.transform_sync.";

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private final Arena arena = new Arena(engine);

    @Test
    void theHelloGivesTheRealRatesAndSnapshotsKeepToThem() {
        engine.set(SYNC + "sim_hz", 50).set(SYNC + "send_rate_hz", 30).start();
        SyncClient player = arena.player(RELAYED, at(0, 0));
        player.waitSeconds(0.3);

        assertThat(player.mirror.greeting().simHz()).isEqualTo(50);
        assertThat(player.mirror.greeting().sendHz()).isEqualTo(25);
        assertThat(player.snapshots.stream().map(snapshot -> snapshot.tick() / 2))
                .doesNotHaveDuplicates();
    }

    @Test
    void theHelloFitsTheVerticesAndTheGroundInCentimetres() {
        GameMap far = new Blockout()
                .floor(3000, -9000, 3040, 100, 7)
                .map("far")
                .withFrame(Frame.Y_UP_METERS)
                .withBounds(Bounds.EMPTY);
        GameMap flat = FlatLevel.of(new Blockout().box(32, 32, 64, 64, 0, 32), 90_000, 640);
        engine.maps(unbaked("far", far), unbaked("flat", flat)).start();
        SyncClient player = new SyncClient(engine.guest()).enter("far").subscribe();

        assertThat(player.mirror.greeting().positions())
                .isEqualTo(new Mirror.Box(new Vec3(295_000, -4300, -905_000), new Vec3(309_000, 5700, 15_000), 8));
        long actor = Long.parseLong(arena.lua(player, "return citadel.spawn_actor{x = 3001.25, y = 7, z = -8999}"));
        player.await(() -> player.mirror.latest().things().containsKey(actor));
        assertThat(player.sees(actor)).isEqualTo(new Vec3(300_125, 700, -899_900));

        assertThat(player.enter("flat").settle().mirror.greeting().positions().max())
                .isEqualTo(new Vec3(95_000, 5032, 5640));
    }

    @Test
    void anAnnouncementIsAnsweredInOrderAndReachesThoseWhoAnnounced() {
        engine.start();
        SyncClient first = arena.player(RELAYED, at(100, 0));
        long actor = arena.spawn(first, 1, 2);
        SyncClient spectator = arena.spectator();
        SyncClient second = arena.player(PREDICTED, at(-100, 0));

        assertThat(first.settle().kinds).containsExactly(23, 7, 17, 18, 17, 17);
        assertThat(second.kinds).containsExactly(23, 7, 17, 11, 18);
        assertThat(second.spawns)
                .containsExactly(
                        new Spawn(2, PREDICTED, 3, at(-100, 0)),
                        new Spawn(1, RELAYED, 1, at(100, 0)),
                        new Spawn(actor, 0, 0, at(100, 200)));
        assertThat(first.spawned).isEqualTo(second.spawned);
        assertThat(second.assignment.owner()).isEqualTo(3);
        spectator.await(() -> spectator.mirror.latest().things().size() == 3);
        assertThat(spectator.spawns).isEmpty();

        arena.lua(first, "citadel.despawn_actor(" + actor + ")");
        assertThat(second.fresh().things()).containsOnlyKeys(1L, 2L);
        assertThat(second.spawned).containsOnlyKeys(1L, 2L);
    }

    @Test
    void othersSeeAnOwnersStateWithItsRotationAndVelocity() {
        engine.start();
        SyncClient mover = arena.player(RELAYED, at(0, 0));
        SyncClient watcher = arena.player(RELAYED, at(0, 300));
        watcher.fresh();
        watcher.connection.send(Moves.state(mover.id, at(-50, 0), Vec3.ZERO));
        mover.connection.send(
                Wire.frame(Kinds.MOVE, Moves.u32(mover.id), Moves.floats(25.5, 0, -3, 0, 0.6, 0, 0.8, 250, 0, -0.25)));
        mover.settle();
        Mirror.Thing seen = watcher.fresh().things().get(mover.id);

        assertThat(seen.position()).isEqualTo(at(25.5, -3));
        assertThat(seen.velocity()).isEqualTo(at(250, -0.25));
        assertThat(seen.rotation().get(1)).isCloseTo(0.6f, within(0.002f));
        assertThat(watcher.sees(watcher.id)).isEqualTo(at(0, 300));
        assertThat(watcher.waitSeconds(0.2).baseId()).isPositive();
    }

    @Test
    void leavingOrDisconnectingDespawnsTheAvatarAndItsIdGetsANewGeneration() {
        engine.start();
        SyncClient stays = arena.player(RELAYED, at(0, 0));
        SyncClient leaves = arena.player(RELAYED, at(100, 0));
        assertThat(stays.fresh().things().get(2L).generation()).isZero();

        leaves.leave();
        assertThat(leaves.spawned).isEmpty();
        assertThat(leaves.mirror.latest().things()).isEmpty();
        assertThat(stays.fresh().things()).containsOnlyKeys(1L);
        assertThat(stays.spawned).containsOnlyKeys(1L);

        SyncClient drops = arena.player(RELAYED, at(200, 0));
        assertThat(stays.fresh().things().get(2L).generation()).isEqualTo(1);
        drops.connection.close();
        stays.awaitSnapshot(snapshot -> snapshot.things().size() == 1);
        assertThat(stays.spawned).containsOnlyKeys(1L);
    }

    /** The mirror fails on any id or tick that goes back, and on a base from before the hello. */
    @Test
    void theSubscriptionFollowsTheConnectionAndEachRoomHasItsOwnActors() {
        engine.start();
        SyncClient player = new SyncClient(engine.guest()).subscribe();
        long inLobby = arena.spawn(player, 1, 1);
        player.await(() -> player.mirror.latest().things().containsKey(inLobby));
        assertThat(player.mirror.greeting().positions().max()).isEqualTo(new Vec3(262_144, 262_144, 262_144));

        player.enter("arena:old").announce(RELAYED, at(0, 0));
        assertThat(player.kinds).containsExactly(7, 17, 19, 23, 7, 17, 18);
        assertThat(player.mirror.greeting().positions().max()).isEqualTo(new Vec3(7000, 5400, 7000));
        arena.spawn(player, 2, 2);
        assertThat(player.waitSeconds(0.3).things()).hasSize(2);

        player.enter("arena:young").announce(RELAYED, at(-900, 0));
        assertThat(player.fresh().things()).containsOnlyKeys(player.id);
        assertThat(player.spawned).containsOnlyKeys(player.id);
        assertThat(player.sees(player.id)).isEqualTo(at(-900, 0));
    }

    @Test
    void avatarsAnnouncedBeforeAJoinComeAlongUnderTheirIds() {
        engine.start();
        SyncClient first = new SyncClient(engine.guest()).subscribe().announce(RELAYED, at(100, 0));
        first.enter("arena");
        SyncClient second = new SyncClient(engine.guest()).subscribe().announce(RELAYED, at(200, 0));
        assertThat(second.spawned).containsOnlyKeys(2L);
        second.enter("arena").report(at(210, 0)).settle();

        first.fresh();
        assertThat(first.sees(2)).isEqualTo(at(210, 0));
        assertThat(first.spawned).containsOnlyKeys(1L, 2L);
        assertThat(first.kinds).doesNotContain(19);

        // The first announcement that is meant for the room may choose the place, and no later one.
        first.announce(RELAYED, at(1500, 0)).announce(RELAYED, at(-1500, 0)).fresh();
        assertThat(first.sees(1)).isEqualTo(at(1500, 0));
    }

    @Test
    void anAvatarWhoseIdIsTakenInTheRoomIsAnnouncedAnew() {
        engine.start();
        arena.player(RELAYED, at(0, 0));
        SyncClient late = new SyncClient(engine.guest()).announce(RELAYED, at(200, 0));
        late.enter("arena").settle();

        assertThat(late.spawned.values())
                .containsExactly(new Spawn(1, RELAYED, 1, at(0, 0)), new Spawn(2, RELAYED, 2, at(200, 0)));
    }

    @Test
    void theBudgetLimitsEachSnapshotAndEveryActorStillMovesOn() {
        engine.set(SYNC + "budget", 3).start();
        SyncClient player = arena.spectator();
        arena.lua(player, "for i = 1, 9 do citadel.move_actor(citadel.spawn_actor{}, 0, 0, i, -1, 0, 0) end");
        player.awaitSnapshot(snapshot -> snapshot.things().size() == 9
                && snapshot.things().values().stream()
                        .allMatch(thing -> thing.position().x() < -50));

        assertThat(player.snapshots).allMatch(snapshot -> snapshot.masks().size() <= 3);
    }

    @Test
    void eachHelloTakesTheLowestFreeSlot() {
        engine.set(SYNC + "player_slots", 2).start();
        SyncClient first = arena.spectator();
        SyncClient second = arena.spectator();
        SyncClient third = arena.spectator();
        second.subscribe().announce(RELAYED, at(1500, 0));

        assertThat(first.kinds).containsExactly(23, 7, 11);
        assertThat(third.assignment).isNull();
        assertThat(second.fresh().things()).containsOnlyKeys(1L, 2L);
        assertThat(second.sees(1)).isEqualTo(at(0, 0));
        assertThat(second.sees(second.id)).isEqualTo(at(300, 0));

        first.leave();
        assertThat(third.subscribe().assignment).isEqualTo(new SyncClient.Assignment(1, 3, 1, 1));
    }

    @Test
    void anAvatarFromTheLobbyTakesASlotAndItsPlace() {
        engine.set(SYNC + "player_slots", 1).start();
        new SyncClient(engine.guest()).subscribe();
        SyncClient player = new SyncClient(engine.guest()).subscribe().announce(PREDICTED, at(900, 900));
        player.enter("arena").fresh();

        assertThat(player.assignment.id()).isEqualTo(1);
        assertThat(player.spawned.values()).containsExactly(new Spawn(1, PREDICTED, 2, at(0, 0)));
    }

    @Test
    void aSlotWhosePlaceIsNotWalkableStartsOnASpawnMarkerOrTheGround() {
        GameMap raised = new Blockout().floor(10, 10, 30, 30, 2).map("raised").withFrame(Frame.Y_UP_METERS);
        GameMap marked = raised.withMarkers(List.of(Marker.point("Spawn", "", new Vec3(12, 2, 25))));
        engine.maps(Arena.load("raised", raised), Arena.load("marked", marked))
                .set(SYNC + "player_slots", 1)
                .start();
        SyncClient player = new SyncClient(engine.guest()).enter("marked").subscribe();
        player.fresh();
        assertThat(player.sees(1).distanceTo(new Vec3(1200, 200, 2500))).isLessThan(1);

        player.enter("raised").fresh();
        Vec3 start = player.sees(1);
        assertThat(start.y()).isCloseTo(200, within(1.0));
        assertThat(List.of(start.x(), start.z())).allMatch(value -> value > 1000 && value < 3000);
    }

    @Test
    void aClientThatIgnoresAssignmentsAndKeepsCountingMovesOnInEachRoom() {
        engine.set(SYNC + "player_slots", 1).start();
        SyncClient player = new SyncClient(engine.guest()).subscribe().settle();
        long epoch = player.assignment.epoch();
        player.connection.send(Moves.inputs(0, 0, Moves.input(1, 1, epoch, at(100, 0), 0.1)));
        long seq = 300;
        for (String room : List.of("arena:1", "arena:2")) {
            player.enter(room).fresh();
            double start = player.sees(1).x();
            player.connection.send(Moves.inputs(0, 0, Moves.input(++seq, 1, epoch, at(100, 0), 0.1)));
            player.subscribe();
            player.connection.send(Moves.inputs(0, 0, Moves.input(++seq, 1, epoch, at(100, 0), 0.1)));
            assertThat(player.fresh().inputSeq()).isEqualTo(seq);
            assertThat(player.sees(1).x()).isCloseTo(start + 20, within(0.2));
        }
    }

    @Test
    void aClientThatTakesTheNewEpochMayCountOnOrStartAgain() {
        engine.start();
        for (long next : new long[] {1, 301}) {
            SyncClient player = new SyncClient(engine.guest()).subscribe().announce(Arena.PREDICTED, at(0, 0));
            long old = player.settle().assignment.epoch();
            long epoch = player.enter("arena:" + next).settle().assignment.epoch();
            player.connection.send(Moves.inputs(
                    0,
                    0,
                    Moves.input(300, player.id, old, Vec3.ZERO, 0.1),
                    Moves.input(next, player.id, epoch, at(100, 0), 0.1),
                    Moves.input(next + 1, player.id, old, at(100, 0), 0.1)));
            assertThat(player.fresh().inputSeq()).isEqualTo(next);
            assertThat(player.sees(player.id)).isEqualTo(at(10, 0));
        }
    }

    @Test
    void demoMoversMoveOnAServerWithNoScript() throws IOException {
        engine.withoutScript().set(SYNC + "demo_movers", 2).start();
        SyncClient player = new SyncClient(engine.guest()).subscribe().announce(RELAYED, at(0, 0));
        Snapshot before = player.fresh();
        Snapshot after = player.waitSeconds(0.1);
        double travelled = before.things().get(1L).position().y() + 300.0 * (after.tick() - before.tick()) / 60;

        assertThat(player.id).isEqualTo(3);
        assertThat(player.sees(1)).isEqualTo(new Vec3(0, travelled, 0));
        assertThat(player.sees(2)).isEqualTo(new Vec3(200, -travelled, 0));
        assertThat(after.things().get(2L).velocity()).isEqualTo(new Vec3(0, -300, 0));
    }

    @Test
    void withTransformSyncOffTheFramesAreDropped() {
        engine.set(SYNC + "enabled", false).start();
        SyncClient player = new SyncClient(engine.guest()).enter("arena");
        player.connection.send(Moves.subscribe(), Moves.presence(RELAYED, at(0, 0)));
        arena.spawn(player, 0, 0);

        assertThat(arena.lua(player, "return citadel.place_player(me, {0, 0, 0})"))
                .isEqualTo("false");
        assertThat(player.kinds).containsExactly(23);
    }

    private static LoadedMap unbaked(String name, GameMap map) {
        return new LoadedMap(name, Level.withoutNavigation(map));
    }
}
