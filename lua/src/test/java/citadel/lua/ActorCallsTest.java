package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.map.Marker;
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

class ActorCallsTest {
    private static final List<Marker> MARKERS = List.of(
            Marker.point("gate", "spawn", new Vec3(0, 0, 1)),
            Marker.point("gate", "door", new Vec3(9, 0, 1)),
            new Marker("moat", "water", new Vec3(3, 0, 1), Marker.Rotation.NONE, new Vec3(1, 1, 2), Map.of()));
    private static final MapCatalog MAPS = MapCatalog.of(
            new LoadedMap("yard", Level.withoutNavigation(TestLevels.yard().withMarkers(MARKERS))));

    @TempDir
    Path folder;

    @Test
    void theManualsExamplesPrintWhatTheySay() throws Exception {
        List<String> examples = LuaExamples.in(Files.readString(Corpus.page("actors.md")));
        assertThat(examples).hasSize(3);
        for (String example : examples) {
            assertThat(run(example, 40)).containsExactlyElementsOf(LuaExamples.expectedOutput(example));
        }
    }

    @Test
    void aRotationIsScaledAndATiltDoesNotChangeTheYaw() throws Exception {
        assertThat(run("""
                        local id = citadel.spawn_actor{rotation = {0, 3, 0, 4}}
                        print(("%.2f %.2f %.2f %.2f"):format(table.unpack(citadel.actor(id).rotation)))
                        -- A quarter turn about Y, after looking down by 60 degrees.
                        local s, c = math.sqrt(0.5) * 0.5, math.sqrt(0.5) * math.sqrt(0.75)
                        citadel.set_rotation(id, {s, c, -s, c})
                        print(("%.1f"):format(math.deg(citadel.actor(id).yaw)))
                        print(citadel.set_rotation(id, math.rad(270)), citadel.set_rotation(5, 0))
                        print(("%.1f"):format(math.deg(citadel.actor(id).yaw)))
                        for _, bad in ipairs{{0, 0, 0, 0}, {0, 0 / 0, 0, 1}, {1, 2, 3}, 1 / 0} do
                          print((select(2, pcall(citadel.set_rotation, id, bad)):match("#2.*%((.*)%)")))
                        end
                        print((select(2, pcall(citadel.spawn_actor, {yaw = 1, rotation = {}})):match("%((.*)%)")))
                        """, 0))
                .containsExactly(
                        "0.00 0.60 0.00 0.80",
                        "90.0",
                        "true  false",
                        "-90.0",
                        "a rotation needs finite parts that are not all 0",
                        "a rotation needs finite parts that are not all 0",
                        "a rotation must be a list of four numbers: x, y, z and w",
                        "finite number expected, got inf",
                        "give either rotation or yaw, not both");
    }

    @Test
    void writesTakeEffectAtOnceAndUnknownIdsAreHarmless() throws Exception {
        assertThat(run("""
                        local a, b = citadel.spawn_actor{x = 5, z = 1}, citadel.spawn_actor{position = {x = 1, y = 2, z = 3}}
                        local c = citadel.spawn_actor{x = 5, z = -1}
                        print(a, b, citadel.actor(b).owner, table.unpack(citadel.actor(b).position))
                        citadel.move_actor(b, 0, 0, 0, 7)
                        print(table.unpack(citadel.actor(b).velocity))
                        local near = citadel.actors_near({2, 0, 0}, 4)
                        print(near[1] == b, near[2] == a, near[3] == c, #citadel.actors_near({2, 0, 0}, 2))
                        print(citadel.despawn_actor(a), citadel.despawn_actor(a), citadel.move_actor(a, 0, 0, 0))
                        print(citadel.actor(b + 2^32), citadel.spawn_actor{} - a)
                        """, 0))
                .containsExactly(
                        "1073741824  1073741825  0  1.0  2.0  3.0",
                        "7.0  0.0  0.0",
                        "true  true  true  1",
                        "true  false  false",
                        "nil  3");
    }

    @Test
    void markersAreFoundByNameAndType() throws Exception {
        assertThat(run("""
                        print(#citadel.markers(), #citadel.markers{name = "gate"}, #citadel.markers{type = "Water"})
                        print(citadel.markers("yard", {name = "gate", type = "door"})[1].position[1])
                        print(citadel.markers("moon"))
                        """, 0)).containsExactly("3  2  0", "9.0", "nil  unknown_map");
        assertThat(Scripts.run(folder, "print(#citadel.markers())", MAPS, null, 0))
                .containsExactly("0");
    }

    @Test
    void aVolumeHookMaySpawnAndDespawn() throws Exception {
        assertThat(run("""
                        local ids = {}
                        for i = 1, 2 do
                          ids[i] = citadel.spawn_actor{}
                          citadel.move_actor(ids[i], 0, 0, 1, 180, 0, 0)
                        end
                        citadel.on_volume_enter(function(id)
                          print("in", id - ids[1])
                          citadel.despawn_actor(id)
                          citadel.spawn_actor{x = 9}
                        end)
                        citadel.on_volume_exit(function(id) print("out", id - ids[1], citadel.actor(id)) end)
                        """, 1)).containsExactly("in  0", "in  1", "out  0  nil", "out  1  nil");
    }

    @Test
    void topLevelActorsEndUpOnTheMapThatTheRoomChooses() throws Exception {
        assertThat(Scripts.run(folder, """
                        print("once")
                        citadel.on_room_create(function() return "yard" end)
                        citadel.on_volume_enter(function(id, marker) print(marker.name) end)
                        citadel.spawn_actor{x = 3, z = 1}
                        """, MAPS, "match 7", 1)).containsExactly("once", "moat");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    citadel.spawn_actor{sped = 1}                    | unknown field 'sped'
                    citadel.spawn_actor{x = 0/0}                     | x must be a number
                    citadel.spawn_actor{x = 1, position = {1, 2, 3}} | not both
                    citadel.spawn_actor{archetype = 65536}           | from 0 to 65535, got 65536
                    citadel.spawn_actor{radius = 0}                  | radius must be above 0
                    citadel.spawn_actor{agent = 'ogre'}              | no agent 'ogre'; it has default
                    citadel.move_actor(1, 2, 3)                      | bad argument #4
                    citadel.actors_near({0, 0, 0}, -1)               | must not be negative
                    citadel.markers{kind = 'door'}                   | unknown field 'kind'
                    for i = 0, 10000 do citadel.spawn_actor{} end    | 10000 actors
                    citadel.on_volume_exit(print) local a = citadel.spawn_actor{} for i = 1, 1e6 do citadel.move_actor(a, i % 2 * 3, 0, 1) end | 100000 events
                    """)
    void aMistakeIsNamedWithItsLine(String line, String expected) {
        assertThatThrownBy(() -> run("\n" + line, 0))
                .hasMessageStartingWith("job.lua:2: ")
                .hasMessageContaining(expected);
    }

    private List<String> run(String source, int ticks) throws Exception {
        return Scripts.run(folder, source, MAPS, "yard", ticks);
    }
}
