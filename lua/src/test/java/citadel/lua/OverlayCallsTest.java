package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.map.Vec3;
import citadel.testing.LuaExamples;
import citadel.testing.SyncClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On the sample levels. Places are from their comments. */
class OverlayCallsTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @TempDir
    Path folder;

    private void assertPrintsWhatItSays(String room, String source) throws Exception {
        assertThat(Scripts.run(folder, source, SampleMaps.ALL, room, 100))
                .isNotEmpty()
                .isEqualTo(LuaExamples.expectedOutput(source));
    }

    @Test
    void theManualsExamplesPrintWhatTheySay() throws Exception {
        List<String> examples = LuaExamples.in(Files.readString(Corpus.page("obstacles.md")));
        assertThat(examples).hasSize(3);
        for (String example : examples) {
            assertPrintsWhatItSays("tower", example);
        }
    }

    @Test
    void aScriptMovesAndReadsAnObstacleAndAMoveLeavesTheCoveredAreaAsItWas() throws Exception {
        assertPrintsWhatItSays("tower", """
                local disc = citadel.add_obstacle{center = {3, 0, 3}, radius = 1, height = 0.2, yaw = 1}
                print(citadel.move_obstacle(disc, {yaw = 7}), citadel.move_obstacle(99, {}))  --> true  false
                local now = citadel.obstacle(disc)
                print(now.center[1], now.yaw, now.radius, now.height, now.size, now.moving)   --> 3.0  7.0  1.0  0.2  nil  false
                print(citadel.obstacle(99))                                                   --> nil
                print((pcall(citadel.move_obstacle, disc, {centre = {0, 0, 0}})))             --> false
                print(select(2, pcall(citadel.move_obstacle, disc, {seconds = -1})):match("seconds must"))  --> seconds must

                local huge = {center = {0, -9, 0}, size = {2500, 1, 2500}}
                local slab = citadel.add_obstacle(huge)
                citadel.move_obstacle(slab, {center = {0, -20, 0}, yaw = 0.7})
                print((pcall(citadel.add_obstacle, huge)))                                    --> false
                citadel.remove_obstacle(slab)
                print((pcall(citadel.add_obstacle, huge)))                                    --> true
                """);
    }

    @Test
    void aDoorClosedInOneRoomChangesPathsRaysAndBodiesThereAndNothingInAnother() {
        engine.maps(SampleMaps.ALL).script("""
                citadel.on_room_create(function() return "tower" end)
                citadel.on_rpc("close", function()
                  return citadel.add_obstacle{center = {6.15, 1.1, 9}, size = {0.3, 2.2, 1.2}}
                end)
                citadel.on_rpc("try", function(ctx)
                  local body = citadel.spawn_actor{position = {5, 0, 9}}
                  citadel.set_physics(body, {height = 1.8})
                  citadel.set_move_intent(body, 10, 0, 0)
                  local ticks, timer = 0, nil
                  timer = citadel.every(0.05, function()
                    ticks = ticks + 1
                    if ticks < 12 then return end
                    citadel.cancel(timer)
                    local _, reason = citadel.find_path({3, 0, 9}, {12, 0, 9})
                    citadel.send(ctx.sender, 100, string.format("path %s, sight %s, body %s", reason or "found",
                      citadel.line_of_sight({3, 1, 9}, {12, 1, 9}), citadel.actor(body).position[1] > 6 and "in" or "out"))
                  end)
                  return ""
                end)
                """).start();
        SyncClient closed = new SyncClient(engine.guest()).enter("first");
        SyncClient open = new SyncClient(engine.guest()).enter("second");
        closed.rpc("close", "");
        for (SyncClient player : List.of(closed, open)) {
            player.subscribe().announce(0, new Vec3(570, 0, 900)).rpc("try", "");
            player.await(() -> !player.messages.isEmpty());
            player.report(new Vec3(680, 0, 900)).fresh();
        }

        assertThat(closed.messages).containsExactly("path unreachable, sight false, body out");
        assertThat(closed.sees(closed.id).x()).isEqualTo(570);
        assertThat(open.messages).containsExactly("path found, sight true, body in");
        assertThat(open.sees(open.id).x()).isEqualTo(680);
    }

    @Test
    void anObstacleThatStandsOnTheGroundOfA2dMapStopsRaysAlongIt() throws Exception {
        assertPrintsWhatItSays("courtyard", """
                citadel.add_obstacle{center = {400, 16, 100}, size = {20, 32, 20}}
                citadel.add_obstacle{center = {500, 16, 100}, radius = 10, height = 32}
                print(citadel.raycast({350, 0, 100}, {300, 0, 0}).distance)                  --> 40.0
                print(citadel.raycast({450, 0, 100}, {300, 0, 0}).distance)                  --> 40.0
                print(citadel.line_of_sight({350, 0, 100}, {450, 0, 100}))                   --> false
                print(citadel.sphere_overlap({385, 0, 100}, 6))                              --> true
                print(citadel.ground_height({400, 50, 100}, 99).point[2])                    --> 32.0
                print(citadel.find_path({350, 0, 100}, {400, 0, 100}))                       --> nil  goal_off_mesh
                print(math.floor(citadel.nearest_point({395, 0, 100})[1] + 0.5))             --> 382
                print(citadel.sweep({350, 16, 100}, {300, 0, 0}, 5).obstacle)                --> 1
                print(citadel.sweep("courtyard", {350, 16, 100}, {100, 0, 0}, 5, 20))        --> nil
                """);
    }

    @Test
    void idsAreNotMixedUpAndAPlaceWithNoMapSaysSo() throws Exception {
        assertPrintsWhatItSays("tower", """
                local crate = citadel.add_obstacle{center = {3, 0.5, 3}, radius = 1, height = 1}
                local link = citadel.add_link{from = {1, 0, 1}, to = {20, 0, 1}, two_way = true, cost = 0}
                print(citadel.remove_link(crate), citadel.remove_obstacle(link))             --> false  false
                print(select(3, citadel.find_path({21, 0, 1}, {1, 0, 2}))[1])                --> 2
                print(citadel.remove_link(link), citadel.remove_link(link))                  --> true  false
                print(select("#", citadel.find_path({21, 0, 1}, {1, 0, 2})))                 --> 1
                print(citadel.add_link{from = {-9, 0, 1}, to = {20, 0, 1}})                  --> nil  start_off_mesh
                """);
        assertPrintsWhatItSays(null, """
                print(citadel.add_obstacle{center = {0, 0, 0}, size = {1, 1, 1}})            --> nil  unknown_map
                print(citadel.add_link{from = {0, 0, 0}, to = {1, 1, 1}})                    --> nil  unknown_map
                print(citadel.remove_obstacle(1), citadel.remove_link(1))                    --> false  false
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            citadel.add_obstacle{centre = {1, 1, 1}, size = {1, 1, 1}}              | unknown field 'centre'
            citadel.add_obstacle{center = {1, 1, 1}, radius = 1}                    | radius and height for a cylinder
            citadel.add_obstacle{center = {1, 1, 1}, size = {1, 1, 1}, radius = 1}  | give size for a box
            citadel.add_obstacle{center = {1, 1, 1}, size = {1, 0, 1}}              | size must be above 0
            citadel.add_obstacle{center = {1, 1, 1}, size = {1, 1, 1}, yaw = 0 / 0} | yaw must be a number
            citadel.add_obstacle{center = {1, 1, 1}, size = {3001, 1, 3001}}        | 10000 agent radii wide
            for i = 0, 10000 do citadel.add_obstacle{center = {i, 1, 1}, radius = 1, height = 1} end | 10000 obstacles
            for i = 0, 10000 do citadel.add_link{from = {1, 0, 1}, to = {2, 0, 2}} end | 10000 links
            citadel.add_link{from = {1, 0, 1}, to = {2, 0, 2}, cost = -1}           | cost must be from 0
            citadel.find_path({1, 0, 1}, {2, 0, 2}, {agent = "ogre"})               | no agent 'ogre'; it has default
            citadel.find_path({1, 0, 1}, {2, 0, 2}, {costs = {Mud = 2}})            | no surface 'Mud'; it has
            citadel.find_path({1, 0, 1}, {2, 0, 2}, {costs = {Grass = 0}})          | Grass must be a number from
            """)
    void aMistakeIsAnErrorThatNamesIt(String call, String message) throws Exception {
        assertThat(Scripts.run(folder, "print(pcall(function() " + call + " end))", SampleMaps.ALL, "tower", 0))
                .singleElement()
                .asString()
                .startsWith("false")
                .contains(message);
    }
}
