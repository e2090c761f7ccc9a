package citadel.console.watch;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import citadel.fixtures.Integration;
import citadel.map.Vec3;
import citadel.system.Browser;
import citadel.system.TestServer;
import citadel.testing.SyncClient;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Integration
class RoomPagesTest {
    private static final String NAME = "<img src=x onerror=alert(1)><b>bold";

    /** Whether the shapes' canvas has a pixel of exactly that colour. */
    private static final String IS_DRAWN = """
            ([r, g, b]) => {
              const canvas = document.querySelector(".viewer canvas[role=application]");
              const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
              return data.some((red, i) => i % 4 === 0 && red === r && data[i + 1] === g && data[i + 2] === b);
            }""";

    /** Whether the labels of points in the top corners of a view lie wholly inside it. */
    private static final String CORNER_LABELS_FIT = """
            async () => {
              const { Camera, Vector3 } = await import("/vendor/three/build/three.module.min.js");
              const { Painter } = await import("/web/console/viewer/painter.js");
              const [pen, fits] = [document.createElement("canvas").getContext("2d"), []];
              pen.roundRect = (x, y, width, height) => fits.push(x >= 0 && y >= 0 && x + width < 400.01);
              const space = { up: new Vector3(0, 0, 1) };
              new Painter(pen, { camera: new Camera(), space, width: 400, height: 300, cut: 1 }).paint(
                [-0.99, 0.99].map((x) => ({ kind: "point", at: [x, 0.99, 0], color: "red", label: "Refused" })));
              return fits;
            }""";

    @RegisterExtension
    final TestServer server = new TestServer().maps(LiveRoomLevel.MAP).script(LiveRoomLevel.SCRIPT);

    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void aRoomIsListedWatchedAndSeenToEndWithItsNamesAsText() {
        server.start();
        Page page = browser.open(server, "/#/rooms");
        assertThat(page.getByText("Play the sample")).hasAttribute("href", "/play");

        server.guest().failingRpc("fail", "in the lobby");
        SyncClient player = new SyncClient(server.guest()).enter(NAME).announce(1, new Vec3(150, 0, 0));
        assertThat(page.locator(".script-error")).containsText(Pattern.compile("Lobby.*main.lua:1: in the lobby"));
        assertThat(page.locator("tbody a")).hasText(NAME);
        assertThat(page.locator("main img, tbody b")).hasCount(0);
        page.locator("tbody a").click();

        assertThat(page.locator("h1")).hasText(NAME);
        assertThat(section(page, "NPCs").locator("button"))
                .hasText(new Pattern[] {Pattern.compile("NPC 1.*walking"), Pattern.compile("NPC 2.*unreachable")});
        for (List<Integer> playerPathAndObstacle :
                List.of(List.of(76, 214, 148), List.of(255, 138, 61), List.of(242, 245, 249))) {
            page.waitForFunction(IS_DRAWN, playerPathAndObstacle);
        }
        assertThat(page.locator(".tick-chart polyline")).hasAttribute("points", Pattern.compile(" 119,\\d"));

        section(page, "Players").locator(".list-row").click();
        player.report(new Vec3(150, 0, 50), new Vec3(260, 0, 50)).rpc("fail", NAME);
        assertThat(section(page, "Players")).containsText("at {1.5, 0, 0.5}");
        assertThat(section(page, "Refused moves")).containsText("through a wall");
        assertThat(page.locator(".script-error .message")).containsText("main.lua:1: " + NAME);
        assertThat(page.locator(".script-error pre")).containsText("explode");
        assertThat(page.locator("main img, aside b")).hasCount(0);
        Assertions.assertThat(page.evaluate(CORNER_LABELS_FIT)).isEqualTo(List.of(true, true));

        player.leave();
        assertThat(page.locator(".state")).containsText("This room has ended");
        assertThat(page.locator(".state")).containsText(NAME);
        assertThat(page.locator(".script-error")).hasCount(1);
    }

    @Test
    void figuresGlideBetweenSnapshotsButNotAcrossATeleport() {
        server.start();
        Object places = browser.open(server, "/#/rooms").evaluate("""
                async () => {
                  const { Motion } = await import("/web/console/rooms/motion.js");
                  const motion = new Motion();
                  for (const [time, x] of [[0, 0], [1, 4], [2, 500]]) {
                    motion.add({ time, units_per_meter: 1, players: [], npcs: [{ id: 7, feet: [x, 0, 0] }] }, 100 + time);
                  }
                  return [100.5, 101, 101.5, 200].map((now) => motion.at(now).feet.get(7)[0]);
                }""");
        // The view is a quarter of a second behind.
        Assertions.assertThat(places).isEqualTo(List.of(1, 3, 500, 500));
    }

    private static Locator section(Page page, String title) {
        return page.locator("section[aria-label='" + title + "']");
    }
}
