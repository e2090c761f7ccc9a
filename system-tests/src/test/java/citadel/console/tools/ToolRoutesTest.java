package citadel.console.tools;

import static citadel.system.ApiClient.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Blockout;
import citadel.spatial.explain.Cause;
import citadel.system.ApiClient;
import citadel.system.TestServer;
import citadel.testing.Page;
import citadel.testing.RawHttp;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The routes, over real HTTP. */
class ToolRoutesTest {
    private static final String ACROSS = "{\"start\": [1, 0, 3], \"goal\": [11, 0, 3]}";

    @RegisterExtension
    final TestServer server = new TestServer();

    @TempDir
    Path folder;

    private Path maps;

    @BeforeEach
    void start() throws IOException {
        maps = Files.createDirectory(folder.resolve("maps"));
        Files.writeString(maps.resolve("hall.obj"), ToolLevels.NARROW_DOOR);
        Files.writeString(maps.resolve("hall.toml"), "[agents.\"big \\\"one\\\"\"]\nradius = 0.6\ncell_size = 0.07\n");
        server.mapsFolder(maps, folder.resolve("cache")).start();
    }

    private HttpResponse<byte[]> fetch(String path) throws IOException, InterruptedException {
        return new ApiClient(server).send("GET", "/v1/" + path, "");
    }

    private JsonNode get(String path) throws IOException, InterruptedException {
        return new ApiClient(server).get("/v1/" + path);
    }

    private JsonNode post(String path, String body, int status) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = new ApiClient(server).send("POST", "/v1/" + path, body);
        assertThat(response.statusCode()).as(new String(response.body(), UTF_8)).isEqualTo(status);
        return JSON.readTree(response.body());
    }

    private JsonNode outcome(JsonNode preview) {
        return await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(1))
                .until(
                        () -> get("previews/" + id(preview)),
                        status -> !status.get("state").asText().matches("waiting|baking"));
    }

    private static String id(JsonNode preview) {
        return preview.get("id").asText();
    }

    private static String form(String... namesAndContents) {
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < namesAndContents.length; i += 2) {
            body.append("--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"")
                    .append(namesAndContents[i])
                    .append("\"\r\nContent-Type: application/octet-stream\r\n\r\n")
                    .append(namesAndContents[i + 1])
                    .append("\r\n");
        }
        return body + "--edge--\r\n";
    }

    private JsonNode drop(String... namesAndContents) throws IOException, InterruptedException {
        return outcome(post("previews/files", form(namesAndContents), 202));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.sorted().toList();
        }
    }

    @Test
    void theManualsExampleIsWhatTheServerAnswers() throws Exception {
        List<String> examples = Page.read("console-tools.md").examples("json");
        JsonNode answer = post("maps/hall/explain", examples.get(0), 200);
        assertHolds(answer, JSON.readTree(examples.get(1)));
        JsonNode trial = outcome(post("previews", examples.get(2), 202));
        assertThat(trial.get("toml").asText())
                .isEqualTo(Page.read("console-tools.md").examples("toml").get(0));
    }

    private static void assertHolds(JsonNode actual, JsonNode shown) {
        if (shown.isNumber()) {
            assertThat(actual.asDouble()).isCloseTo(shown.asDouble(), within(0.05));
        } else if (shown.isValueNode()) {
            assertThat(actual).isEqualTo(shown);
        } else {
            assertThat(actual).hasSameSizeAs(shown);
            shown.properties().forEach(field -> assertHolds(actual.path(field.getKey()), field.getValue()));
            for (int i = 0; shown.isArray() && i < shown.size(); i++) {
                assertHolds(actual.get(i), shown.get(i));
            }
        }
    }

    @Test
    void theSuggestedAgentGetsThrough() throws Exception {
        Map<String, Blockout> faults = Map.of(
                "narrow_opening", ToolLevels.hall().box(6, 0, 6.2, 2, 0, 3).box(6, 2.57, 6.2, 6, 0, 3),
                "step", ToolLevels.hall().box(3, 0, 9, 6, 0, 0.73).box(5, 0, 7, 6, 0, 2),
                "low_ceiling", ToolLevels.hall().box(5, 0, 7, 6, 1.42, 4),
                "slope",
                        new Blockout()
                                .floor(0, 0, 3, 6, 0)
                                .ramp(3, 0, 5, 6, 0, 2.6)
                                .ramp(5, 0, 7, 6, 2.6, 0)
                                .floor(7, 0, 12, 6, 0));
        for (Map.Entry<String, Blockout> fault : faults.entrySet()) {
            String map =
                    id(drop("fault.obj", ToolLevels.obj(fault.getValue()), "fault.toml", "up='y'\nunits_per_meter=1"));
            JsonNode cause = post("maps/" + map + "/explain", ACROSS, 200).at("/causes/0");
            assertThat(cause.get("kind").asText()).isEqualTo(fault.getKey());
            ObjectNode size = ((ObjectNode) cause.get("try_agent")).put("map", map);
            String trial = id(outcome(post("previews", size.toString(), 202)));
            assertThat(post("maps/" + trial + "/explain", ACROSS, 200)
                            .get("summary")
                            .asText())
                    .as(cause.toString())
                    .isEqualTo("There is a path.");
        }
    }

    private JsonNode explain(Blockout level, String goal) throws IOException, InterruptedException {
        String map = id(drop("fault.obj", ToolLevels.obj(level), "fault.toml", "up='y'\nunits_per_meter=1"));
        return post("maps/" + map + "/explain", "{\"start\": [1, 0, 3], \"goal\": " + goal + "}", 200);
    }

    @Test
    void theSuggestedAgentPassesAWallsEndAndEntersACloset() throws Exception {
        Blockout wall = ToolLevels.hall().box(6, 0.5, 6.2, 6, 0, 3);
        Blockout closet = ToolLevels.hall()
                .box(6, 0, 6.2, 2.75, 0, 3)
                .box(6, 3.25, 6.2, 6, 0, 3)
                .box(6.2, 0, 12, 2.25, 0, 3)
                .box(6.2, 3.75, 12, 6, 0, 3)
                .box(7.7, 2.25, 12, 3.75, 0, 3);
        String trip = "{\"start\": [1, 0, 3], \"goal\": [6.95, 0, 3]}";
        for (Blockout level : List.of(wall, closet)) {
            String map = id(drop("fault.obj", ToolLevels.obj(level), "fault.toml", "up='y'\nunits_per_meter=1"));
            JsonNode cause = post("maps/" + map + "/explain", trip, 200).at("/causes/0");
            assertThat(cause.get("kind").asText()).isEqualTo("narrow_opening");
            ObjectNode size = ((ObjectNode) cause.get("try_agent")).put("map", map);
            String trial = id(outcome(post("previews", size.toString(), 202)));
            assertThat(post("maps/" + trial + "/reachable", trip, 200)
                            .get("reachable")
                            .asBoolean())
                    .isTrue();
        }
    }

    @Test
    void wordsTheBorderlineCases() throws Exception {
        JsonNode overhead = explain(ToolLevels.hall().floor(0, 0, 12, 6, 20), "[11, 20, 3]");
        assertThat(overhead.get("summary").asText()).endsWith("the goal's island is 20 m directly overhead.");
        assertThat(overhead.at("/causes/0/text").asText()).contains("nothing leads up there");

        Advice slope = Advice.on(
                new Cause(Cause.Kind.SLOPE, 45, null), ToolLevels.hall().map("hall"));
        assertThat(slope.text()).contains("right at the agent's limit of 45°");
        assertThat(slope.tryAgent()).containsEntry("slope", 46.0);

        JsonNode wallTop = explain(ToolLevels.hall().box(6, 0, 6.3, 6, 0, 9), "[6.15, 9, 3]")
                .at("/causes/0");
        assertThat(wallTop.get("try_agent").has("radius")).isTrue();
        assertThat(wallTop.get("remedy").asText()).contains("only puts walkable ground under the point");
    }

    @Test
    void aPointOffTheMeshGetsTheNearestOne() throws Exception {
        JsonNode answer = post("maps/hall/explain", "{\"start\": [1, 0, 3], \"goal\": [3, 0, 30]}", 200);
        assertThat(answer.get("reason").asText()).isEqualTo("goal_off_mesh");
        assertThat(answer.at("/nearest/2").asDouble()).isCloseTo(5.7, within(0.11));
        assertThat(answer.at("/causes/0/kind").asText()).isEqualTo("no_ground");
    }

    @Test
    void pastingATrialsLinesGivesItsNavmeshAndTheTrialWritesNothing() throws Exception {
        List<Path> before = files();
        JsonNode trial = outcome(
                post("previews", "{\"map\": \"hall\", \"agent\": \"big \\\"one\\\"\", \"radius\": 0.123456789}", 202));
        byte[] tried = fetch("maps/" + id(trial) + "/navmesh.glb").body();
        assertThat(files()).isEqualTo(before);
        String download = "maps/hall/navmesh.glb?agent=big%20%22one%22";
        assertThat(fetch(download).body()).isNotEqualTo(tried);

        server.stop();
        Files.writeString(maps.resolve("hall.toml"), trial.get("toml").asText());
        server.start();
        assertThat(fetch(download).body()).isEqualTo(tried);
    }

    @Test
    void aTrialNamesTheSettingsFileThatItsLevelCameWith() throws Exception {
        for (Map.Entry<String, String> files : Map.of("Cave.OBJ.toml", "Cave.OBJ.toml", "other.toml", "cave.toml")
                .entrySet()) {
            String map = id(drop("cave.obj", ToolLevels.NARROW_DOOR, files.getKey(), ""));
            JsonNode trial = outcome(post("previews", "{\"map\": \"" + map + "\"}", 202));
            assertThat(trial.get("settings_file").asText()).isEqualTo(files.getValue());
        }
    }

    @Test
    void aDeletedPreviewIsGone() throws Exception {
        String id = id(drop("a.obj", ToolLevels.NARROW_DOOR));
        ApiClient api = new ApiClient(server);

        assertThat(api.send("DELETE", "/v1/previews/" + id, "").statusCode()).isEqualTo(204);
        assertThat(api.error(404, "DELETE", "/v1/previews/" + id, "")).contains("no such preview");
        assertThat(fetch("maps/" + id).statusCode()).isEqualTo(404);
    }

    @Test
    void aDroppedLevelUsesItsCompanionsWhereverItExpectsThem() throws Exception {
        List<Path> before = files();
        JsonNode preview = drop(
                "Caf\u00e9%2C 5% b.TMX",
                ToolLevels.tmx("../../sets/walls.tsx"),
                "walls.tsx",
                ToolLevels.TILESET,
                "walls.png",
                "a texture",
                "Cafe%CC%81%2C 5% b.toml",
                "[agents.default]\nradius = 5");
        assertThat(preview.get("state").asText()).as(preview.toString()).isEqualTo("ready");
        JsonNode map = get("maps/" + id(preview));
        assertThat(map.get("name").asText()).isEqualTo("Caf\u00e9, 5% b");
        assertThat(map.at("/agent/radius").asDouble()).isEqualTo(5);
        assertThat(map.get("triangle_count").asInt()).isPositive();
        assertThat(get("maps").get("maps")).hasSize(1);
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void previewsEachEditorsLevelWithItsCompanion() throws Exception {
        List<String> jiggle = Page.read("jigglemap.md").examples("json");
        List<String> floptle = Page.read("floptle.md").examples("ron");
        Page vixen = Page.read("vixen.md");

        JsonNode ferry = previewed("a-blockset.json", jiggle.get(1), "ferry.json", jiggle.get(0));
        assertThat(ferry.get("name").asText()).isEqualTo("ferry");
        assertThat(ferry.at("/layers/water").asInt()).isEqualTo(2);
        JsonNode rink = previewed("rink.map.ron", floptle.get(0), "rink.ron", floptle.get(1));
        assertThat(rink.get("surfaces").findValuesAsText("name")).contains("Rubber", "Ice");
        assertThat(rink.get("markers").findValuesAsText("name")).contains("Bench");
        JsonNode yard = previewed(
                "Yard.vxscene",
                vixen.examples("yaml").get(0),
                "Mud.vxmat.meta",
                vixen.examples("text").get(0));
        assertThat(yard.get("surfaces").findValuesAsText("name")).contains("Mud");
        JsonNode blocks = previewed("yard.blockmap", "# = block Stone\nfill # 0,0,0 to 3,0,3\n");
        assertThat(blocks.get("surfaces").findValuesAsText("name")).contains("Stone");
    }

    @Test
    void ofSeveralGodotScenesTheOneThatInstancesTheOthersIsTheLevel() throws Exception {
        String floor = """
                [gd_scene format=3]
                [sub_resource type="BoxShape3D" id="1"]
                size = Vector3(8, 1, 8)
                [node name="Floor" type="StaticBody3D"]
                [node name="Shape" type="CollisionShape3D" parent="."]
                shape = SubResource("1")
                """;
        String town = """
                [gd_scene format=3]
                [ext_resource type="PackedScene" path="res://parts/floor.tscn" id="1"]
                [node name="Town" type="Node3D"]
                [node name="Floor" parent="." instance=ExtResource("1")]
                [node name="Start" type="Marker3D" parent="."]
                """;
        JsonNode map = previewed(
                "floor.tscn",
                floor,
                "town.tscn",
                town,
                "project.godot",
                "config_version=5",
                "Village.toml",
                "source = '../game/town.tscn'\nunits_per_meter = 2");
        assertThat(map.get("units_per_meter").asInt()).isEqualTo(2);
        assertThat(map.get("triangle_count").asInt()).isEqualTo(12);
        assertThat(map.get("markers").findValuesAsText("name")).containsExactly("Start");
    }

    private JsonNode previewed(String... namesAndContents) throws Exception {
        JsonNode preview = drop(namesAndContents);
        assertThat(preview.get("state").asText()).as(preview.toString()).isEqualTo("ready");
        return get("maps/" + id(preview));
    }

    @Test
    void aDroppedLevelCannotReadTheServersFiles() throws Exception {
        Path tileset = Files.writeString(folder.resolve("walls.tsx"), ToolLevels.TILESET);
        // The bytes of 0 and 8 are all ASCII, so they can be sent as text.
        ByteBuffer corners = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
        corners.asFloatBuffer().put(new float[] {0, 0, 0, 0, 0, 8, 8, 0, 0});
        Path buffer = Files.write(folder.resolve("floor.bin"), corners.array());
        String gltf = """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "LINK", "byteLength": 36}]}""";
        for (String climb : List.of("", "../".repeat(20) + ".")) {
            assertThat(drop("a.tmx", ToolLevels.tmx(climb + tileset))
                            .get("reason")
                            .asText())
                    .contains("is missing", "drop that file together with the level");
            String level = gltf.replace("LINK", climb + buffer);
            assertThat(drop("a.gltf", level).get("reason").asText()).contains("no such file");
            assertThat(drop("a.gltf", level, "floor.bin", new String(corners.array(), UTF_8))
                            .get("state")
                            .asText())
                    .isEqualTo("ready");
        }
        String entity = "<!DOCTYPE map [<!ENTITY set SYSTEM \"" + tileset.toUri() + "\">]>"
                + ToolLevels.tmx("x").replace("<tileset firstgid=\"1\" source=\"x\"/>", "&set;");
        assertThat(drop("a.tmx", entity).get("reason").asText()).containsIgnoringCase("entity");
    }

    @Test
    void aBadFileGetsTheCookersMessage() throws Exception {
        JsonNode broken = drop("broken.obj", "v 0 0 0\nf 1 2 3\n");
        assertThat(broken.get("state").asText()).isEqualTo("failed");
        assertThat(broken.get("reason").asText()).startsWith("broken.obj: line 2");
        assertThat(fetch("maps/" + id(broken)).statusCode()).isEqualTo(409);
        assertThat(drop("level.fbx", "x").get("reason").asText()).contains("not a level format", ".glb");
        assertThat(drop("empty.obj", "").get("reason").asText()).contains("the file is empty");
        assertThat(drop("a.obj", ToolLevels.NARROW_DOOR, "a.toml", "upp = 'y'")
                        .get("reason")
                        .asText())
                .contains("a.toml", "upp");
    }

    @Test
    void refusesWhatItCannotUse() throws Exception {
        assertThat(post("previews/files", form("a.obj", "x", "b.glb", "x"), 400).toString())
                .contains("a.obj and b.glb are both levels");
        post("previews/files", form("a.obj", "x", "a.obj", "y"), 400);
        post("previews/files", form("..", "x"), 400);
        post("previews/files", "v 0 0 0", 400);
        post(
                "previews/files",
                form("a.toml", "", "a.obj", ToolLevels.NARROW_DOOR).substring(0, 400),
                400);
        String[] many = IntStream.rangeClosed(0, 2 * Upload.MAX_FILES + 1)
                .mapToObj(i -> i + ".tsx")
                .toArray(String[]::new);
        post("previews/files", form(many), 413);
        String overLimit = "POST /v1/previews/files HTTP/1.1\r\nContent-Length: " + ((64 << 20) + 1) + "\r\n\r\n";
        assertThat(RawHttp.exchange(server.httpAddress().getPort(), overLimit)).startsWith("HTTP/1.1 413");
        assertThat(post("previews", "{\"map\": \"hall\", \"climb\": 2}", 400).toString())
                .contains("less than height");
        post("previews", "{\"map\": \"hall\", \"agent\": \"elf\"}", 400);
        post("previews", "{\"map\": \"cellar\"}", 404);
        post("maps/hall/explain", "{\"start\": [1, 0, 3]}", 400);
        assertThat(fetch("previews/~gone").statusCode()).isEqualTo(404);
        assertThat(outcome(post("previews", "{\"map\": \"hall\", \"radius\": 50}", 202))
                        .get("reason")
                        .asText())
                .startsWith("no ground fits an agent of that size")
                .doesNotContain("units_per_meter");
    }
}
