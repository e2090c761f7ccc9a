package citadel.lua.replication;

import static citadel.lua.replication.Arena.PREDICTED;
import static citadel.lua.replication.Arena.RELAYED;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.fixtures.LayeredLevel;
import citadel.lua.ScriptedEngine;
import citadel.lua.Scripts;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.testing.LuaExamples;
import citadel.testing.SyncClient;
import citadel.testing.SyncClient.Correction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Scripts and real clients on the map of docs/reference/layered-walkers.md. */
class LayeredRoomTest {
    private static final String HELPERS = """
            local function cell(x, y, height) return {16 * x + 8, height or 0, 16 * y + 8} end
            local function where(id)
              local p = citadel.actor(id).position
              return ("%d,%d at %.0f"):format(p[1] // 16, p[3] // 16, p[2])
            end
            citadel.on_actor_event(function(id, event) print(event .. " " .. where(id)) end)
            """;

    private static List<String> examples;
    private static LoadedMap map;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @TempDir
    Path folder;

    @BeforeAll
    static void readTheManual() throws IOException {
        String page = Files.readString(Corpus.page("layered-walkers.md"));
        examples = LuaExamples.in(page);
        String picture = page.replaceFirst("(?s).*?```text(.*?)```.*", "$1").strip();
        GameMap drawn = new LayeredLevel(picture.lines().toArray(String[]::new)).map("arena");
        map = new LoadedMap("arena", Level.withoutNavigation(drawn));
    }

    @Test
    void theNpcExamplePrintsWhatItSays() throws Exception {
        assertThat(Scripts.run(folder, examples.get(0), MapCatalog.of(map), "arena", 40))
                .containsExactlyElementsOf(LuaExamples.expectedOutput(examples.get(0)));
    }

    @Test
    void aPatrolJumpsTheLedgeAndComesBackByTheStairs() throws Exception {
        assertThat(run(4.2, """
                        local id = citadel.spawn_actor{position = cell(3, 1), speed = 64}
                        print(where(id))
                        citadel.patrol(id, {cell(3, 3), cell(3, 1)})
                        """))
                .startsWith("3,1 at 4", "link 3,1 at 4", "arrived 3,3 at 3", "arrived 3,1 at 4", "link 3,1 at 4");
    }

    @Test
    void aPatrolInTheLobbyWalksTheGridThatItNames() throws Exception {
        String script = HELPERS + """
                citadel.spawn_actor{position = cell(0, 0), ai = "patrol", map = "arena", waypoints = {cell(2, 1, 4)}}
                """;
        assertThat(Scripts.run(folder, script, MapCatalog.of(map), null, 40)).containsExactly("arrived 2,1 at 4");
    }

    @Test
    void ordersSurviveATeleportAndFailInAWall() throws Exception {
        assertThat(run(4, """
                        local id = citadel.spawn_actor{position = cell(0, 0)}
                        citadel.walk_to(id, cell(6, 0))
                        citadel.after(0.2, function() citadel.move_actor(id, cell(2, 1, 4)) end)
                        citadel.after(3.5, function()
                          citadel.walk_to(id, cell(0, 0))
                          citadel.move_actor(id, cell(5, 1))
                        end)
                        citadel.after(3.7, function() print(citadel.walk_to(id, cell(1, 0))) end)
                        """))
                .containsExactly(
                        "arrived 6,0 at 3", "unreachable 5,1 at 0", "false  start_off_mesh", "unreachable 5,1 at 0");
    }

    @Test
    void aBodyKeepsItsLevelOnABridgeAndCannotLeaveItSideways() throws Exception {
        assertThat(run(4, """
                        local id = citadel.spawn_actor{position = cell(4, 1)}
                        citadel.set_physics(id, {radius = 3, height = 8})
                        citadel.walk_to(id, cell(2, 1))
                        citadel.after(1, function() citadel.set_move_intent(id, {0, 0, 40}) end)
                        citadel.after(2, function()
                          print(where(id), citadel.physics_state(id).grounded)
                          citadel.set_move_intent(id, {40, 0, -20})
                        end)
                        citadel.after(2.5, function() print(where(id)) end)
                        """)).containsExactly("arrived 2,1 at 8", "2,1 at 8  true", "3,1 at 8");
    }

    @Test
    void aClientThatAlwaysSendsZeroIsTrackedOverTheBridgeAndCannotStepOffIt() {
        SyncClient player = start("").player(RELAYED, at(0, 0, 0));
        assertThat(player.kinds).containsSubsequence(17, 0xF004, 18);
        player.report(at(0, 1, 0), at(2, 1, 0)).fresh();
        assertThat(player.corrections).isEmpty();
        assertThat(player.sees(player.id)).isEqualTo(at(2, 1, 4));

        player.report(at(2, 2, 3)).fresh();

        assertThat(player.corrections).containsExactly(new Correction(player.id, at(2, 1, 4), false));
        assertThat(engine.printed())
                .containsExactly("1: kind 20, wall, actor 1 from 40.00 4.00 24.00 to 40.00 3.00 40.00");

        player.report(at(3, 1, 0)).fresh();

        assertThat(player.sees(player.id)).as("going on from the correction").isEqualTo(at(3, 1, 4));
    }

    @Test
    void inputsEnterTheWaterOnlyOnceTheScriptAllowsIt() {
        SyncClient player = start(examples.get(1)).player(PREDICTED, at(0, 0, 0));
        Vec3 eastAndUp = new Vec3(1000, 500, 0);
        player.drive(player.input(eastAndUp, 0.1));
        assertThat(player.sees(player.id)).isEqualTo(at(4, 3, 3));
        assertThat(engine.printed()).singleElement().asString().contains("kind 9, wall");

        assertThat(player.rpc("surf", "")).isEqualTo("on");
        player.drive(player.input(eastAndUp, 0.1));

        assertThat(player.sees(player.id)).isEqualTo(at(5, 3, 1));
    }

    @Test
    void aClientCannotStartInTheWaterAndAnNpcStopsBesideIt() {
        Arena arena = start("citadel.on_actor_event(function(id, event) citadel.broadcast(100, event) end)");
        SyncClient player = arena.player(RELAYED, new Vec3(510, 0, 350));
        assertThat(player.corrections).containsExactly(new Correction(player.id, at(4, 3, 3), true));

        long npc = arena.spawn(player, 24, 56);
        arena.lua(player, "citadel.walk_to(%d, {72, 0, 56}, {speed = 320})".formatted(npc));
        player.await(() -> !player.messages.isEmpty());
        player.fresh();

        assertThat(player.messages).containsExactly("arrived");
        assertThat(player.sees(npc)).isEqualTo(at(3, 3, 3));
    }

    @Test
    void aSlotStartsInTheMiddleOfAFreeCell() {
        engine.set("transport.transform_sync.player_slots", 1);
        SyncClient player = start("").spectator();
        player.fresh();

        Vec3 start = player.sees(player.id);
        assertThat(List.of(start.x() % 100, start.z() % 100)).containsOnly(50.0);
        assertThat(start).isNotIn(at(5, 1, 0), at(3, 2, 0));
        assertThat(start.y() / 6.25).isIn(0.0, 3.0, 4.0);
    }

    private Arena start(String script) {
        Arena arena = new Arena(engine).script(script);
        engine.maps(map);
        return arena.start();
    }

    private List<String> run(double seconds, String script) throws Exception {
        return Scripts.run(folder, HELPERS + script, MapCatalog.of(map), "arena", (int) (20 * seconds));
    }

    /** In centimetres. */
    private static Vec3 at(int x, int y, int height) {
        return new Vec3(100 * x + 50, 6.25 * height, 100 * y + 50);
    }
}
