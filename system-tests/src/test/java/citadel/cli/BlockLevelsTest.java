package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.fixtures.VoxFile;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.server.catalog.CatalogLoader;
import citadel.spatial.Level;
import citadel.spatial.collision.Collision;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.nav.PathResult;
import citadel.system.Scripts;
import citadel.testing.LuaExamples;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Block and voxel levels as the server uses them, and the examples of their pages in the manual. */
class BlockLevelsTest {
    private static final Vec3 UP = new Vec3(0, 1, 0);

    @TempDir
    Path folder;

    Path maps;

    @BeforeEach
    void makeFolder() throws IOException {
        maps = Files.createDirectory(folder.resolve("maps"));
    }

    @Test
    void theManualsYardWorksAsASourceAndCooked() throws Exception {
        Path yard = Files.writeString(maps.resolve("yard.blockmap"), example("blockmap", "blockmap"));
        Path toml = Files.writeString(maps.resolve("yard.toml"), example("blockmap", "toml"));
        String script = example("blockmap", "lua");
        assertThat(Scripts.run(folder, script, load(), "yard", 0)).isEqualTo(LuaExamples.expectedOutput(script));

        CommandRunner.run("cook", yard, "-o", maps.resolve("yard.map")).succeeded();
        Files.writeString(yard, Files.readString(yard).replace("map loot", "fill # 1,0,5\nmap loot"));
        assertThat(CommandRunner.run("inspect", yard).failedWith(1))
                .contains(example("blockmap", "text").strip());
        Files.delete(yard);
        Files.delete(toml);
        assertThat(Scripts.run(folder, script, load(), "yard", 0)).isEqualTo(LuaExamples.expectedOutput(script));
    }

    /** Four flights, each one cell wide and two storeys high, are the only ways up a tower. The last rows bake as a huge level does. */
    @ParameterizedTest
    @CsvSource({"ramp, 1, 0", "stairs, 1, 0", "stairs, 2, 0", "ramp, 1, 0.15", "stairs, 1, 0.15"})
    void pathsAndPlayersGoUpAndDownInEveryTurn(String shape, double cell, double bakeCell) throws Exception {
        Files.writeString(maps.resolve("a.toml"), bakeCell == 0 ? "" : "agents.default.cell_size = " + bakeCell);
        Level level = level("""
                cell %s
                # = block A
                ^ = SHAPE north A
                > = SHAPE east A
                v = SHAPE south A
                < = SHAPE west A
                fill # -4,-1,-4 to 4,-1,4
                storey 0 at -3,-3
                |...v...
                |...#...
                |..###..
                |>#####<
                |..###..
                |...#...
                |...^...
                storey 1 at -3,-3
                |.......
                |...v...
                |..###..
                |.>###<.
                |..###..
                |...^...
                """.formatted(cell).replace("SHAPE", shape));
        Vec3 top = new Vec3(0.5, 2, 0.5).times(cell);
        for (Vec3 way : List.of(new Vec3(1, 0, 0), new Vec3(-1, 0, 0), new Vec3(0, 0, 1), new Vec3(0, 0, -1))) {
            Vec3 foot = new Vec3(0.5, 0, 0.5).plus(way.times(4)).times(cell);
            assertThat(lengthFromAbove(level, foot, top)).isCloseTo(4 * cell, within(0.1));
            assertThat(lengthFromAbove(level, top, foot)).isCloseTo(4 * cell, within(0.1));

            MoveValidator check = level.rules().newMoveValidator(MoveLimits.defaultFor(level.collision()), foot, 0);
            for (int step = 1; step <= 60; step++) {
                Vec3 over = foot.minus(way.times(cell * 0.131 * Math.min(step, 60 - step)))
                        .plus(UP.times(9));
                Vec3 feet = level.collision().groundBelow(over, 20).point();
                assertThat(check.check(feet, step * 0.05)).as("at %s", feet).isEqualTo(MoveVerdict.ACCEPTED);
                assertThat(step != 30 || feet.y() == top.y()).isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"''", "surfaces.A.cost = 2", "surfaces.A.walkable = true", "agents.default.height = 0.5"})
    void markedTopsAndTheInsidesOfSolidsAreSolidButNotWalkable(String settings) throws Exception {
        if (!settings.isEmpty()) {
            Files.writeString(maps.resolve("a.toml"), settings);
        }
        Level level = level("""
                variant hot not-walkable
                # = block A
                ! = block A variant=hot
                fill # 0,-9,0 to 3,-1,3
                fill ! 4,-9,0 to 7,-1,3
                """);
        assertThat(level.collision().groundBelow(new Vec3(6, 1, 2), 2).distance())
                .isCloseTo(1, within(1e-9));
        assertThat(level.navigator().nearestPoint(new Vec3(6, 0, 2)).x()).isCloseTo(3.7, within(0.15));
        assertThat(level.navigator().nearestPoint(new Vec3(2, -9, 2)).y()).isCloseTo(0, within(0.1));
    }

    /** With cells of 0.7 m far from the origin, hardly a corner is exact as a float. */
    @Test
    void noRayFromInsideGetsOutAtACornerOrASeam() throws Exception {
        Random random = new Random(5);
        StringBuilder text =
                new StringBuilder("cell 0.7\na = block A\nb = block B\nc = ramp east A\nd = stairs north A\n");
        text.append("e = ramp south A\nfill a 900,0,900 to 911,2,911\n");
        for (int map = 0; map < 60; map++) {
            int x = 900 + random.nextInt(9);
            int z = 900 + random.nextInt(9);
            text.append("map m%d%nfill %c %d,3,%d to %d,3,%d%n"
                    .formatted(map, "abcde".charAt(map % 5), x, z, x + random.nextInt(2), z + random.nextInt(4)));
        }
        GameMap map = Cooker.cook(Files.writeString(maps.resolve("a.blockmap"), text), CookOptions.NONE)
                .map();
        Collision collision = Level.withoutNavigation(map).collision();
        TriangleMesh mesh = map.collision();
        for (int ray = 0; ray < 30_000; ray++) {
            int triangle = random.nextInt(mesh.triangleCount());
            Vec3 corner = mesh.corner(triangle, ray % 3);
            Vec3 aim = corner.plus(
                    mesh.corner(triangle, (ray + 1) % 3).minus(corner).times(ray % 2 * random.nextDouble()));
            Vec3 from = new Vec3(random.nextDouble(901, 911), 1, random.nextDouble(901, 911)).times(0.7);
            assertThat(collision.raycast(from, aim.minus(from).times(100)))
                    .as("from %s at %s", from, aim)
                    .isNotNull();
        }
    }

    @Test
    void aVoxFileIsWalkableAtTheDefaultScaleAndAtTheManuals() throws Exception {
        // A plate one voxel thick with a step in it, and a blue pond in the middle.
        Path fort = Files.write(
                maps.resolve("fort.vox"),
                new VoxFile()
                        .model(30, 20, 2, (x, y, z) -> z == 1 && x < 22 ? 0 : x / 10 == 1 && y < 12 ? 236 : 1)
                        .bytes());
        Vec3 west = new Vec3(5, 5, 1);
        Vec3 east = new Vec3(26, 5, 2);
        assertThat(Cooker.cook(fort, CookOptions.NONE).lines())
                .containsExactly(example("vox", "text").strip());
        assertThat(route(load().find("fort").level(), west, east)).allMatch(point -> point.y() < 6);

        Files.writeString(maps.resolve("fort.toml"), example("vox", "toml"));
        assertThat(route(load().find("fort").level(), west, east)).anyMatch(point -> point.y() > 12);
    }

    @Test
    void theSampleIsOneIslandWithEveryKindOfMarker() throws Exception {
        Path sample = Corpus.projectRoot().resolve("maps/watermill.blockmap");
        JsonNode report = new ObjectMapper()
                .readTree(CommandRunner.run("inspect", sample, "--json")
                        .succeeded()
                        .out());
        assertThat(report.get("warnings")).isEmpty();
        assertThat(report.at("/navmesh/island_count").asInt()).isOne();
        assertThat(Cooker.cook(sample, CookOptions.NONE).map().markers())
                .extracting(Marker::type)
                .contains("spawn", "nav_node", "switch", "pickup");
    }

    @Test
    void inspectSumsTheUndersidesInOneRow() throws Exception {
        Path level = Files.writeString(
                maps.resolve("a.blockmap"),
                "a = block A\nb = block B\nfill a 0,0,0 to 3,0,3\nfill b 9,0,0 to 12,0,3\n");
        assertThat(CommandRunner.run("inspect", level).succeeded().out())
                .containsOnlyOnce(":underside")
                .contains("*:underside: 4 triangles, not walkable");
    }

    private static List<Vec3> route(Level level, Vec3 from, Vec3 to) {
        PathResult result = level.navigator().findPath(from, to, false);
        assertThat(result).as("from %s to %s", from, to).isInstanceOf(PathResult.Route.class);
        return ((PathResult.Route) result).points();
    }

    private static double lengthFromAbove(Level level, Vec3 from, Vec3 to) {
        double length = 0;
        Vec3 last = from;
        for (Vec3 point : route(level, from, to)) {
            length += Math.hypot(point.x() - last.x(), point.z() - last.z());
            last = point;
        }
        return length;
    }

    private Level level(String text) throws IOException {
        Files.writeString(maps.resolve("a.blockmap"), text);
        return load().find("a").level();
    }

    private MapCatalog load() {
        return CatalogLoader.load(maps, folder.resolve("cache"));
    }

    private static String example(String page, String language) throws IOException {
        String text = Files.readString(Corpus.page(page + ".md"));
        return text.split("```" + language + "\n", -1)[1].split("```", -1)[0];
    }
}
