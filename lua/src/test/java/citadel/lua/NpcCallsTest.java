package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Hall;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.Level;
import citadel.testing.LuaExamples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpcCallsTest {
    private static final MapCatalog MAPS = MapCatalog.of(
            new LoadedMap("hall", bake(Hall.Y_UP_METERS)),
            new LoadedMap("unreal", bake(Hall.Z_UP_CENTIMETERS)),
            new LoadedMap("tiles", bake(FlatLevel.of(List.of("..#..", "..#..", ".....")))),
            new LoadedMap("bare", Level.withoutNavigation(Hall.Y_UP_METERS)));
    /** Prints each event with the actor's place, to the nearest unit. */
    private static final String REPORT = """
            citadel.on_actor_event(function(id, event)
              local p = citadel.actor(id).position
              print(event, math.floor(p[1] + 0.5), math.floor(p[2] + 0.5), math.floor(p[3] + 0.5))
            end)
            """;

    @TempDir
    Path folder;

    @Test
    void theManualsExamplesPrintWhatTheySay() throws Exception {
        List<String> examples = LuaExamples.in(Files.readString(Corpus.page("npcs.md")));
        assertThat(examples).hasSize(3);
        for (String example : examples) {
            assertThat(run("hall", 10, example)).containsExactlyElementsOf(LuaExamples.expectedOutput(example));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "hall   | 4, 0, 3     | 16, 1, 3      | 16  0  3     | 6",
                "unreal | 400, 300, 0 | 1600, 300, 90 | 1600  300  0 | 6",
                "tiles  | 16, 0, 16   | 144, 0, 16    | 144  0  16   | 0.6"
            })
    void walksRoundAWallAtThreeMetresASecondInTheMapsOwnUnits(
            String map, String start, String goal, String end, double seconds) throws Exception {
        String script = REPORT + """
                local id = citadel.spawn_actor{position = {%s}}
                citadel.on_tick(function() citadel.walk_to(id, {%s}) end)
                """.formatted(start, goal);
        assertThat(run(map, seconds, script)).isEmpty();
        assertThat(run(map, seconds + 0.7, script)).containsExactly("arrived  " + end);
        assertThat(run(map, 12, script)).hasSize(1);
    }

    @Test
    void aHundredPassBothWaysThroughOneDoorway() throws Exception {
        assertThat(run("hall", 60, """
                        local side, arrived = {}, 0
                        for i = 0, 99 do
                          local s, x, z = 1 - i % 2 * 2, 3 + i // 20, 5.5 + i // 2 % 10
                          local id = citadel.spawn_actor{position = {10 + s * x, 0, z}}
                          side[id] = -s
                          citadel.walk_to(id, {10 - s * x, 0, z})
                        end
                        citadel.on_actor_event(function(id, event)
                          assert(event == "arrived", event)
                          assert((citadel.actor(id).position[1] - 10) * side[id] > 2, "on the wrong side")
                          arrived = arrived + 1
                          if arrived == 100 then print("all") end
                        end)
                        """)).containsExactly("all");
    }

    @Test
    void stopHaltsAndMoveActorTeleports() throws Exception {
        assertThat(run("hall", 6, REPORT + """
                        local id = citadel.spawn_actor{position = {2, 0, 2}}
                        citadel.walk_to(id, {2, 0, 18}, {speed = 2})
                        citadel.after(1, function()
                          print(string.format("%.2f", citadel.actor(id).velocity[3]))
                          citadel.stop(id)
                        end)
                        citadel.after(2, function()
                          local actor = citadel.actor(id)
                          print(actor.position[3] < 4, table.unpack(actor.velocity))
                          citadel.walk_to(id, {18, 0, 18})
                        end)
                        citadel.after(3, function() citadel.move_actor(id, 18, 0, 15) end)
                        citadel.after(5, function()
                          citadel.walk_to(id, {2, 0, 2})
                          citadel.move_actor(id, 50, 0, 50)
                        end)
                        """))
                .containsExactly("2.00", "true  0.0  0.0  0.0", "arrived  18  0  18", "unreachable  50  0  50");
    }

    @Test
    void aBodyWalksAndThenMovesTheActorAgain() throws Exception {
        assertThat(run("hall", 9, REPORT + """
                        local id = citadel.spawn_actor{position = {2, 1, 2}}
                        citadel.set_physics(id, {radius = 0.3, height = 2})
                        citadel.walk_to(id, {2, 0, 5})
                        citadel.after(2, function() citadel.set_move_intent(id, 3, 0, 0) end)
                        citadel.after(6, function()
                          print(string.format("%.1f", citadel.actor(id).position[1]))
                          citadel.set_move_intent(id, 0, 0, 0)
                          citadel.walk_to(id, {9, 0, 2})
                        end)
                        citadel.after(7.5, function() print(citadel.physics_state(id).grounded) end)
                        """)).containsExactly("arrived  2  1  5", "9.6", "arrived  9  1  2", "true");
    }

    @Test
    void aFollowerKeepsItsDistanceUntilTheOtherIsGone() throws Exception {
        assertThat(run("hall", 10, REPORT + """
                        local dog, cart = citadel.spawn_actor{x = 2, z = 10}, citadel.spawn_actor{x = 18, z = 10}
                        citadel.follow(dog, cart, {distance = 3})
                        citadel.after(6, function() citadel.move_actor(cart, 15, 0, 19) end)
                        citadel.after(9, function() citadel.despawn_actor(cart) end)
                        """))
                .containsExactly("arrived  15  0  10", "arrived  15  0  16", "unreachable  15  0  16");
    }

    @ParameterizedTest
    @CsvSource({"hall", "bare", "nowhere"})
    void aPatrolFromSpawnActorLoopsOnTheMapThatItNames(String room) throws Exception {
        assertThat(run(room, 6, REPORT + """
                        citadel.spawn_actor{x = 2, z = 2, ai = "patrol", map = "hall",
                          waypoints = {{x = 2, y = 0, z = 6}, {x = 6, y = 0, z = 6}}}
                        """))
                .containsExactly("arrived  2  0  6", "arrived  6  0  6", "arrived  2  0  6", "arrived  6  0  6");
    }

    @Test
    void aPatrolWaitsSkipsWhatItCannotReachAndResumesWhereItLeftOff() throws Exception {
        assertThat(run("hall", 14, REPORT + """
                        local id, round = citadel.spawn_actor{x = 2, z = 2}, {{2, 0, 5}, {90, 0, 0}, {5, 0, 5}}
                        citadel.patrol(id, round, {wait = 2})
                        citadel.after(6, function() citadel.walk_to(id, {5, 0, 2}) end)
                        citadel.after(8, function() citadel.patrol(id, round, {wait = 2}) end)
                        """))
                .containsExactly(
                        "arrived  2  0  5",
                        "unreachable  2  0  5",
                        "arrived  5  0  5",
                        "arrived  5  0  2",
                        "arrived  2  0  5",
                        "arrived  5  0  5");
    }

    @Test
    void aPatrolOutlastsAClosedDoor() throws Exception {
        assertThat(run("hall", 26, REPORT + """
                        citadel.spawn_actor{x = 4, z = 10, ai = "patrol", waypoints = {{7, 0, 10}, {13, 0, 10}}}
                        local door = citadel.add_obstacle{center = {10, 1, 10}, size = {0.2, 2, 1}}
                        citadel.after(20, function() citadel.remove_obstacle(door) end)
                        """))
                .containsExactly(
                        "arrived  7  0  10", "unreachable  7  0  10", "arrived  13  0  10", "arrived  7  0  10");
    }

    @Test
    void aLinkTakesAWalkerOverAClosedDoor() throws Exception {
        assertThat(run("unreal", 6, REPORT + """
                        citadel.add_obstacle{center = {1000, 1000, 100}, size = {20, 100, 200}}
                        citadel.add_link{from = {800, 300, 0}, to = {1200, 300, 0}}
                        citadel.walk_to(citadel.spawn_actor{x = 400, y = 300}, {1600, 300, 0})
                        """))
                .satisfiesExactly(
                        link -> assertThat(link).matches("link  (79|80|81).  300  0"),
                        end -> assertThat(end).isEqualTo("arrived  1600  300  0"));
    }

    @Test
    void anOrderThatCannotBeginSaysWhyAndIsReportedOnce() throws Exception {
        String script = REPORT + """
                local id = citadel.spawn_actor{x = 50}
                print(citadel.walk_to(id, {2, 0, 2}))
                print(citadel.follow(id, 7))
                citadel.on_tick(function() citadel.walk_to(id, {2, 0, 2}) end)
                """;
        assertThat(run("hall", 3, script))
                .containsExactly("false  start_off_mesh", "false  unknown_actor", "unreachable  50  0  0");
        assertThat(run("bare", 3, script))
                .containsExactly("false  no_navmesh", "false  unknown_actor", "unreachable  50  0  0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "walk_to(id, {1, 0, 1}, {sped = 1})                        | unknown field 'sped'",
                "walk_to(id, {1, 0, 1}, {speed = 0})                       | speed must be above 0",
                "walk_to(id, {1, 0, 1}, {costs = {Mud = 2}})               | no surface 'Mud'",
                "walk_to(citadel.spawn_actor{speed = 0}, {1, 0, 1})        | spawned with speed 0",
                "follow(id, id)                                            | cannot follow itself",
                "patrol(id, {})                                            | one or more points",
                "patrol(id, {1, 0, 1})                                     | waypoint 1 must be a vector",
                "patrol(id, {{1, 0, 1}}, {wait = -1})                      | wait must not be negative",
                "spawn_actor{ai = 'wander'}                                | ai must be",
                "spawn_actor{waypoints = {{1, 0, 1}}}                      | need ai",
                "spawn_actor{ai = 'patrol', map = 'x', waypoints = {{1,0,1}}} | there is no map 'x'"
            })
    void aMistakeIsNamed(String call, String message) {
        assertThatThrownBy(() -> run("hall", 0, "local id = citadel.spawn_actor{x = 2, z = 2}\ncitadel." + call))
                .hasMessageContaining(message);
    }

    private static Level bake(GameMap map) {
        try {
            return Level.bake(map);
        } catch (MapException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void anOrderToAnActorThatIsGoneDoesNotReadTheValuesOfItsOptions() throws Exception {
        assertThat(run("hall", 0, """
                local id = citadel.spawn_actor{x = 1, z = 1}
                print(citadel.walk_to(0, {1, 0, 1}, {speed = false}))
                print(citadel.follow(id, 0, {distance = false}))
                print(citadel.patrol(0, {{1, 0, 1}}, {costs = false}))
                """)).hasSize(3).containsOnly("false  unknown_actor");
    }

    private List<String> run(String room, double seconds, String source) throws Exception {
        return Scripts.run(folder, source, MAPS, room, (int) Math.round(20 * seconds));
    }
}
