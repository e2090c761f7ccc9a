package citadel.lua.replication;

import static citadel.lua.replication.Arena.PREDICTED;
import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.lua.ScriptedEngine;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.testing.SyncClient;
import citadel.testing.SyncClient.Spawn;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a player appears, and as what. */
class StartingTest {
    private static final int BOSS = 9;
    private static final Vec3 SKY = new Vec3(-900, 1500, 300);

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private final Arena arena = new Arena(engine);

    @Test
    void playersAreSpreadOverTheMarkersOnFreeGround() {
        mark(spawn(-3, 0.9, 0), spawn(0, 7, 0), spawn(5.04, 0, 0));
        SyncClient ann = arena.start().player(RELAYED, SKY);
        SyncClient bob = arena.player(RELAYED, SKY);
        SyncClient cat = arena.player(PREDICTED, SKY);

        assertThat(ann.corrections)
                .singleElement()
                .matches(correction ->
                        correction.placed() && correction.position().equals(at(-300, 0)));
        assertThat(where(bob)).isEqualTo(at(0, 0));
        assertThat(where(cat).distanceTo(at(470, 0))).isLessThan(2);
        assertThat(arena.lua(ann, "local p = citadel.spawn_points() return #p .. ': ' .. show(p[2])"))
                .isEqualTo("3: 0.00 0.00 0.00");

        bob.leave();
        assertThat(where(arena.player(RELAYED, SKY)))
                .as("at the marker that is free again")
                .isEqualTo(at(0, 0));
        assertThat(where(ann.announce(RELAYED, at(900, 900)))).isEqualTo(at(-300, 0));
    }

    @ParameterizedTest
    @CsvSource({
        "enemy_spawn, Spawn.001, 200",
        "SpawnPoint, PlayerSpawn, 200",
        "despawn_zone, red spawn, 200",
        "red_spawn, blue_spawn, 100",
        "Despawn, chest, 900",
        "EnemyDespawn, chest, 900",
        "EnemySpawn, SpawnPoint, 200",
        "item_spawn, red_spawn, 200",
        "NPCSpawn2, OUTSIDESPAWN, 200",
        "goblin_spawn, Spawn Point (1), 200",
        "CoinSpawner, TeamASpawn, 200",
        "enemy_spawn, player-start, 200",
        "spawn, PlayerStart_0, 200",
        "PlayerSpawns, Spawn1, 200",
        "enemyspawn, mobile_spawn, 200",
        "chest, enemy_spawn, 200"
    })
    void markersThatAreForPlayersComeFirst(String first, String second, double x) {
        mark(Marker.point(first, "", new Vec3(1, 0, 0)), Marker.point(second, "", new Vec3(2, 0, 0)));
        assertThat(where(arena.start().player(RELAYED, at(900, 0)))).isEqualTo(at(x, 0));
    }

    @Test
    void theNameOfAMarkerOfTypeSpawnCanKeepPlayersAway() {
        mark(Marker.point("Enemy 1", "spawn", new Vec3(1, 0, 0)), Marker.point("north", "spawn", new Vec3(2, 0, 0)));
        assertThat(where(arena.start().player(RELAYED, SKY))).isEqualTo(at(200, 0));
    }

    @Test
    void aPlayerWhoLeavesFromUnderTheLevelComesBackAtAMarker() {
        mark(spawn(-3, 0, 0));
        SyncClient ann = arena.start().player(RELAYED, SKY);
        arena.spectator();
        arena.lua(ann, "citadel.place_player(me, {9, 5, 9})");
        assertThat(where(ann.leave().enter("arena").announce(RELAYED, SKY))).isEqualTo(at(900, 900));

        // It could fall to here by itself, and so choose any place above.
        arena.lua(ann, "citadel.place_player(me, {9, -5, 9})");
        assertThat(where(ann.leave().enter("arena").announce(RELAYED, SKY))).isEqualTo(at(-300, 0));

        arena.lua(ann, "citadel.place_player(me, {25, 5, 9})");
        assertThat(where(ann.leave().enter("arena").announce(RELAYED, SKY))).isEqualTo(at(-300, 0));
    }

    @Test
    void aClientThatReportsItsCentreStartsHalfItsHeightUp() {
        mark(spawn(-3, 0, 0));
        SyncClient ann = arena.start().player(RELAYED, new Vec3(900, 90, 0));

        assertThat(where(ann)).isEqualTo(new Vec3(-300, 90, 0));
    }

    @Test
    void aClaimInsideASolidDoesNotPassForACentre() {
        mark(spawn(-3, 0, 0));
        assertThat(where(arena.start().player(RELAYED, new Vec3(505, 90, 0)))).isEqualTo(at(-300, 0));
    }

    @Test
    void aSlotAndAnAvatarFromTheLobbyStartAtAMarkerToo() {
        engine.set("transport.transform_sync.player_slots", 1);
        mark(spawn(-3, 0, 0));
        SyncClient slot = arena.start().spectator();
        SyncClient carried =
                new SyncClient(engine.guest()).announce(RELAYED, SKY).enter("arena");

        assertThat(where(slot.announce(RELAYED, at(900, 0)))).isEqualTo(at(-300, 0));
        assertThat(where(carried.announce(RELAYED, at(900, 0)).subscribe())).isEqualTo(at(-300, 0));
    }

    @Test
    void withNoMarkerEveryRouteEndsOnTheGround() {
        SyncClient ann = arena.start().player(RELAYED, SKY);
        assertThat(where(ann)).isEqualTo(at(-900, 300));
        assertThat(where(arena.player(RELAYED, at(123, 456)))).isEqualTo(at(123, 456));

        SyncClient carried = new SyncClient(engine.guest())
                .subscribe()
                .announce(RELAYED, SKY)
                .enter("arena")
                .settle();
        assertThat(carried.spawns)
                .filteredOn(spawn -> spawn.owner() == 3)
                .last()
                .matches(spawn -> spawn.position().equals(at(-900, 300)));
        assertThat(where(carried.announce(RELAYED, new Vec3(100, 900, 0)))).isEqualTo(at(100, 0));

        arena.lua(ann, "citadel.place_player(me, {1, 6, 1})");
        assertThat(where(ann.leave().enter("arena").announce(RELAYED, SKY))).isEqualTo(at(100, 100));
        arena.lua(ann, "citadel.set_player_limits{fly = true} citadel.place_player(me, {1, 6, 1})");
        assertThat(where(ann.leave().enter("arena").announce(RELAYED, SKY))).isEqualTo(new Vec3(100, 600, 100));
    }

    @ParameterizedTest
    @CsvSource({"reported", "simulated"})
    void theScriptCannotPutAPlayerInASolid(String movement) {
        arena.script("citadel.set_player_limits{movement = '%s'}".formatted(movement));
        SyncClient ann = arena.start().spectator();
        arena.lua(ann, "citadel.place_player(me, {5.02, 0, 0})");
        assertThat(where(ann.announce(RELAYED, SKY)).distanceTo(at(470, 0))).isLessThan(2);

        arena.lua(ann, "citadel.move_actor(1, 5.08, 0, 2)");
        assertThat(where(ann).distanceTo(at(540, 200))).isLessThan(2);

        arena.lua(
                ann,
                "citadel.add_obstacle{center = {-9, 1, 0}, size = {2, 2, 8}} citadel.place_player(me, {-8.5, 0, 0})");
        assertThat(where(ann).distanceTo(at(-770, 0))).isLessThan(2);

        assertThat(arena.lua(ann, "citadel.place_player(me, {1.23, 4.5, 0}) return show(citadel.actor(1).position)"))
                .isEqualTo("1.23 4.50 0.00");
    }

    @ParameterizedTest
    @CsvSource({"reported", "simulated"})
    void solidPlayersStartSideBySideAndAreNotInTheirOwnWay(String movement) {
        mark(spawn(-3, 0, 0));
        arena.script("citadel.set_player_limits{solid = true, movement = '%s'}".formatted(movement));
        SyncClient ann = arena.start().player(RELAYED, SKY);
        SyncClient bob = arena.player(RELAYED, SKY);
        assertThat(where(bob).distanceTo(where(ann))).isBetween(59.0, 80.0);
        assertThat(where(bob).y()).isZero();

        arena.lua(bob, "citadel.place_player(me, {2, 0, 0})");
        bob.fresh();
        arena.lua(bob, "citadel.place_player(me, {2.1, 0, 0})");
        assertThat(where(bob)).isEqualTo(at(210, 0));
    }

    @Test
    void anArchetypeThatIsNotListedBecomesTheFirstWithItsMode() {
        arena.script("""
                citadel.on_match_join(function(_, ctx)
                  citadel.set_player_limits(ctx.sender, {archetypes = ctx.sender == 3 and {2, 1} or {1, 5}})
                end)
                """);
        SyncClient honest = arena.start().player(5, at(0, 0));
        SyncClient carried = new SyncClient(engine.guest())
                .announce(BOSS, at(0, 0))
                .enter("arena")
                .settle();
        SyncClient boss = arena.player(BOSS, at(0, 0)).announce(BOSS, at(0, 0));
        SyncClient predictor = arena.player(PREDICTED, at(0, 0));

        assertThat(honest.settle().spawned.values())
                .extracting(Spawn::archetype)
                .containsExactly(5, 1, 2, 1);
        assertThat(honest.spawns).noneMatch(spawn -> spawn.archetype() == BOSS);
        assertThat(carried.spawned.get(2L).archetype()).isEqualTo(1);
        assertThat(boss.spawned.get(boss.id).archetype()).isEqualTo(PREDICTED);
        assertThat(boss.assignment).isNotNull();
        assertThat(predictor.assignment).isNull();
    }

    @Test
    void aLaterListChangesTheAvatarsThatItLeavesOut() {
        SyncClient ann = arena.start().player(RELAYED, at(0, 0));
        SyncClient boss = arena.player(BOSS, at(0, 0));
        arena.lua(ann, "citadel.set_player_limits{archetypes = {2, 1}}");

        assertThat(ann.spawned.values()).extracting(Spawn::archetype).containsExactly(RELAYED, PREDICTED);
        assertThat(boss.settle().spawned.get(boss.id).archetype()).isEqualTo(PREDICTED);
        assertThat(arena.lua(ann, "return citadel.actor(" + boss.id + ").archetype"))
                .isEqualTo("" + PREDICTED);
        boss.waitSeconds(0.1);
        boss.drive(boss.input(at(100, 0), 0.1));
        assertThat(where(boss)).isEqualTo(at(10, 0));
    }

    private void mark(Marker... markers) {
        LoadedMap map = Arena.load("arena", Arena.MAP.level().map().withMarkers(List.of(markers)));
        engine.maps(map);
    }

    private static Marker spawn(double x, double y, double z) {
        return Marker.point("", "spawn", new Vec3(x, y, z));
    }

    private static Vec3 where(SyncClient client) {
        client.fresh();
        return client.sees(client.id);
    }
}
