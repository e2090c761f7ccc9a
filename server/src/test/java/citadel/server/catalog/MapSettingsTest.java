package citadel.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.format.CookOptions;
import citadel.fixtures.Blockout;
import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.OffMeshLink;
import citadel.map.Surfaces;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.server.config.ConfigException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapSettingsTest {
    private static final GameMap FLOOR =
            new Blockout().floor(0, 0, 1000, 1000, 0).map("floor").withFrame(new Frame(UpAxis.Y, 100));

    private static final GameMap MUDDY =
            FLOOR.withSurfaces(new Surfaces(List.of("Grass", "Deep mud.001", "Gla\u0308tte"), new char[] {1, 2}));

    @TempDir
    Path folder;

    @Test
    void readsAFileAsWindowsSavesIt() throws Exception {
        MapSettings settings = read("\uFEFFup = \"Z\"\r\nunits_per_meter = 100\r\n[cook]\r\nlayers = ['Murs é']\r\n");

        assertThat(settings.cookOptions()).isEqualTo(new CookOptions(UpAxis.Z, 100.0, List.of("Murs é")));
        assertThat(settings.applyTo(FLOOR)).isEqualTo(FLOOR);
    }

    @Test
    void agentKeysThatAreLeftOutKeepTheMapsOwn() throws Exception {
        MapSettings settings = read("[agents.default]\nradius = 50\nslope = 30.5");

        assertThat(settings.applyTo(FLOOR).agent()).isEqualTo(new Agent(50, 180, 40, 30.5));
        assertThat(settings.applyTo(FLOOR.withAgent(new Agent(1, 9, 2, 3, 4))).agent())
                .isEqualTo(new Agent(50, 9, 2, 30.5, 4));
    }

    @Test
    void aHeightBelowTheMapsClimbNamesBoth() throws Exception {
        MapSettings settings = read("\n[agents.default]\nheight = 1.8");

        assertThatThrownBy(() -> settings.applyTo(FLOOR))
                .hasMessageContaining("Level.toml:2: the agent's climb (40.0) must be less than its height (1.8)");
    }

    @Test
    void furtherAgentsTakeWhatTheyLeaveOutFromTheDefaultOne() throws Exception {
        GameMap map = read("""
                        [agents.ogre]
                        radius = 80
                        [agents."höhlen ratte"]
                        height = 18
                        [agents.default]
                        radius = 40
                        slope = 30
                        cell_size = 10
                        """).applyTo(FLOOR);

        assertThat(map.agentNames()).containsExactly("default", "höhlen ratte", "ogre");
        assertThat(map.agentNamed("ogre")).isEqualTo(new Agent(80, 180, 40, 30, 20));
        assertThat(map.agentNamed("höhlen ratte")).isEqualTo(new Agent(40, 18, 4, 30, 10));
    }

    @Test
    void thereIsALimitToAgents() throws Exception {
        String fifteen =
                IntStream.range(0, 15).mapToObj(i -> "[agents.a" + i + "]\n").collect(Collectors.joining());

        assertThat(read(fifteen).applyTo(FLOOR).agentNames()).hasSize(16);
        assertThatThrownBy(() -> read(fifteen + "[agents.last]").applyTo(FLOOR))
                .hasMessageContaining("16 agents beside the default one, above the limit of 15");
    }

    @Test
    void surfacesMayHaveSpacesDotsAndAccentsHoweverTheyAreEncoded() throws Exception {
        GameMap map = read("""
                        [surfaces."Deep mud.001"]
                        cost = 4
                        [surfaces."Gl\u00e4tte"]
                        walkable = false
                        """).applyTo(MUDDY);

        assertThat(map.surfaceCosts()).isEqualTo(Map.of("Deep mud.001", 4.0));
        assertThat(map.rules().unwalkable()).containsExactly("Gla\u0308tte");
    }

    @Test
    void aSurfaceThatTheMapLacksIsNamedWithTheNearest() {
        assertThatThrownBy(() -> read("\n[surfaces.grass]\ncost = 2").applyTo(MUDDY))
                .hasMessageEndingWith("Level.toml:2: the map has no surface \"grass\"; did you mean \"Grass\"?");
        assertThatThrownBy(() -> read("[surfaces.Mud]").applyTo(MUDDY))
                .hasMessageEndingWith("did you mean \"Deep mud.001\"?");
        assertThatThrownBy(() -> read("[surfaces.Mud]").applyTo(FLOOR)).hasMessageContaining("it has none");
    }

    @Test
    void aFileBesideACookedMapChangesOnlyWhatItNames() throws Exception {
        String toml = """
                agents.ogre = {radius = 80, height = 300}
                surfaces.Grass = {cost = 2, walkable = false}
                [[links]]
                from = [0, 0, 0.1]
                to = [200, 0, 0]
                """;
        GameMap cooked = read(toml).applyTo(MUDDY);
        assertThat(cooked.links()).containsExactly(new OffMeshLink(new Vec3(0, 0, 0.1), new Vec3(200, 0, 0), false, 1));
        assertThat(read(toml).applyTo(cooked)).isEqualTo(cooked);
        assertThat(read("").applyTo(cooked)).isEqualTo(cooked);

        GameMap changed = read("agents.ogre.radius = 90\nsurfaces.Grass.walkable = true\nlinks = []")
                .applyTo(cooked);
        assertThat(changed.rules())
                .isEqualTo(new WalkRules(
                        Map.of("ogre", new Agent(90, 300, 40, 45)), Map.of("Grass", 2.0), Set.of(), List.of()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "up = 'x' | up is \"x\", but must be \"y\" or \"z\"",
                "units_per_meter = 0 | units_per_meter is 0, but must be a number from 0.001 to 1000000",
                "units_per_metre = 1 | unknown key units_per_metre; did you mean units_per_meter?",
                "radius = 1 | unknown key radius; did you mean agents.default.radius?",
                "agents.default.radius = inf | agents.default.radius is Infinity, but must be a number above 0",
                "agents.default.slope = 90 | agents.default.slope is 90, but",
                "cook.layers = 'Walls' | cook.layers is \"Walls\", but must be a list of names",
                "cook.layers = ['Walls', 2] | cook.layers is a list, but must be a list of names",
                "surfaces.Mud.cost = 0 | surfaces.Mud.cost is 0, but must be a number from 0.0001 to 10000",
                "surfaces.Mud.walkable = 'no' | surfaces.Mud.walkable is \"no\", but must be true or false",
                "surfaces.'Mud.001'.costs = 2 | unknown key surfaces.\"Mud.001\".costs; did you mean surfaces.\"Mud.001\".cost?",
                "surfaces.Ice.002.cost = 4 | surfaces.Ice.002 is a table inside a surface; put a name with a dot in quotes",
                "surfaces.Mud = 4 | surfaces.Mud is 4, but must be a table: [surfaces.Mud]",
                "[surface.Mud] | unknown table surface; did you mean surfaces?",
                "[links] | links is a table, but must be up to 10000 tables, each under [[links]]",
                "[[link]] | unknown key link; did you mean links?",
                "links = [{from = [0, 0, 0]}] | link 1 has no to; add to = [x, y, z]",
                "links = [{from = [0, 0], to = [1, 0, 0]}] | from is a list, but must be three numbers",
                "links = [{from = [0, 0, 0], to = [1, nan, 0]}] | to is a list, but must be three numbers",
                "links = [{from = [0, 0, 0], to = [1, 0, 0], twoway = true}] | unknown key twoway; did you mean two_way?",
                "links = [{from = [0, 0, 0], to = [1, 0, 0], cost = -1}] | cost is -1, but must be a number from 0 to",
                "agents.'big ogre'.raduis = 2 | unknown key agents.\"big ogre\".raduis; did you mean agents.\"big ogre\".radius?",
                "agents.radius = 2 | agents.radius is 2, but must be a table",
                "[agents.Default] | agents.Default would be a second agent",
                "[agents.''] | an agent's name must have from 1 to 64 characters"
            })
    void refusesWhatItCannotApply(String line, String problem) {
        assertThatThrownBy(() -> read(line))
                .isInstanceOfSatisfying(
                        ConfigException.class,
                        failure -> assertThat(failure.problems())
                                .singleElement()
                                .asString()
                                .contains("Level.toml:1: " + problem));
    }

    private MapSettings read(String toml) throws IOException, ConfigException {
        return MapSettings.read(Files.writeString(folder.resolve("Level.toml"), toml));
    }
}
