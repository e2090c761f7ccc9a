package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Corpus;
import citadel.fixtures.Pages;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.server.catalog.CatalogLoader;
import citadel.spatial.Level;
import citadel.spatial.collision.Hit;
import citadel.spatial.nav.PathResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The exporters' scene, as a Godot project: a floor, a mirrored wall, stairs and terrain with a hole. */
class GodotSceneTest {
    private static final Path SCENE = Corpus.projectRoot().resolve("cookers/exporters/scene/level.tscn");
    private static final Vec3 DOWN = new Vec3(0, -20, 0);

    @TempDir
    Path maps;

    @TempDir
    Path scratch;

    @Test
    void aPathCrossesItAndARayFallsThroughTheHole() {
        Commands.run("cook", SCENE, "-o", maps.resolve("level.map")).succeeded();
        Level level = Objects.requireNonNull(CatalogLoader.load(maps, scratch).find("level"))
                .level();
        assertThat(level.map().markers()).extracting(Marker::name).containsExactly("spawn", "goal");

        PathResult path = Objects.requireNonNull(level.navigator())
                .findPath(
                        level.map().markers().get(0).position(),
                        level.map().markers().get(1).position(),
                        false);
        assertThat(path).isInstanceOf(PathResult.Route.class);
        List<Vec3> corners = ((PathResult.Route) path).points();
        assertThat(corners)
                .anyMatch(pastTheWall -> pastTheWall.x() > 6 && pastTheWall.x() < 7 && pastTheWall.z() < 4.5)
                .anyMatch(pastTheHole -> pastTheHole.x() > 14 && pastTheHole.x() < 18 && pastTheHole.z() < 6);
        assertThat(corners.get(corners.size() - 1).distanceTo(new Vec3(19, 1.37, 8)))
                .isLessThan(0.1);

        assertThat(level.collision().raycast(new Vec3(16, 10, 8), DOWN)).isNull();
        assertThat(level.collision().raycast(new Vec3(15.1, 10, 6.1), DOWN)).isNull();
        assertTop(level, 16, 5, 1.19, "Grass");
        assertTop(level, 3, 4, 2.5, "Brick");
        assertTop(level, 8, 4, 0, "Stone");
        assertTop(level, 11, 7, 0.6, "Wood");
    }

    @Test
    void cookingAgainGivesTheSameBytes() {
        Commands.run("cook", SCENE, "-o", maps.resolve("a.map")).succeeded();
        Commands.run("cook", SCENE, "-o", maps.resolve("b.map")).succeeded();
        assertThat(maps.resolve("a.map")).hasSameBinaryContentAs(maps.resolve("b.map"));
    }

    @Test
    void inspectAndPreviewReadItToo() {
        // Seven boxes of 12 triangles, and two for each of the 64 - 8 cells.
        assertThat(Commands.run("inspect", SCENE, "--json").succeeded().out())
                .containsPattern("\"triangle_count\" ?: ?196\\b");
        Commands.run("preview", SCENE, "-o", scratch.resolve("plan.svg")).succeeded();
        assertThat(scratch.resolve("plan.svg")).content().contains("spawn");
    }

    @Test
    void aSceneThatStandsAloneLoadsFromTheMapsFolder() throws Exception {
        Files.copy(SCENE.resolveSibling("wall.tscn"), maps.resolve("Wall.TSCN"));
        assertThat(CatalogLoader.load(maps, scratch).names()).containsExactly("Wall");
    }

    @Test
    void theManualsSettingsFileLoadsASceneInItsProjectAndCooksIt(@TempDir Path game) throws Exception {
        Path folder = game.resolve("maps");
        Path settings = Pages.write(
                folder.resolve("Town.toml"), Pages.examples("maps", "toml").get(0));
        Pages.write(game.resolve("project/project.godot"), "config_version=5");
        Files.copy(SCENE.resolveSibling("wall.tscn"), game.resolve("project/wall.tscn"));
        Pages.write(game.resolve("project/levels/town.tscn"), """
                [gd_scene format=3]
                [ext_resource type="PackedScene" path="res://wall.tscn" id="1"]
                [node name="Town" instance=ExtResource("1")]
                """);
        assertThat(CatalogLoader.load(folder, scratch).names()).containsExactly("Town");

        assertThat(Commands.run("cook", settings, "--no-bake", "-o", folder.resolve("Town.map"))
                        .succeeded()
                        .out())
                .contains("map=Town ");
        Files.delete(game.resolve("project/wall.tscn"));
        assertThat(Commands.run("inspect", settings).failedWith(1)).contains("Town.toml", "town.tscn", "wall.tscn");
        assertThat(CatalogLoader.load(folder, scratch).names()).containsExactly("Town");
    }

    private static void assertTop(Level level, double x, double z, double height, String surface) {
        Hit hit = Objects.requireNonNull(level.collision().raycast(new Vec3(x, 10, z), DOWN));
        assertThat(hit.point().y()).isCloseTo(height, within(1e-4));
        assertThat(hit.surface()).isEqualTo(surface);
    }
}
