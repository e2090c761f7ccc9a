package citadel.system;

import static citadel.system.PlayPage.assertAt;
import static citadel.system.PlayPage.soon;
import static citadel.system.PlayPage.tag;
import static citadel.testing.SampleGame.tiledMap;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Integration;
import citadel.map.Vec3;
import citadel.testing.SampleGame;
import citadel.testing.SyncClient;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The sample at /play on a user's own Tiled maps, in Chromium. With tiles of 32, a player's radius is 8. */
@Integration
class PlayOwnMapTest {
    private static final String SPAWN = "<object type='spawn' x='48' y='48'><point/></object>";
    private static final String POST = "<object x='160' y='160' width='32' height='32'/>";
    private static final String TEST_HOOKS = """
            citadel.on_move_rejected(function(ctx, move) print("refused", move.reason) end)
            citadel.on_rpc("put", function(ctx, at) citadel.place_player(1, json.decode(at)) return "" end)
            """;

    /** The widths of a coin that has grown to its full size and of a player, as shares of the level's width. */
    private static final String DRAWN_WIDTHS = """
            async () => {
              const { Box3 } = await import("three");
              const { Figure } = await import("/web/play/models.js");
              const width = (model) => {
                const { min, max } = new Box3().setFromObject(model, true);
                return max.x - min.x;
              };
              const level = scene.children.find(({ isGroup }) => isGroup);
              const coin = scene.getObjectsByProperty("type", "Mesh")
                .find(({ geometry, parent }) => geometry.parameters?.radiusTop === 9 && parent.scale.x > 0.95);
              const player = scene.children.find((model) => model instanceof Figure && model.children.length < 8);
              return [coin, player].map((model) => (model ? width(model) / width(level) : 0));
            }""";

    /** For each element, how many of the elements it touches, counting itself. All are measured in one frame. */
    private static final String OVERLAPS = """
            (elements) => {
              const boxes = elements.map((element) => element.getBoundingClientRect());
              const touch = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
              return boxes.map((a) => boxes.filter((b) => touch(a, b)).length);
            }""";

    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    @TempDir
    Path maps;

    @TempDir
    Path cache;

    private void save(String file, String text) throws IOException {
        Files.writeString(maps.resolve(file), text);
    }

    private void start() throws IOException {
        SampleGame.install(server::scriptFile, TEST_HOOKS);
        server.mapsFolder(maps, cache).start();
    }

    private Page open(String room) {
        return PlayPage.open(browser, server, "/play?room=" + room);
    }

    /** Holds keys until the player has come to a place. */
    private static void walk(Page page, String keys, String place) {
        keys.chars().forEach(key -> page.keyboard().down(Character.toString(key)));
        assertAt(tag(page, "You"), place);
        keys.chars().forEach(key -> page.keyboard().up(Character.toString(key)));
    }

    private void awaitReload(LoadedMap old) {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> !Objects.equals(server.catalog().current().find(old.name()), old));
    }

    private static void assertInSight(Page page, Locator label) {
        BoundingBox stage = page.locator("#stage").boundingBox();
        BoundingBox box = label.boundingBox();
        assertThat(box.y).isBetween(stage.y, stage.y + stage.height - box.height);
    }

    @Test
    void theEdgeOfTheGroundStopsThePlayer() throws IOException {
        save("open.tmx", tiledMap(32, POST, SPAWN));
        save(
                "hex.tmx",
                tiledMap(32, "<object x='160' y='100' width='32' height='32'/>", SPAWN)
                        .replace(
                                "orientation=\"orthogonal\"",
                                "orientation='hexagonal' hexsidelength='16' staggeraxis='y' staggerindex='odd'"));
        start();
        Page page = open("open");
        assertAt(tag(page, "You"), "48,48");
        BoundingBox start = tag(page, "You").boundingBox();

        walk(page, "w", "48,[0-2]");
        walk(page, "wd", "(31[89]|320),[0-2]");
        assertInSight(page, tag(page, "You"));
        // The label hung north of the start, over ground.
        page.mouse().click(start.x + start.width / 2, start.y + start.height);
        assertAt(tag(page, "You"), "[3-5]\\d,[1-4]\\d");
        page.close();

        // The top row's first cells have their tips at x = 16 and 48, and sides that slope by 1 in 2.
        Page hex = open("hex");
        assertAt(tag(hex, "You"), "48,48");
        walk(hex, "w", "4[7-9],[0-2]");
        assertThat(server.printed()).as("refused moves").isEmpty();
    }

    @Test
    void aTabThatJoinsLateGetsTheRoomsVersionOfTheMap() throws IOException {
        String wallAt = "<object x='%d' y='0' width='32' height='256'/>";
        save("own.tmx", tiledMap(32, wallAt.formatted(160), SPAWN));
        start();
        server.guest().enter("own");
        LoadedMap first = server.catalog().current().find("own");
        save("own.tmx", tiledMap(32, wallAt.formatted(96), SPAWN));
        awaitReload(first);

        Page page = open("own");
        walk(page, "", "48,48");
        walk(page, "d", "15[12],48");
        assertThat(page.locator("#map-warning")).containsText("The map has changed");
        page.getByText("Open a new room").click();
        assertThat(page.locator("#console")).hasAttribute("href", "/#/rooms/2");
        walk(page, "", "48,48");
        walk(page, "d", "8[78],48");
        assertThat(page.locator("#map-warning")).isHidden();
        page.close();

        LoadedMap second = server.catalog().current().find("own");
        Files.delete(maps.resolve("own.tmx"));
        awaitReload(second);
        Page late = open("own");
        walk(late, "", "48,48");
        walk(late, "d", "15[12],48");
        assertThat(late.locator("#map-warning")).containsText("The map has been removed");
        assertThat(server.printed()).as("refused moves").isEmpty();
        late.close();

        Page console = browser.profile().newPage();
        byte[] drawn = console.waitForResponse(
                        response -> response.url().endsWith("geometry.glb"),
                        () -> console.navigate(
                                "http://127.0.0.1:" + server.httpAddress().getPort() + "/#/rooms/1"))
                .body();
        assertThat(new String(drawn, ISO_8859_1)).contains("\"min\":[160.0,");
        assertThat(console.locator(".stage")).hasAttribute("aria-busy", "false");
        assertThat(console.locator("aside")).containsText("The map has been removed");
    }

    @Test
    void noOtherMapIsPlayedWithoutAWord() throws IOException {
        save("courtyard.tmx", tiledMap(32, POST, SPAWN));
        save("Arena.tmx", tiledMap(32, POST, SPAWN));
        save("Broken.tmx", tiledMap(32, "", "").replace("Collision", "&lt;b>Walls&lt;/b>"));
        start();

        Page page = open("Broken");
        assertThat(page.locator("#notice")).containsText(Pattern.compile("skipped Broken.tmx: .*<b>Walls</b>"));
        for (String name : List.of("Arena.tmx:red", "arena:red")) {
            page.navigate(page.url().replaceAll("=.*", "=" + name));
            assertThat(page.locator("#notice")).containsText("but there is \"Arena\"");
        }
        page.getByText("Play Arena").click();
        assertAt(tag(page, "You"), "48,48");
        assertThat(page).hasTitle("Arena · Citadel");
        assertThat(page.locator("#map-warning")).isHidden();

        server.guest().enter("Later");
        page.navigate(page.url().replaceAll("=.*", "=Later"));
        assertThat(page.locator("#map-warning"))
                .hasText("There is no map \"Later\", so this room plays on \"courtyard\".");
        page.close();

        save("Later.tmx", tiledMap(32, POST, SPAWN));
        save("Arena.tmx", "<map");
        await().atMost(Duration.ofSeconds(60))
                .until(() -> server.catalog().current().skipped().size() == 2
                        && server.catalog().current().find("Later") != null);
        assertThat(open("Later").locator("#map-warning")).containsText("plays on \"courtyard\", not on \"Later\"");
        assertThat(open("Arena").locator("#map-warning"))
                .containsText("earlier version of the map. Arena.tmx was skipped");
    }

    @Test
    void theNearestDoorIsOfferedAndADoubleClickWorksItOnce() throws IOException {
        save("own.tmx", tiledMap(32, POST, """
                <object type='spawn' x='120' y='60'><point/></object>
                <object type='door' x='60' y='44' width='8' height='32'/>
                <object type='door' x='150' y='20' width='80' height='8' rotation='90'/>"""));
        start();
        Page page = open("own");
        page.getByText("Close the door").dblclick();
        assertThat(page.getByText("Open the door")).isVisible();
        walk(page, "d", "13[34],60");
        assertThat(new SyncClient(server.guest()).enter("own").rpc("doors", ""))
                .contains("\"door\":\"open\"", "\"door 2\":\"closed\"");
        assertThat(page.locator("#toast")).isEmpty();
        assertThat(server.printed()).as("refused moves").isEmpty();
    }

    @Test
    void onALargeMapTheViewFollowsThePlayerAndStaysNear() throws IOException {
        save("large.tmx", tiledMap(32, POST, SPAWN).replace("width=\"10\" height=\"8\"", "width='120' height='120'"));
        start();
        Page page = open("large");
        Locator you = tag(page, "You");
        assertAt(you, "48,48");
        double start = you.boundingBox().x;
        SyncClient helper = new SyncClient(server.guest()).enter("large");

        helper.rpc("put", "[80, 0, 48]");
        assertAt(you, "80,48");
        assertThat(you.boundingBox().x - start).as("a tile's width in pixels").isGreaterThan(5);
        for (int at : List.of(10, 1920, 3830)) {
            helper.rpc("put", "[%1$d, 0, %1$d]".formatted(at));
            assertAt(you, at + "," + at);
            assertThat(you).isVisible();
            assertInSight(page, you);
        }
    }

    @Test
    void smallTilesAreDrawnToScaleAndLabelsStayApart() throws IOException {
        save("small.tmx", tiledMap(8, "<object x='40' y='24' width='8' height='8'/>", """
                <object type='spawn' x='12' y='2'><point/></object>
                <object type='door' x='20' y='0' width='2' height='8'/>
                <object type='patrol' x='56' y='40' width='16' height='16'/>"""));
        start();
        Page page = open("small");
        assertAt(tag(page, "You"), "12,2");
        for (int other = 0; other < 3; other++) {
            new SyncClient(server.guest()).enter("small").announce(0, Vec3.ZERO);
        }
        assertThat(tag(page, "Player")).hasCount(3);

        // The map is 10 tiles wide, and each should be from a quarter of a tile to a whole one.
        soon(() -> assertThat((List<?>) page.evaluate(DRAWN_WIDTHS))
                .allSatisfy(share -> assertThat(((Number) share).doubleValue()).isBetween(0.025, 0.1)));
        Locator labels = page.locator(".tag:visible");
        assertThat(labels).hasCount(4);
        labels.all().forEach(label -> assertInSight(page, label));
        assertThat(labels.evaluateAll(OVERLAPS)).isEqualTo(List.of(1, 1, 1, 1));
    }
}
