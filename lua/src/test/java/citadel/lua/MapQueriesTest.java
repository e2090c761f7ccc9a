package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import citadel.testing.LuaExamples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapQueriesTest {
    private static MapCatalog maps;

    @TempDir
    Path folder;

    @BeforeAll
    static void makeMaps() throws MapException {
        Marker gate = new Marker(
                "Gate",
                "door",
                new Vec3(1, 0, 2),
                Marker.Rotation.NONE,
                new Vec3(3, 4, 5),
                Map.of("locked", true, "cost", 2.5, "key", "gold", "level", 3.0));
        GameMap yard = new Blockout()
                .floor(0, 0, 10, 10, 0)
                .box(4, 0, 5, 8, 0, 1.5)
                .floor(20, 0, 24, 4, 0)
                .map("yard")
                .withMarkers(List.of(gate));
        maps = MapCatalog.of(
                new LoadedMap("yard", Level.of(yard, Baker.bake(yard, BakeProgress.NONE))),
                new LoadedMap("bare", Level.withoutNavigation(yard)));
    }

    private void assertPrintsWhatItSays(String source, MapCatalog catalog) throws Exception {
        assertThat(Scripts.run(folder, source, catalog, "yard", 0))
                .isNotEmpty()
                .isEqualTo(LuaExamples.expectedOutput(source));
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/reference/queries.md", "docs/guide/getting-started.md"})
    void theManualsExamplesPrintWhatTheySay(String page) throws Exception {
        MapCatalog samples = SampleMaps.ALL;
        List<String> examples =
                LuaExamples.in(Files.readString(Corpus.projectRoot().resolve(page)));
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            assertPrintsWhatItSays(example, samples);
        }
    }

    @Test
    void describesMaps() throws Exception {
        assertPrintsWhatItSays("""
                print(table.concat(citadel.map_names(), " "), citadel.map_info("nowhere")) --> bare yard  nil
                local info = citadel.map_info()
                print(info.name, info.up, info.units_per_meter, info.vertex_count, info.triangle_count) --> yard  y  1.0  16  16
                print(table.unpack(info.bounds_max)) --> 24.0  1.5  10.0
                local gate = info.markers[1]
                print(gate.name, gate.type, gate.position[3], gate.size[3], gate.rotation[4]) --> Gate  door  2.0  5.0  1.0
                print(gate.properties.locked, gate.properties.cost, gate.properties.key) --> true  2.5  gold
                print("level " .. gate.properties.level) --> level 3
                """, maps);
    }

    @Test
    void answersEveryQueryOnTheRoomsMap() throws Exception {
        assertPrintsWhatItSays("""
                local a, island = {2, 0, 2}, {x = 22, y = 0, z = 2}
                print(citadel.find_path(a, {8, 0, 2})[1][3] > 8, citadel.reachable(a, {8, 0, 2})) --> true  true
                print(citadel.reachable(a, island), citadel.find_path(a, island)) --> false  nil  unreachable
                local part, why = citadel.find_path(a, island, {partial = true})
                print(part[#part][1] < 10, why) --> true  unreachable
                print(citadel.find_path({50, 0, 0}, a)) --> nil  start_off_mesh
                print(table.unpack(citadel.nearest_point({2, 0.75, 2}))) --> 2.0  0.0  2.0
                print(citadel.random_point()[1] < 10, citadel.random_point({near = island})[1] > 20) --> true  true
                print(math.abs(citadel.random_point({near = a, radius = 0.5})[1] - 2) <= 0.5) --> true
                print(citadel.random_point({near = {50, 0, 0}, radius = 1})) --> nil  start_off_mesh
                local function seeded(n) math.randomseed(n) return citadel.random_point()[1] end
                print(seeded(1) == seeded(1), seeded(1) == seeded(2)) --> true  false
                local hit = citadel.raycast({2, 1, 2}, {9, 0, 0})
                print(hit.distance, hit.point[1], hit.normal[1], hit.surface) --> 2.0  4.0  -1.0  nil
                print(citadel.raycast({2, 2, 2}, {9, 0, 0}), citadel.ground_height({2, 2, 3}, 1)) --> nil  nil
                print(citadel.ground_height({2, 2, 3}, 5).triangle_index) --> 0
                print(citadel.line_of_sight({2, 1, 2}, {8, 1, 2}), citadel.line_of_sight({2, 2, 2}, {8, 2, 2})) --> false  true
                print(citadel.sphere_overlap({3.5, 1, 2}, 0.5), citadel.sphere_overlap({3.5, 1, 2}, 0.4)) --> true  false
                """, maps);
    }

    @Test
    void saysWhenThereIsNoMapOrNoNavmesh() throws Exception {
        assertPrintsWhatItSays("""
                local a, b = {2, 1, 2}, {8, 1, 2}
                print(citadel.find_path("nowhere", a, b)) --> nil  unknown_map
                print(citadel.line_of_sight("nowhere", a, b)) --> false  unknown_map
                print(citadel.find_path("bare", a, b)) --> nil  no_navmesh
                print(citadel.reachable("bare", a, b)) --> false  no_navmesh
                print(citadel.raycast("bare", a, {9, 0, 0}).distance) --> 2.0
                """, maps);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            raycast({1, 2}, {0, 0, 1})                       | #1 to 'raycast' (the vector's z must be a number
            raycast('yard', {1, 2, 3}, {x = 0/0})            | #3 to 'raycast' (the vector's x must be a number
            nearest_point({1, math.huge, 3})                 | got inf
            reachable({1, 2, 3})                             | vector expected, got no value
            sphere_overlap({1, 2, 3}, -1)                    | must not be negative
            ground_height({1, 2, 3}, math.huge)              | finite number expected
            find_path({2, 0, 2}, {3, 0, 3}, {partail = true})| unknown field 'partail'; the fields are partial, agent, costs, surf
            raycast({1, 2, 3}, {0, 0, 1}, 300)               | #3 to 'raycast' (one too many; the arguments are [map name, ]vector, vector)
            find_path('nowhere', {2, 0, 2}, {3, 0, 3}, 'x')  | #4 to 'find_path' (table expected, got string)
            random_point({radius = 3})                       | near must be a vector
            random_point({near = {2, 0, 2}, radius = -3})    | radius must be a number that is not negative
            """)
    void aBadArgumentIsAnErrorThatNamesIt(String call, String message) throws Exception {
        assertThat(Scripts.run(folder, "print(pcall(function() citadel." + call + " end))", maps, "yard", 0))
                .singleElement()
                .asString()
                .startsWith("false  job.lua:1: bad argument")
                .contains(message);
    }
}
