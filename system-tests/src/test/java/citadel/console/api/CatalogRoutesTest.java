package citadel.console.api;

import static citadel.console.api.ApiLevels.YARD;
import static citadel.console.api.ApiLevels.YARD_PATH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Patches;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.server.http.Response;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import citadel.system.ApiClient;
import citadel.system.TestServer;
import citadel.testing.TestLevels;
import com.fasterxml.jackson.databind.JsonNode;
import de.javagl.jgltf.model.AccessorFloatData;
import de.javagl.jgltf.model.AccessorIntData;
import de.javagl.jgltf.model.MeshPrimitiveModel;
import de.javagl.jgltf.model.NodeModel;
import de.javagl.jgltf.model.io.GltfModelReader;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CatalogRoutesTest {
    private static MapCatalog maps;

    private final MapVersions versions = new MapVersions();

    @RegisterExtension
    final TestServer server = new TestServer().maps(maps);

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException {
        maps = ApiLevels.load(folder);
    }

    @Test
    void theListHasEveryMapAndEverySkippedFile() throws Exception {
        ApiClient api = new ApiClient(server.start());

        JsonNode list = api.get("/v1/maps");
        assertThat(list.get("maps")).extracting(map -> map.get("name").asText()).containsExactly(YARD, "wall");
        assertThat(list.at("/maps/0")).isEqualTo(api.get(YARD_PATH));
        assertThat(list.at("/maps/0/triangle_count").asInt()).isEqualTo(10);
        assertThat(list.at("/maps/1/warnings").findValuesAsText("code")).contains("no_navmesh");
        assertThat(list.at("/skipped/0/file").asText()).isEqualTo("broken.glb");
        assertThat(list.at("/skipped/1/reason").asText()).startsWith("wall.obj has the same name");
        assertThat(api.get(YARD_PATH + "?agent=wide").at("/agent/radius").asInt())
                .isEqualTo(1);
        String decomposed = URLEncoder.encode(Normalizer.normalize(YARD, Normalizer.Form.NFD), UTF_8);
        assertThat(api.get("/v1/maps/" + decomposed.replace("+", "%20"))).isEqualTo(list.at("/maps/0"));
        assertThat(api.get("/v1/server").at("/websocket/port").asInt())
                .isEqualTo(server.webSocketAddress().getPort());
        assertThat(api.error(404, "GET", "/v1/maps/wall/navmesh.glb", "")).contains("no navmesh");
        assertThat(api.error(400, "GET", YARD_PATH + "/navmesh.glb?agent=x", ""))
                .contains("no agent 'x'");
    }

    @Test
    void theGeometryHasAMeshForEachSurface() throws Exception {
        List<NodeModel> nodes = read(new ApiClient(server.start()).download(YARD_PATH + "/geometry.glb"));

        assertThat(nodes)
                .extracting(NodeModel::getExtras, node -> Math.round(area(node)))
                .extracting(tuple -> tuple.toList())
                .containsExactlyInAnyOrder(
                        List.of(Map.of("surface", "", "ground", false), 80L + 21),
                        List.of(Map.of("surface", "Mud", "ground", false), 40L),
                        List.of(Map.of("surface", "Deck", "ground", false), 70L));
    }

    @Test
    void theNavmeshHasIslandsCostsAndOutlinesForEachAgent() throws Exception {
        ApiClient api = new ApiClient(server.start());
        List<NodeModel> nodes = read(api.download(YARD_PATH + "/navmesh.glb"));

        assertThat(nodes).extracting(node -> primitive(node).getMode()).containsExactly(4, 1);
        AccessorFloatData positions = floats(nodes.get(0), "POSITION");
        TreeSet<String> kinds = new TreeSet<>();
        for (int i = 0; i < positions.getNumElements(); i++) {
            float x = positions.get(i, 0);
            float cost = floats(nodes.get(0), "_COST").get(i, 0);
            assertThat(floats(nodes.get(0), "_ISLAND").get(i, 0)).isEqualTo(x < 15 ? 1 : x < 25 ? 2 : 3);
            if (Math.abs(x - 8) > 0.5) {
                kinds.add((x > 8 && x < 15 ? "mud " : "other ") + cost);
            }
        }
        assertThat(kinds).containsExactly("mud 4.0", "other 1.0");
        for (String agent : List.of("?agent=default", "?agent=wide")) {
            assertThat(area(read(api.download(YARD_PATH + "/navmesh.glb" + agent))
                            .get(0)))
                    .isCloseTo(
                            api.get(YARD_PATH + agent)
                                    .at("/navmesh/walkable_area_m2")
                                    .asDouble(),
                            within(0.1));
        }
    }

    @Test
    void groundThatIsNotSolidIsMarkedAsSuch() throws Exception {
        Surfaces none = new Surfaces(List.of("Mud"), new char[0]);
        Patches mud =
                new Patches(new Blockout().floor(0, 0, 2, 3, 0).mesh(), new Surfaces(none.names(), new char[] {1, 1}));
        GameMap map = GameMap.of("field", TriangleMesh.EMPTY)
                .withFrame(Frame.Y_UP_METERS)
                .withGround(new Blockout().floor(0, 0, 5, 5, 0).mesh())
                .withSurfaces(none)
                .withPatches(mud);

        assertThat(read(GeometryGlb.of(map)))
                .extracting(node -> List.of(node.getExtras(), area(node)))
                .containsExactly(
                        List.of(Map.of("surface", "", "ground", true), 25.0),
                        List.of(Map.of("surface", "Mud", "ground", true), 6.0));
    }

    @Test
    void theNavmeshFollowsARidgeThatHasNoPolygonCorner() throws Exception {
        GameMap ridge =
                new Blockout().ramp(0, 0, 4, 5, 0, 2).ramp(4, 0, 8, 5, 2, 0).map("ridge");
        Level level = Level.of(ridge, Baker.bake(ridge, BakeProgress.NONE));

        List<Vec3[]> triangles = triangles(
                read(NavmeshGlb.of(ridge, level.walkableArea("default"))).get(0));
        assertThat(triangles).isNotEmpty().allSatisfy(corners -> {
            Vec3 centre = corners[0].plus(corners[1]).plus(corners[2]).times(1 / 3.0);
            assertThat(centre.y()).isCloseTo(2 - Math.abs(centre.x() - 4) / 2, within(0.4));
        });
    }

    @Test
    void theThumbnailShowsFloorsAndLeavesGapsClear() throws Exception {
        BufferedImage image = ImageIO.read(
                new ByteArrayInputStream(new ApiClient(server.start()).download(YARD_PATH + "/thumbnail.png")));

        assertThat(image.getWidth()).isEqualTo(512);
        assertThat(image.getRGB(512 * 22 / 33, image.getHeight() / 2) >>> 24).isEqualTo(255);
        assertThat(image.getRGB(512 * 16 / 33, image.getHeight() / 2) >>> 24).isZero();
    }

    @Test
    void revisionsAndTagsChangeOnlyForWhatWasReloaded(@TempDir Path folder) throws Exception {
        Path directory = Files.createDirectory(folder.resolve("maps"));
        Files.writeString(directory.resolve("a.obj"), ApiLevels.floor(0, 5));
        Files.writeString(directory.resolve("b.obj"), ApiLevels.floor(0, 5));
        ApiClient api = new ApiClient(
                server.mapsFolder(directory, folder.resolve("cache")).start());
        JsonNode before = api.get("/v1/maps");
        String path = "/v1/maps/a/geometry.glb";
        String tag = api.send("GET", path, "").headers().firstValue("etag").orElseThrow();
        assertThat(api.send("GET", path, "", "If-None-Match", "\"x\", W/" + tag).statusCode())
                .isEqualTo(304);
        assertThat(api.get("/v1/maps")).isEqualTo(before);

        Files.writeString(directory.resolve("a.obj"), ApiLevels.floor(0, 12));
        await().atMost(Duration.ofSeconds(60))
                .until(() -> !api.get("/v1/maps").get("revision").equals(before.get("revision")));

        assertThat(api.get("/v1/maps/a").get("revision")).isNotEqualTo(before.at("/maps/0/revision"));
        assertThat(api.get("/v1/maps/b")).isEqualTo(before.at("/maps/1"));
        assertThat(area(read(api.send("GET", path, "", "If-None-Match", tag).body())
                        .get(0)))
                .isEqualTo(120);
    }

    @Test
    void aDownloadIsMadeOnceAndFreedWithItsVersion() {
        WeakReference<Response> download = downloadTwice();

        await().until(() -> {
            System.gc();
            return download.get() == null;
        });
    }

    private WeakReference<Response> downloadTwice() {
        LoadedMap map = new LoadedMap("yard", Level.withoutNavigation(TestLevels.yard()));
        Response first = versions.of(map).cached("geometry", Response::noContent);
        assertThat(versions.of(map).cached("geometry", Response::noContent)).isSameAs(first);
        return new WeakReference<>(first);
    }

    private static List<NodeModel> read(byte[] glb) throws IOException {
        return new GltfModelReader()
                .readWithoutReferences(new ByteArrayInputStream(glb))
                .getNodeModels();
    }

    private static MeshPrimitiveModel primitive(NodeModel node) {
        return node.getMeshModels().get(0).getMeshPrimitiveModels().get(0);
    }

    private static AccessorFloatData floats(NodeModel node, String attribute) {
        return (AccessorFloatData)
                primitive(node).getAttributes().get(attribute).getAccessorData();
    }

    private static double area(NodeModel node) {
        return triangles(node).stream()
                .mapToDouble(corners -> corners[1]
                                .minus(corners[0])
                                .cross(corners[2].minus(corners[0]))
                                .length()
                        / 2)
                .sum();
    }

    private static List<Vec3[]> triangles(NodeModel node) {
        AccessorFloatData positions = floats(node, "POSITION");
        AccessorIntData indices = (AccessorIntData) primitive(node).getIndices().getAccessorData();
        List<Vec3[]> triangles = new ArrayList<>();
        for (int i = 0; i < indices.getNumElements(); i += 3) {
            Vec3[] corners = new Vec3[3];
            for (int corner = 0; corner < 3; corner++) {
                int vertex = indices.get(i + corner);
                corners[corner] =
                        new Vec3(positions.get(vertex, 0), positions.get(vertex, 1), positions.get(vertex, 2));
            }
            triangles.add(corners);
        }
        return triangles;
    }
}
