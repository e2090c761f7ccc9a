package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.fixtures.Hall;
import citadel.lua.ScriptedEngine.Client;
import citadel.map.MapException;
import citadel.spatial.Level;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code citadel.wait_for}, in a hall 20 metres square. A wall crosses it at x = 10, with a doorway at z = 10. */
class WaitForTest {
    private static final String PRELUDE = """
            local npc, other = citadel.spawn_actor{position = {2, 0, 2}}, citadel.spawn_actor{position = {8, 0, 2}}
            local FAR, NEAR = {2, 0, 17}, {2, 0, 5}
            local function later(f, ...)
              local arguments = {...}
              citadel.after(1, function() f(table.unpack(arguments)) end)
            end
            local function report() print(citadel.wait_for(npc), math.floor(citadel.actor(npc).position[3] + 0.5)) end
            """;

    private static MapCatalog maps;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @TempDir
    Path folder;

    @BeforeAll
    static void bake() throws MapException {
        maps = MapCatalog.of(new LoadedMap("hall", Level.bake(Hall.Y_UP_METERS)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "citadel.walk_to(npc, FAR)                                                  | arrived",
                "citadel.walk_to(npc, FAR) citadel.every(0, function() citadel.walk_to(npc, FAR) end) | arrived",
                "citadel.walk_to(npc, NEAR) citadel.wait(3)                                 | arrived",
                "citadel.walk_to(npc, NEAR) citadel.wait_for(npc) citadel.walk_to(npc, NEAR) | arrived",
                "citadel.follow(npc, other)                                                 | arrived",
                "citadel.follow(npc, other) citadel.wait(4)                                 | arrived",
                "citadel.walk_to(npc, {50, 0, 50})                                          | unreachable",
                "citadel.walk_to(npc, {50, 0, 50}) citadel.wait(2)                          | unreachable",
                "citadel.move_actor(npc, 50, 0, 50) citadel.walk_to(npc, FAR)               | unreachable",
                "citadel.move_actor(npc, 50, 0, 50) citadel.patrol(npc, {FAR}) citadel.wait(3) | unreachable",
                "citadel.patrol(npc, {{50, 0, 50}}) citadel.wait(3)                         | unreachable",
                "citadel.walk_to(npc, FAR) later(citadel.move_actor, npc, 50, 0, 50)        | unreachable",
                "citadel.follow(npc, other) later(citadel.despawn_actor, other)             | unreachable",
                "citadel.follow(npc, other) citadel.despawn_actor(other) citadel.wait(1)    | unreachable",
                "citadel.walk_to(npc, FAR) later(citadel.move_actor, npc, 2, 0, 12)         | arrived",
                "citadel.walk_to(npc, FAR) later(citadel.move_actor, npc, {2, 0, 4}, {1, 0, 0}) | arrived",
                "citadel.walk_to(npc, FAR) later(citadel.set_physics, npc, {})              | arrived",
                "do end                                                                     | stopped",
                "citadel.walk_to(npc, FAR) citadel.stop(npc)                                | stopped",
                "citadel.walk_to(npc, FAR) later(citadel.stop, npc)                         | stopped",
                "citadel.walk_to(npc, FAR) later(citadel.walk_to, npc, NEAR)                | replaced",
                "citadel.patrol(npc, {FAR}) later(citadel.follow, npc, other)               | replaced",
                "citadel.walk_to(npc, FAR) later(citadel.despawn_actor, npc)                | despawned",
                "citadel.despawn_actor(npc)                                                 | despawned"
            })
    void everyWaitEndsAndSaysHow(String before, String result) throws Exception {
        assertThat(run(before + " print(citadel.wait_for(npc))")).containsExactly(result);
    }

    @Test
    void aTasksIdIsNotTakenForADespawnedActor() {
        assertThatThrownBy(() -> run("citadel.wait_for(citadel.task(print))"))
                .hasMessageContaining("bad argument #1 to 'wait_for' (this is not an NPC's id");
    }

    @Test
    void aPatrolIsWaitedForOneWaypointAtATime() throws Exception {
        assertThat(run("citadel.patrol(npc, {NEAR, {2, 0, 8}}, {wait = 0.5}) report() report() report()"))
                .containsExactly("arrived  5", "arrived  8", "arrived  5");
    }

    @Test
    void allWhoWaitGoOnAfterTheEventHookUnlessTheyWereCancelled() throws Exception {
        assertThat(run("""
                        citadel.on_actor_event(function(id, event) print("hook", event) end)
                        citadel.walk_to(npc, FAR)
                        citadel.task(report)
                        later(citadel.cancel, citadel.task(report))
                        report()
                        """)).containsExactly("hook  arrived", "arrived  17", "arrived  17");
    }

    @Test
    void anNpcThatIsHeldUpEndsTheWaitAndKeepsItsOrder() throws Exception {
        assertThat(run("""
                        local blocker = citadel.spawn_actor{position = {10, 0, 10}, radius = 2}
                        citadel.move_actor(npc, 6, 0, 10)
                        citadel.walk_to(npc, {14, 0, 10})
                        print(citadel.wait_for(npc))
                        citadel.despawn_actor(blocker)
                        local result
                        repeat result = citadel.wait_for(npc) until result ~= "stuck"
                        print(result)
                        """)).containsExactly("stuck", "arrived");
    }

    @Test
    void timePassesInALoopOverAnOrderThatHasEnded() throws Exception {
        assertThat(run("""
                        citadel.despawn_actor(other)
                        local done = false
                        later(function() done = true end)
                        repeat citadel.wait_for(npc) citadel.wait_for(other) until done
                        print("done")
                        """)).containsExactly("done");
    }

    @Test
    void anRpcWhoseWaitCannotBeginIsStillAnswered() {
        Client client = engine.set("transport.transform_sync.enabled", false)
                .maps(maps)
                .script("""
                citadel.on_actor_event(function() end)
                citadel.on_rpc("flood", function()
                  local lost = citadel.spawn_actor{position = {50, 0, 50}}
                  for x = 1, 100000 do citadel.walk_to(lost, {x, 0, 0}) end
                  return citadel.wait_for(lost)
                end)
                """)
                .start()
                .guest();
        client.enter("hall");

        assertThat(client.failingRpc("flood", "")).isEqualTo("the hook could not wait");
        assertThat(engine.log()).contains("the hook could not wait: 100000 events wait");
    }

    @Test
    void theGuidesBossFightRunsFromTopToBottom() throws IOException {
        String fight = LuaExamples.in(Files.readString(Corpus.page("scripts.md"))).stream()
                .filter(example -> example.contains("dragon"))
                .findFirst()
                .orElseThrow();
        Client knight = engine.maps(SampleMaps.ALL).script(fight).start().guest();
        knight.enter("any");

        assertThat(knight.expect(101).text()).isEqualTo("the dragon wakes");
        assertThat(engine.nanoTime()).isEqualTo(2_000_000_000L);
        assertThat(knight.expect(101).text()).isEqualTo("fire");
        // It has walked 7 metres at 3 metres a second, and then waited for 1.5 seconds.
        assertThat(engine.nanoTime() / 1e9).isBetween(5.8, 6.3);
        assertThat(knight.expect(101).text()).isEqualTo("fire");
        knight.send(Wire.frame(100, ""), Wire.frame(100, ""), Wire.frame(100, ""));
        assertThat(knight.expect(101).text()).isEqualTo("the dragon flees");
        assertThat(knight.expect(101).text()).isEqualTo("victory");

        engine.await(() -> engine.nanoTime() > 12_000_000_000L);
        knight.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(engine.metric("citadel_script_errors_total")).isZero();
    }

    private List<String> run(String task) throws Exception {
        return Scripts.run(folder, PRELUDE + "citadel.task(function() " + task + " end)", maps, "hall", 200);
    }
}
