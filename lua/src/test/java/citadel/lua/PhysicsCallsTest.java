package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.fixtures.FlatLevel;
import citadel.map.Frame;
import citadel.map.Marker;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.testing.LuaExamples;
import citadel.testing.TestLevels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhysicsCallsTest {
    private static final String SHOW = """
            local function show(id)
              local s = citadel.physics_state(id)
              print(string.format("%.1f %.1f %.1f", table.unpack(s.position)), s.grounded)
            end
            """;
    private static final Marker TRIGGER =
            new Marker("beam", "trigger", new Vec3(2, 1, 0), Marker.Rotation.NONE, new Vec3(0.01, 2, 4), Map.of());

    private static final MapCatalog MAPS = MapCatalog.of(
            new LoadedMap("yard", Level.withoutNavigation(TestLevels.yard())),
            new LoadedMap("flat", Level.withoutNavigation(FlatLevel.of(List.of("....#", "....#")))),
            new LoadedMap(
                    "range",
                    Level.withoutNavigation(new Blockout()
                            .floor(-5, -5, 15, 5, 0)
                            .box(5, -5, 5.05, 5, 0, 3)
                            .map("range")
                            .withMarkers(List.of(TRIGGER)))),
            // Read with Z up, these boxes are a floor at z = 0, a step 30 high from x = 200, and a wall at x = 500.
            new LoadedMap(
                    "unreal",
                    Level.withoutNavigation(new Blockout()
                            .box(-900, -10, 900, 0, -900, 900)
                            .box(200, 0, 900, 30, -900, 900)
                            .box(500, 0, 510, 300, -900, 900)
                            .map("unreal")
                            .withFrame(new Frame(UpAxis.Z, 100)))));

    @TempDir
    Path folder;

    private List<String> run(String map, String source) throws Exception {
        return Scripts.run(folder, SHOW + source, MAPS, map, 100);
    }

    @Test
    void theManualsExamplesPrintWhatTheySay() throws Exception {
        List<String> examples = LuaExamples.in(Files.readString(Corpus.page("physics.md")));
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            assertThat(run("yard", example)).containsExactlyElementsOf(LuaExamples.expectedOutput(example));
        }
    }

    @Test
    void onAZUpMapInCentimetresItFallsAlongZAndClimbsAStep() throws Exception {
        assertThat(run("unreal", """
                        local id, low = citadel.spawn_actor{z = 535}, citadel.spawn_actor{}
                        citadel.set_physics(id, {})
                        citadel.set_physics(low, {climb = 20, shape = "aabb"})
                        citadel.set_move_intent(low, {x = 300, y = 0, z = 0})
                        citadel.after(0.5, function() print(math.floor(citadel.physics_state(id).velocity[3] + 0.5)) end)
                        citadel.after(1.5, function() show(id); citadel.set_move_intent(id, 300, 0, 999) end)
                        citadel.after(4, function() show(id); show(low) end)
                        """))
                .containsExactly("-490", "0.0 0.0 45.0  true", "470.0 0.0 75.0  true", "170.0 0.0 45.0  true");
    }

    @Test
    void onAFlatMapItHasTheAgentsSizeAndStandsOnTheGround() throws Exception {
        assertThat(run("flat", """
                        local id = citadel.spawn_actor{x = 16, z = 32}
                        citadel.set_physics(id, {})
                        show(id)
                        citadel.set_move_intent(id, 200, 0, 0)
                        citadel.after(2, function() show(id) end)
                        """)).containsExactly("16.0 12.0 32.0  false", "120.0 12.0 32.0  true");
    }

    /** After n steps at 60 Hz it has fallen 980 n (n - 1) / 2 / 3600. */
    @Test
    void withNoMapItFallsFreelyAndCoastsOnceDetached() throws Exception {
        assertThat(run("nowhere", """
                        local id = citadel.spawn_actor{}
                        citadel.set_physics(id, {})
                        citadel.after(1, function()
                          show(id)
                          citadel.set_physics(id, {enabled = false})
                          print(citadel.physics_state(id), citadel.apply_impulse(id, 1, 1, 1), citadel.set_physics(7, {}))
                        end)
                        citadel.after(2, function() print(string.format("%.1f", citadel.actor(id).position[2])) end)
                        """)).containsExactly("0.0 -481.8 0.0  false", "nil  false  false", "-1461.8");
    }

    /** P16. */
    @Test
    void oneStepOfTenMetresStopsAtAThinWallAndFiresAThinTrigger() throws Exception {
        assertThat(run("range", """
                        citadel.on_volume_enter(function(_, marker) print(marker.name) end)
                        local id = citadel.spawn_actor{}
                        citadel.set_physics(id, {radius = 0.4, height = 1.8, max_speed = 1000})
                        citadel.apply_impulse(id, 600, 0, 0)
                        citadel.after(0.05, function() show(id) end)
                        """)).containsExactly("beam", "4.6 0.9 0.0  true");
    }

    @Test
    void aBodyIsTeleportedHeldStillAndDespawned() throws Exception {
        assertThat(run("yard", """
                        local id, held = citadel.spawn_actor{x = 1, z = 1}, citadel.spawn_actor{x = 1, y = 5, z = 1}
                        citadel.set_physics(id, {height = 1})
                        citadel.set_physics(held, {max_speed = 0})
                        citadel.apply_impulse(held, {9, 9, 9})
                        citadel.after(1, function() citadel.move_actor(id, 5, 6, 5); show(id) end)
                        citadel.after(3, function()
                          show(id); show(held)
                          citadel.despawn_actor(id)
                          print(citadel.physics_state(id))
                        end)
                        """))
                .containsExactly("5.0 6.0 5.0  false", "5.0 3.5 5.0  true", "1.0 5.0 1.0  false", "nil");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            set_physics(id, {shape = "ball"}) | shape must be 'capsule' or 'aabb', got 'ball'
            set_physics(id, {raduis = 1})     | unknown field 'raduis'
            set_physics(id, {radius = 30})    | radius must be from 0.003 to 15, got 30
            set_physics(id, {slope = 90})     | slope must be from 0 to 89
            set_physics(id, {max_speed = -1}) | max_speed must be from 0
            set_physics(id, {gravity = 0/0})  | gravity must be a number
            apply_impulse(id, 1, 1/0, 0)      | bad argument #3
            set_move_intent(id, 1)            | bad argument #3
            """)
    void mistakesAreNamed(String call, String message) {
        assertThatThrownBy(() -> run("yard", "local id = citadel.spawn_actor{}; citadel." + call))
                .hasMessageContaining(message);
    }
}
