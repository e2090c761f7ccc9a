package citadel.console.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.fixtures.LayeredLevel;
import citadel.map.GameMap;
import citadel.map.Heading;
import citadel.map.Traits;
import citadel.map.cmap.CmapWriter;
import citadel.server.catalog.CatalogLoader;
import citadel.server.catalog.MapSettings;
import citadel.spatial.Level;
import citadel.system.ApiClient;
import citadel.system.Scripts;
import citadel.system.TestServer;
import citadel.testing.LuaExamples;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On the map that the manual draws, loaded from a cooked file. */
class LayeredQueriesTest {
    private static String manual;
    private static GameMap ford;
    private static MapCatalog maps;

    @RegisterExtension
    final TestServer server = new TestServer().maps(maps);

    @TempDir
    Path folder;

    @BeforeAll
    static void load(@TempDir Path files) throws Exception {
        manual = Files.readString(Corpus.page("layered-grids.md"));
        ford = new LayeredLevel(manual.split("```(text)?", -1)[1].strip().split("\\R"))
                .entity("sign", "interactable", 0, 1, 0)
                .entity("guard", "object", 2, 1, 4)
                .entity("stray", "warp", -1, 9, 3)
                .traits(2, 0, Traits.wall(Heading.NORTH) | Traits.forced(Heading.WEST) | Traits.SLIDE)
                .map("ford");
        Files.write(files.resolve("ford.map"), CmapWriter.write(ford));
        GameMap yard = new Blockout().floor(0, 0, 4, 4, 0).map("yard");
        maps = MapCatalog.of(
                CatalogLoader.load(files, files.resolve("cache")).find("ford"),
                new LoadedMap("yard", Level.withoutNavigation(yard)));
    }

    private void assertPrintsWhatItSays(String source) throws Exception {
        assertThat(Scripts.run(folder, source, maps, "ford", 0))
                .isNotEmpty()
                .isEqualTo(LuaExamples.expectedOutput(source));
    }

    @Test
    void theManualsExamplesPrintWhatTheySay() throws Exception {
        List<String> examples = LuaExamples.in(manual);
        assertThat(examples).hasSize(3);
        for (String example : examples) {
            assertPrintsWhatItSays(example);
        }
    }

    @Test
    void everyQueryAnswersOrSaysWhyNot() throws Exception {
        assertThat(maps.find("ford").bakeFailures()).isEmpty();
        assertPrintsWhatItSays("""
                local info, cell = citadel.map_info(), citadel.cell(2.0, 0)
                print(info.columns, info.rows, citadel.map_info("yard").rows) --> 7  4  nil
                print(cell.block, cell.collision, cell.walls[1], cell.forced, cell.slide) --> 52  0  north  west  true
                print(citadel.cell(7, 0)) --> nil  off_map
                print(citadel.cell(1e12, 0)) --> nil  off_map
                print(citadel.cell("yard", 0, 0)) --> nil  not_layered
                print(citadel.can_step("yard", 0, 0, 0, "east")) --> false  not_layered
                print(citadel.entities_at("nowhere", 0, 0)) --> nil  unknown_map
                print(citadel.can_step(0, 0, 3, "south")) --> false  start_off_mesh
                print(citadel.can_step(5, 1, 3, "east")) --> false  water
                print((citadel.can_step(5, 1, 3, "east", {surf = true}))) --> true
                print(#citadel.entities_at(2, 1), #citadel.entities_at(2, 1, 0), #citadel.entities_at(-1, 9)) --> 1  1  1
                print(table.unpack(citadel.nearest_point({104, 0, 24}))) --> 88.0  3.0  24.0
                print(table.unpack(citadel.nearest_point({104, 0, 24}, {surf = true}))) --> 104.0  1.0  24.0
                print(table.unpack(citadel.random_point{near = {88, 0, 56}})) --> 88.0  3.0  56.0
                print(citadel.ground_height({40, 4, 24}, 9).point[2]) --> 0.0
                local path, why = citadel.find_path({24, 3, 24}, {56, 0, 8}, {partial = true, agent = "default"})
                print(#path, why) --> 2  goal_off_mesh
                citadel.add_obstacle{center = {56, 3, 24}, radius = 6, height = 12}
                print(citadel.can_step(4, 1, 3, "west")) --> false  obstacle
                print((citadel.can_step("ford", 4, 1, 3, "west"))) --> true
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cell(1.5, 0)                              | must be a whole number: it counts cells
            can_step(1, 1, 16, 'east')                | must be a whole number from 0 to 15
            can_step(1, 1, 3, 'up')                   | must be north, south, east or west
            can_step('nowhere', 1, 1, 3)              | must be north, south, east or west
            can_step(1, 1, 3, 'east', {swim = true})  | unknown field 'swim'
            find_path(p, p, {costs = {Mud = 2}})      | a layered grid has no surfaces
            find_path(p, p, {agent = 'wide'})         | the map has no agent 'wide'
            find_path('yard', p, p, {surf = true})    | surf is for layered grids
            add_link{from = p, to = p}                | a layered grid takes no links
            """)
    void refusesWhatHasNoMeaning(String call, String message) {
        assertThatThrownBy(() -> Scripts.run(folder, "local p = {8, 3, 24}\ncitadel." + call, maps, "ford", 0))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[agents.wide]\nradius = 20", "[[links]]\nfrom = [8, 3, 24]\nto = [40, 4, 8]"})
    void refusesSettingsThatWouldDoNothing(String toml) throws Exception {
        MapSettings settings = MapSettings.read(Files.writeString(folder.resolve("ford.toml"), toml));
        assertThatThrownBy(() -> settings.applyTo(ford)).hasMessageContaining("ford.toml: on a layered grid");
    }

    @Test
    void answersOverHttpAloneAndInABatch() throws Exception {
        ApiClient api = new ApiClient(server.start());
        String exchanges = """
                cell | 'x': 5, 'y': 2 | {'cell':{'block':118,'height':0,'collision':1,'behavior':0,'walls':[],'water':false,'waterfall':false,'ledge':'south'}}
                cell | 'x': -1, 'y': 2 | {'cell':null,'reason':'off_map'}
                can_step | 'x': 5, 'y': 1, 'height': 3, 'direction': 'east' | {'allowed':false,'reason':'water'}
                can_step | 'x': 5, 'y': 1, 'height': 3, 'direction': 'east', 'surf': true | {'allowed':true,'point':[104.0,1.0,24.0]}
                entities_at | 'x': 0, 'y': 1, 'height': 3 | {'entities':[{'name':'sign','type':'interactable','position':[8.0,0.0,24.0],'properties':{}}]}
                reachable | 'start': [88, 3, 56], 'goal': [8, 0, 24], 'surf': true | {'reachable':true}
                """;
        for (String exchange : exchanges.replace('\'', '"').lines().toList()) {
            String[] parts = exchange.split(" \\| ", -1);
            assertThat(api.post("/v1/maps/ford/" + parts[0], "{" + parts[1] + "}"))
                    .hasToString(parts[2]);
            String batch = "{\"queries\": [{\"query\": \"" + parts[0] + "\", " + parts[1] + "}]}";
            assertThat(api.post("/v1/maps/ford/batch", batch).at("/results/0")).hasToString(parts[2]);
        }
        JsonNode stairs = api.post("/v1/maps/ford/path", "{\"start\": [8, 3, 24], \"goal\": [8, 4, 56]}");
        assertThat(stairs.get("points")).hasToString("[[8.0,0.0,40.0],[8.0,4.0,56.0]]");
        assertThat(stairs.get("length").asDouble()).isEqualTo(32);
    }
}
