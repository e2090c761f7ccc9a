package citadel.console.tools;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.LayeredLevel;
import citadel.map.Heading;
import citadel.map.Traits;
import citadel.spatial.Level;
import citadel.system.ApiClient;
import citadel.system.TestServer;
import citadel.testing.Gorge;
import citadel.testing.Page;
import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the HTTP API shows of a layered grid, and what it says of a missing path. */
class LayeredRoutesTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private ApiClient api;

    @BeforeEach
    void start() {
        api = new ApiClient(server.maps(
                        new LoadedMap("gorge", Level.withoutNavigation(Gorge.map())),
                        loaded("lane", new LayeredLevel("33#3~~33344").traits(7, 0, Traits.wall(Heading.WEST))),
                        loaded("crossing", new LayeredLevel("#3#", "4f4", "#3#")))
                .start());
    }

    private static LoadedMap loaded(String name, LayeredLevel level) {
        return new LoadedMap(name, Level.withoutNavigation(level.map(name)));
    }

    @Test
    void theDownloadsHoldTheCells() throws Exception {
        JsonNode layers = api.get("/v1/maps/gorge/layers");

        assertThat(layers.get("height")).hasSize(160);
        assertThat(layers.at("/height/68").asInt()).isEqualTo(15);
        assertThat(layers.at("/block/68").asInt()).isEqualTo('f');
        assertThat(layers.at("/ledges/south")).hasToString("[108,109,110]");
        assertThat(layers.at("/walls/east")).hasToString("[131]");
        assertThat(layers.at("/forced/north")).hasToString("[133]");
        assertThat(layers.get("water")).hasSize(18);
        assertThat(layers.get("bridges").findValuesAsText("level")).containsExactly("1", "3", "4");
        assertThat(api.get("/v1/maps/crossing/layers").get("bridges"))
                .hasToString("[{\"level\":3,\"cells\":[4]},{\"level\":4,\"cells\":[4]}]");

        BufferedImage picture = ImageIO.read(new ByteArrayInputStream(api.download("/v1/maps/crossing/thumbnail.png")));
        assertThat(picture.getRGB(picture.getWidth() / 6, picture.getHeight() / 2))
                .isEqualTo(0xFFFBD988);
        assertThat(api.get("/v1/maps/gorge").at("/layers/open").asInt()).isEqualTo(95);
        assertThat(api.download("/v1/maps/gorge/geometry.glb")).startsWith('g', 'l', 'T', 'F');
        assertThat(api.error(404, "GET", "/v1/maps/gorge/navmesh.glb", "")).contains("/layers");
        assertThat(api.error(400, "POST", "/v1/previews", "{\"map\": \"gorge\", \"radius\": 2}"))
                .contains("layered grid");
    }

    @Test
    void everyHindranceOnTheWayIsListedInOrder() throws Exception {
        assertThat(causes("lane", "[8,3,8]", "[168,0,8]", false))
                .containsExactly(
                        "blocked_cell: Cell (2, 0) is blocked.",
                        "water: The step from cell (3, 0) to cell (4, 0) needs surfing.",
                        "walled_edge: A wall runs between cell (6, 0) and cell (7, 0).",
                        "height_mismatch: A walker at height 3 on cell (8, 0) cannot step to cell (9, 0), of height 4.");
        assertThat(causes("lane", "[56,3,8]", "[104,3,8]", false)).hasSize(1);
        assertThat(causes("lane", "[56,3,8]", "[104,3,8]", true)).isEmpty();
    }

    @Test
    void anEndThatNoWalkerHasIsNamed() throws Exception {
        assertThat(causes("crossing", "[-1,3,8]", "[24,3,8]", false))
                .containsExactly("off_grid: The start is off the grid.");
        assertThat(causes("crossing", "[24,3,8]", "[8,0,8]", false))
                .containsExactly("blocked_cell: The goal is on cell (0, 0), which is blocked.");
        assertThat(causes("crossing", "[24,3,8]", "[24,4,40]", false))
                .containsExactly("wrong_level: The goal is on cell (1, 2), whose height is 3 and not 4.");
        assertThat(causes("crossing", "[24,3,8]", "[24,4,24]", false))
                .singleElement()
                .asString()
                .startsWith("wrong_level: The walker comes to the bridge at cell (1, 1) at height 3 and not 4");
    }

    @Test
    void theManualsExampleIsWhatTheServerAnswers() throws Exception {
        List<String> examples = Page.read("layered-views.md").examples("json");

        assertThat(api.post("/v1/maps/gorge/explain", examples.get(0)))
                .isEqualTo(ApiClient.JSON.readTree(examples.get(1)));
    }

    private List<String> causes(String map, String start, String goal, boolean surf) throws Exception {
        String query = "{\"start\": " + start + ", \"goal\": " + goal + ", \"surf\": " + surf + "}";
        List<String> causes = new ArrayList<>();
        for (JsonNode cause : api.post("/v1/maps/" + map + "/explain", query).get("causes")) {
            causes.add(cause.get("kind").asText() + ": " + cause.get("text").asText());
        }
        return causes;
    }
}
