package citadel.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.map.Vec3;
import citadel.server.catalog.CatalogLoader;
import citadel.spatial.Level;
import citadel.system.Scripts;
import citadel.testing.LuaExamples;
import citadel.testing.Picture;
import citadel.testing.RecordedLog;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Surfaces, links and agents through every command, on the marsh of the manual's page about them. */
class WalkRulesTest {
    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @TempDir
    Path folder;

    String page;
    Path maps;
    Path marsh;
    Path toml;

    @BeforeEach
    void writeTheMarsh() throws IOException {
        page = Files.readString(Corpus.page("surfaces.md"));
        maps = Files.createDirectory(folder.resolve("maps"));
        marsh = Files.writeString(maps.resolve("marsh.obj"), block("obj"));
        toml = Files.writeString(maps.resolve("marsh.toml"), block("toml"));
    }

    @Test
    void theManualsExamplesWorkOnTheSourceAndOnTheCookedMapAlone() throws Exception {
        runExamples();
        assertThat(sources()).containsExactly("marsh source=bake", "marsh/ogre source=bake");
        runExamples();
        assertThat(sources()).containsExactly("marsh source=cache", "marsh/ogre source=cache");

        CommandRunner.run("cook", marsh, "-o", maps.resolve("marsh.map")).succeeded();
        Files.delete(marsh);
        Files.delete(toml);
        runExamples();
        assertThat(sources()).containsExactly("marsh source=file", "marsh/ogre source=file");
    }

    @Test
    void aFileBesideTheCookedMapBakesOnlyWhatItChanges() throws Exception {
        CommandRunner.run("cook", marsh, "-o", maps.resolve("marsh.map")).succeeded();
        Files.delete(marsh);

        Files.writeString(toml, "links = []\nsurfaces.Mud.cost = 9\nagents.ogre.radius = 1");
        assertThat(load().find("marsh").level().map().surfaceCosts()).containsEntry("Mud", 9.0);
        assertThat(sources()).containsExactly("marsh source=file", "marsh/ogre source=bake");

        Files.writeString(toml, "surfaces.Mud.walkable = false");
        Level level = load().find("marsh").level();
        Vec3 inMud = new Vec3(10, 0, 2);
        assertThat(level.navigator().nearestPoint(inMud).distanceTo(inMud)).isCloseTo(2.3, within(0.1));
        assertThat(level.navigator("ogre").nearestPoint(inMud).distanceTo(inMud))
                .isCloseTo(2.8, within(0.25));
    }

    @Test
    void anAgentThatFitsNowhereAndAStrayLinkAreReportedAndTheRestWorks() throws Exception {
        Files.writeString(toml, "[agents.dragon]\nradius = 9\n[[links]]\nfrom = [1, 0, 1]\nto = [22, 0, 9]\n", APPEND);
        String stray = "link 2, from (1, 0, 1) to (22, 0, 9), ends off the navmesh";

        Level level = load().find("marsh").level();
        assertThat(level.navigator("dragon")).isNull();
        assertThat(level.navigator("ogre")).isNotNull();
        assertThat(log.warnings())
                .satisfiesExactly(
                        line -> assertThat(line).contains("agent=dragon", "nothing is walkable"),
                        line -> assertThat(line).contains("map=marsh", stray));

        Path config = Files.writeString(
                folder.resolve("citadel.toml"), "runtime.cache_dir = '%s'".formatted(folder.resolve("cache")));
        assertThat(CommandRunner.run("check", "--config", config, "--maps-dir", maps, "--scripts-dir", folder)
                        .failedWith(1))
                .contains("marsh.obj: agent dragon has no navmesh", "marsh.obj: " + stray);

        CommandRunner.run("cook", marsh, "-o", folder.resolve("out.map")).succeeded();
        JsonNode json = inspect(folder.resolve("out.map"), "default");
        assertThat(json.get("warnings").findValuesAsText("code")).containsExactly("no_navmesh", "link_off_navmesh");
        assertThat(json.get("agents").findValuesAsText("has_navmesh")).containsExactly("true", "false", "true");
    }

    @Test
    void theOthersWorkWhenTheDefaultAgentFitsNowhere() throws Exception {
        Files.writeString(toml, "[agents.default]\nradius = 9\n", APPEND);
        Level level = load().find("marsh").level();

        assertThat(level.navigator()).isNull();
        assertThat(level.navigator("ogre").isReachable(new Vec3(2, 0, 2), new Vec3(18, 0, 2)))
                .isTrue();
    }

    @Test
    void inspectListsTheRulesAndMeasuresTheChosenAgent() throws Exception {
        assertThat(CommandRunner.run("inspect", marsh).succeeded().out().lines())
                .contains(
                        "agents     default: radius 0.3, height 1.8, climb 0.4, slope 45°",
                        "           ogre: radius 0.8, height 3, climb 0.4, slope 45°",
                        "           Mud: 2 triangles, cost 4",
                        "links      (19, 0, 5) to (25, 0, 5)");
        JsonNode json = inspect(marsh, "ogre");
        assertThat(json.get("links"))
                .hasToString("[{\"from\":[19.0,0.0,5.0],\"to\":[25.0,0.0,5.0],\"two_way\":false,\"cost\":1.0}]");
        assertThat(json.at("/agent/radius").asDouble()).isEqualTo(0.8);
        assertThat(json.at("/navmesh/walkable_area_m2").asDouble()).isCloseTo(18.4 * 8.4, within(8.0));
        assertThat(json.at("/navmesh/island_count").asInt()).isOne();
        assertThat(CommandRunner.run("inspect", marsh, "--agent", "troll").failedWith(1))
                .contains("has no agent 'troll'; its agents are default, ogre");
    }

    @Test
    void previewDrawsTheLinksAndTheChosenAgentsNavmesh() throws Exception {
        Path plan = folder.resolve("plan.svg");
        CommandRunner.run("preview", marsh, "-o", plan).succeeded();
        Picture picture = Picture.read(plan);
        Rectangle2D link = picture.shape("link").getBounds2D();
        assertThat(link.getMinX()).isCloseTo(picture.pixel(30, 19, 5).getX(), within(1.0));
        assertThat(link.getMaxX()).isCloseTo(picture.pixel(30, 25, 5).getX(), within(1.0));
        assertThat(picture.shape("island-1").contains(picture.pixel(30, 0.6, 5)))
                .isTrue();

        CommandRunner.run("preview", marsh, "-o", plan, "--agent", "ogre").succeeded();
        assertThat(Picture.read(plan).shape("island-1").contains(picture.pixel(30, 0.6, 5)))
                .isFalse();
    }

    @Test
    void previewsRouteObeysCostsAndLinks() {
        Path plan = folder.resolve("plan.svg");
        String round = CommandRunner.run("preview", marsh, "-o", plan, "--path", "2,0,2", "18,0,2")
                .succeeded()
                .out();
        assertThat(Double.parseDouble(round.replaceAll("(?s).*: (\\S+) m.*", "$1")))
                .isCloseTo(2 * Math.hypot(6, 5) + 4, within(0.15));
        assertThat(CommandRunner.run("preview", marsh, "-o", plan, "--path", "15,0,5", "29,0,5")
                        .out())
                .contains(": 14 m");
    }

    @Test
    void aTiledMapGivesScriptsItsGroundAndItsRoutesAlsoOnceCooked() throws Exception {
        Path source = Files.writeString(folder.resolve("bog.tmx"), """
                <map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
                <objectgroup name="collision"><object width="16" height="16"/></objectgroup>
                <objectgroup name="places">
                <object x="48" width="32" height="128"><properties>
                  <property name="citadel_surface" value="Water"/></properties></object>
                <object name="beat" x="10" y="100"><polyline points="0,0 20,0 20,-30"/></object>
                <object name="west" x="20" y="60"><point/></object>
                <object name="east" x="100" y="60"><point/></object>
                </objectgroup></map>
                """);
        Path rules = Files.writeString(folder.resolve("bog.toml"), "surfaces.Water.walkable = false\n");
        assertThat(inspect(source, "default").get("warnings").findValuesAsText("code"))
                .containsExactly("markers_unreachable");
        Files.writeString(rules, "links = [{from = [30, 0, 60], to = [90, 0, 60]}]", APPEND);
        assertThat(inspect(source, "default").get("warnings")).isEmpty();
        CommandRunner.run("cook", source, "-o", maps.resolve("bog.map")).succeeded();

        assertThat(Scripts.run(folder, """
                        print(citadel.ground_height("bog", {60, 5, 60}, 9).surface)
                        print(citadel.ground_height("bog", {90, 5, 60}, 9).surface)
                        local info = citadel.map_info("bog")
                        print(citadel.json.encode(info.markers[1].points), info.markers[2].points)
                        print(info.surfaces[1].walkable)
                        """, load(), "bog", 0))
                .containsExactly("Water", "nil", "[[10,0,100],[30,0,100],[30,0,70]]  nil", "false");
    }

    private void runExamples() throws Exception {
        MapCatalog catalog = load();
        assertThat(LuaExamples.in(page)).isNotEmpty();
        for (String example : LuaExamples.in(page)) {
            assertThat(Scripts.run(folder, example, catalog, "marsh", 0))
                    .isEqualTo(LuaExamples.expectedOutput(example));
        }
    }

    private MapCatalog load() {
        log.includeDebug();
        log.clear();
        return CatalogLoader.load(maps, folder.resolve("cache"));
    }

    private List<String> sources() {
        String prefix = "DEBUG navigation mesh ready map=";
        return log.lines().stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    private String block(String language) {
        int start = page.indexOf("```" + language) + language.length() + 3;
        return page.substring(start, page.indexOf("```", start));
    }

    private static JsonNode inspect(Path file, String agent) throws IOException {
        return new ObjectMapper()
                .readTree(CommandRunner.run("inspect", file, "--json", "--agent", agent)
                        .succeeded()
                        .out());
    }
}
