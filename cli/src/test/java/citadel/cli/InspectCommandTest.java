package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.fixtures.FlatLevel;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Baker;
import citadel.testing.TestLevels;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
    /** Two rooms with no door, of 2 by 3 and 4 by 3 tiles. */
    static final GameMap ROOMS = FlatLevel.of(List.of("#########", "#..#....#", "#..#....#", "#..#....#", "#########"));

    static final Path TOWER = Corpus.projectRoot().resolve("maps/tower.obj");

    @TempDir
    Path folder;

    @Test
    void areasAreThoseOfTheRoomsLessTheAgentsRadius() throws Exception {
        JsonNode json = inspect(write(ROOMS));

        // A tile is 0.32 m, and the radius 0.08 m.
        assertThat(json.at("/navmesh/island_count").asInt()).isEqualTo(2);
        assertThat(json.at("/navmesh/islands/0/area_m2").asDouble()).isCloseTo(1.12 * 0.8, within(0.01));
        assertThat(json.at("/navmesh/islands/1/area_m2").asDouble()).isCloseTo(0.48 * 0.8, within(0.01));
        assertThat(json.at("/navmesh/walkable_area_m2").asDouble()).isCloseTo(1.6 * 0.8, within(0.02));
        assertThat(json.get("triangle_count").asInt()).isEqualTo(27 * 12);
        assertThat(json.get("vertex_count").asInt()).isEqualTo(27 * 8);
        assertThat(json.get("bounds_max")).hasToString("[288.0,32.0,160.0]");
        assertThat(json.get("tile_size")).hasToString("[32.0,32.0]");
        assertThat(json.get("warnings")).isEmpty();
    }

    @Test
    void theSizeOfAFlatMapTakesInItsGround() throws Exception {
        Path file = write(FlatLevel.of(List.of("....", ".#..", "....")));

        assertThat(inspect(file).get("extent_max")).hasToString("[128.0,32.0,96.0]");
        assertThat(Commands.run("inspect", file).out())
                .contains("(0, 0, 0) to (128, 32, 96), which is 1.28 by 0.32 by 0.96 m");
    }

    @Test
    void markersAreGroupedByIslandHoweverManyThereAre() throws Exception {
        List<Marker> markers = IntStream.range(0, 2000)
                .mapToObj(i -> Marker.point("m" + i, "", new Vec3(i == 0 ? 64 : 200, 0, 80)))
                .toList();
        JsonNode json = inspect(write(ROOMS.withMarkers(markers)));

        assertThat(json.get("markers")).hasSize(2000);
        assertThat(codes(json)).containsExactly("markers_unreachable");
        assertThat(json.at("/warnings/0/message").asText())
                .contains("2 groups", "island 1 has m1, m2,", "and 1991 more; island 2 has m0;");
    }

    @Test
    void aMarkerInAWallIsOffTheNavmeshUnlessItsVolumeReachesTheGround() throws Exception {
        Vec3 inWall = new Vec3(120, 0, 80);
        Marker.Rotation quarterTurn = new Marker.Rotation(0, (float) Math.sqrt(0.5), 0, (float) Math.sqrt(0.5));
        Path file = write(ROOMS.withMarkers(List.of(
                Marker.point("lost\nwarning: forged", "", inWall),
                new Marker("across", "", inWall, quarterTurn, new Vec3(4, 0, 60), Map.of("hp", 3.0)),
                new Marker("along", "", inWall, Marker.Rotation.NONE, new Vec3(4, 0, 60), Map.of()))));
        JsonNode json = inspect(file);

        assertThat(json.get("markers").findValuesAsText("island")).containsExactly("null", "1", "null");
        assertThat(json.at("/markers/1/properties/hp").asDouble()).isEqualTo(3);
        assertThat(codes(json)).containsExactly("marker_off_navmesh");
        assertThat(json.at("/warnings/0/message").asText()).contains("2 markers", "along at (120, 0, 80)");
        assertThat(Commands.run("inspect", file).out().lines())
                .containsOnlyOnce("markers    lost\\nwarning: forged at (120, 0, 80), off the navmesh");
    }

    @Test
    void aScaleThatIsWrongByAHundredIsNoticedEitherWay() throws Exception {
        assertThat(codes(inspect(TOWER))).isEmpty();
        assertThat(codes(inspect(TOWER, "--units-per-meter", "100"))).containsExactly("suspicious_scale", "no_navmesh");
        GameMap hut =
                new Blockout().floor(0, 0, 60, 60, 0).box(9, 9, 20, 20, 0, 300).map("hut");
        assertThat(inspect(write(hut)).at("/warnings/0/message").asText()).contains("wall is 300 m high");
    }

    @Test
    void withNoNavmeshTheRestIsStillReported() throws Exception {
        Path file = Files.writeString(
                folder.resolve("ledge.obj"), "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nusemtl Moss\nf 1 2 3 4\n");
        Files.writeString(folder.resolve("ledge.toml"), "agents.default.radius = 3");
        JsonNode json = inspect(file);

        assertThat(json.get("name").asText()).isEqualTo("ledge");
        assertThat(json.get("navmesh").isNull()).isTrue();
        assertThat(json.at("/agent/radius").asDouble()).isEqualTo(3);
        assertThat(json.get("surfaces"))
                .hasToString("[{\"name\":\"Moss\",\"triangle_count\":2,\"cost\":1.0,\"walkable\":true}]");
        assertThat(json.at("/notes/0").asText()).startsWith("assumed Y up and metres");
        assertThat(json.at("/warnings/0/message").asText()).contains("no navmesh", "nothing is walkable");
    }

    @Test
    void theStoredNavmeshIsUsedOnlyIfItFits() throws Exception {
        BakedNavigation oneRoom = Baker.bake(FlatLevel.of(List.of("###", "#.#", "###")), (done, total) -> {});
        GameMap twin = FlatLevel.of(List.of("#.......", "########"));
        JsonNode stale = inspect(write(ROOMS.withNavmeshes(List.of(oneRoom))));
        assertThat(stale.at("/navmesh/island_count").asInt()).isEqualTo(2);
        assertThat(stale.at("/notes/0").asText()).contains("baked again");

        // The same walls on less ground give a navmesh that no new bake of this map would.
        GameMap narrow = twin.withGround(new Blockout().floor(0, 0, 96, 64, 0).mesh());
        BakedNavigation planted = new BakedNavigation(
                Baker.fingerprint(twin), Baker.bake(narrow, (done, total) -> {}).data());
        assertThat(inspect(write(twin.withNavmeshes(List.of(planted)))).get("navmesh"))
                .isEqualTo(inspect(write(narrow)).get("navmesh"))
                .isNotEqualTo(inspect(write(twin)).get("navmesh"));
    }

    @Test
    void aFileThatCannotBeReadIsNamed() throws Exception {
        Path bad = Files.writeString(folder.resolve("bad.obj"), "f 1 2 3\n");
        assertThat(Commands.run("inspect", bad, "--json").failedWith(1)).contains("bad.obj", "line 1");
        assertThat(Commands.run("inspect", folder.resolve("gone.tmx")).failedWith(1))
                .contains("gone.tmx: no such file");
    }

    private Path write(GameMap map) throws Exception {
        return TestLevels.write(folder.resolve("level.map"), map);
    }

    private static List<String> codes(JsonNode json) {
        return json.get("warnings").findValuesAsText("code");
    }

    private static JsonNode inspect(Path file, String... flags) throws Exception {
        Object[] arguments = Stream.concat(Stream.of("inspect", file, "--json"), Stream.of(flags))
                .toArray();
        return new ObjectMapper()
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(Commands.run(arguments).succeeded().out());
    }
}
