package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Pages;
import citadel.map.Vec3;
import citadel.server.catalog.CatalogLoader;
import citadel.spatial.Level;
import citadel.spatial.nav.PathResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Floptle, Porymap and JiggleMap projects, from the command line to a route. */
class EditorProjectsTest {
    private static final String POND = """
            (nodes: [
                (matter: Primitive(shape: Cube), collidable: true, transform: (translation: (0, -0.7, 0), scale: (15, 1, 15))),
                (matter: MapMesh(id: 1), collidable: true, nav_exclude: %s),
            ])
            """;

    @TempDir
    Path project;

    @TempDir
    Path maps;

    @TempDir
    Path cache;

    @ParameterizedTest
    @CsvSource({"false, 1, scenes, false", "false, 20, scenes, true", "false, 20, maps, true", "true, , maps, true"})
    void aFloptleSurfaceSteersAPath(
            boolean navExclude, @Nullable Integer cost, String settingsFolder, boolean goesRound) throws Exception {
        Pages.write(project.resolve("scenes/pond.ron"), POND.formatted(navExclude));
        Path geometry = Pages.write(project.resolve("maps/pond.map.ron"), """
                {1: (verts: [(-3, 0.1, -4), (-3, 0.1, 4), (3, 0.1, 4), (3, 0.1, -4)], faces: [(verts: [0, 1, 2, 3])], slots: ["Mud"])}
                """);
        if (cost != null) {
            Pages.write(project.resolve(settingsFolder + "/pond.toml"), "surfaces.Mud.cost = " + cost);
        }
        Level level = cook(geometry, "pond");
        assertThat(route(level, new Vec3(-8, 0, 0), new Vec3(8, 0, 0)).stream()
                        .anyMatch(corner -> Math.abs(corner.z()) > 3.5))
                .isEqualTo(goesRound);
        assertThat(Objects.requireNonNull(level.collision().raycast(new Vec3(0, 5, 0), new Vec3(0, -9, 0)))
                        .point()
                        .y())
                .isCloseTo(0.1, within(1e-4));
    }

    @Test
    void aPorymapLedgeIsJumpedUnlessItsTilesetIsWaived() throws Exception {
        Path map = Pages.write(
                project.resolve("data/maps/Ford/map.json"),
                Pages.examples("porymap", "json").get(0));
        Pages.write(
                project.resolve("data/maps/Ford/Ford.toml"),
                Pages.examples("porymap", "toml").get(0));
        Pages.write(project.resolve("data/layouts/layouts.json"), """
                {"layouts": [{"id": "LAYOUT_FORD", "width": 3, "height": 1, "blockdata_filepath": "map.bin",
                              "primary_tileset": "gTileset_Renamed", "secondary_tileset": "gTileset_Lost"}]}
                """);
        Files.write(project.resolve("map.bin"), new byte[] {0, 0x30, 1, 0x04, 0, 0x32});
        Path attributes = Pages.write(project.resolve("data/tilesets/primary/general/metatile_attributes.bin"), "");
        Files.write(attributes, new byte[] {0, 0, 0x38, 0});
        Vec3 west = new Vec3(8, 3, 8);
        Vec3 east = new Vec3(40, 3, 8);
        assertThat(route(cook(map, "Ford"), west, east)).endsWith(east);

        Pages.write(
                maps.resolve("Crossing.toml"),
                "source = '" + map + "'\n" + Pages.examples("porymap", "toml").get(0));
        assertThat(route(load("Crossing"), west, east)).endsWith(east);

        Commands.run("cook", map, "--primary-tileset", "none", "--family", "frlg", "-o", maps.resolve("Ford.map"))
                .succeeded();
        assertThat(Objects.requireNonNull(load("Ford").navigator()).findPath(west, east, false))
                .isNotInstanceOf(PathResult.Route.class);
    }

    @Test
    void levelsThatStandAloneLoadFromTheMapsFolder() throws Exception {
        Pages.write(
                maps.resolve("ferry.json"), Pages.examples("jigglemap", "json").get(0));
        Pages.write(
                maps.resolve("shore.json"), Pages.examples("jigglemap", "json").get(1));
        Pages.write(
                maps.resolve("rink.map.ron"), Pages.examples("floptle", "ron").get(0));
        MapCatalog catalog = CatalogLoader.load(maps, cache);
        assertThat(catalog.names()).containsExactly("ferry", "rink");
        assertThat(catalog.skipped()).isEmpty();
    }

    private Level cook(Path source, String name) {
        assertThat(Commands.run("cook", source, "-o", maps.resolve(name + ".map"))
                        .succeeded()
                        .out())
                .contains("map=" + name + " ");
        return load(name);
    }

    private Level load(String name) {
        return Objects.requireNonNull(CatalogLoader.load(maps, cache).find(name))
                .level();
    }

    private static List<Vec3> route(Level level, Vec3 start, Vec3 goal) {
        PathResult path = Objects.requireNonNull(level.navigator()).findPath(start, goal, false);
        assertThat(path).isInstanceOf(PathResult.Route.class);
        return ((PathResult.Route) path).points();
    }
}
