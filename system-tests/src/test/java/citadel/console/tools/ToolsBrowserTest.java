package citadel.console.tools;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.system.ApiClient;
import citadel.system.Browser;
import citadel.system.Scripts;
import citadel.system.TestServer;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The tools in real Chromium, on a hall that a wall with a narrow door divides. */
@Integration
class ToolsBrowserTest {
    private static final String NAME = "the \"hall\" <b>\\n\u0001";

    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    @TempDir
    Path folder;

    private Path maps;

    @BeforeEach
    void start() throws IOException {
        maps = Files.createDirectory(folder.resolve("maps"));
        Files.writeString(maps.resolve(NAME + ".obj"), ToolLevels.NARROW_DOOR);
        Files.writeString(maps.resolve(NAME + ".obj.toml"), "up = 'y'");
        server.mapsFolder(maps, folder.resolve("cache")).start();
        browser.profile().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    }

    private Page openHall(String query) {
        String name = URLEncoder.encode(NAME, StandardCharsets.UTF_8).replace("+", "%20");
        Page page = browser.open(server, "/#/maps/" + name + "?view=top" + query);
        assertThat(page.locator(".stage")).hasAttribute("aria-busy", "false");
        return page;
    }

    /** At a share of the view's width, half way up. The wall is in the middle. */
    private static void click(Page page, double across) {
        BoundingBox view = page.locator(".viewer").boundingBox();
        page.mouse().click(view.x + across * view.width, view.y + view.height / 2);
    }

    private static Locator field(Page page, String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    private static Locator button(Page page, String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }

    private static double x(Page page, String label) {
        return Double.parseDouble(field(page, label).inputValue().split(",", -1)[0]);
    }

    private static String copy(Page page, String button, String confirmation) {
        page.getByText(button).click();
        assertThat(page.locator("#toast")).hasText(confirmation);
        return (String) page.evaluate("navigator.clipboard.readText()");
    }

    private List<String> run(String lua) throws Exception {
        return Scripts.printed(folder, lua, server.catalog().current(), "room", 0);
    }

    @Test
    void clicksOutAPathAndARayAndCopiesThemAsLua() throws Exception {
        Page page = openHall("");
        click(page, 0.3);
        click(page, 0.42);
        Locator figures = page.locator(".path-figures dd");
        assertThat(figures.last()).hasText(Pattern.compile("[\\d.]+ (µs|ms)"));
        double length = x(page, "Goal") - x(page, "Start");
        Assertions.assertThat(length).isGreaterThan(1);
        Assertions.assertThat(figures.allTextContents().subList(0, 2))
                .map(text -> Double.parseDouble(text.split(" ", -1)[0]))
                .satisfiesExactly(
                        metres -> Assertions.assertThat(metres).isCloseTo(length, within(0.011)),
                        seconds -> Assertions.assertThat(seconds).isCloseTo(length / 3, within(0.051)));
        Assertions.assertThat(run(copy(page, "Copy as Lua", "Lua copied") + "\nprint(path[#path][1])"))
                .map(Double::valueOf)
                .containsExactly(x(page, "Goal"));

        page.keyboard().press("r");
        field(page, "Origin").fill("{x = 1, y = 1, z = 5}");
        field(page, "Target").fill("11 1 5");
        page.keyboard().press("Enter");
        assertThat(page.locator(".answer dd").first()).hasText("5 m");
        assertThat(page).hasURL(Pattern.compile("tool=ray&origin=1,1,5&target=11,1,5"));
        Assertions.assertThat(run(page.locator(".lua").textContent() + "\nprint(hit.distance)"))
                .containsExactly("5.0");
    }

    @Test
    void explainsAnUnreachableGoalAndTriesTheRemedy() {
        Page page = openHall("");
        click(page, 0.3);
        click(page, 0.7);
        assertThat(page.locator(".answer")).containsText(Pattern.compile("No path. The start is on island . and"));
        assertThat(page.locator(".causes")).containsText("An opening is 0.5 m wide, and the agent is 0.6 m wide.");

        page.getByText("Try radius").click();
        assertThat(page.locator(".path-figures")).isVisible();
        assertThat(page.locator(".trial")).containsText("2 → 1");
        assertThat(page.locator(".trial")).containsText("put this table in " + NAME + ".obj.toml,");
        // One island, of both halves of the hall.
        assertThat(page.locator(".legend li:has-text('Island')")).hasText(Pattern.compile("Island 1[56]\\d m²"));
        String radius = field(page, "Radius").inputValue();
        Assertions.assertThat(copy(page, "Copy the lines", "Settings copied"))
                .isEqualTo("[agents.default]\nradius = " + radius + "\nheight = 1.8\nclimb = 0.4\nslope = 45\n");

        assertThat(page).hasURL(Pattern.compile("try=" + radius));
        page.reload();
        assertThat(page.locator(".path-figures")).isVisible();
        field(page, "Radius").fill("0.4");
        page.keyboard().press("Enter");
        assertThat(page.locator(".causes")).containsText("the agent is 0.8 m wide");
        page.keyboard().press("Escape");
        assertThat(field(page, "Radius")).not().isFocused();
        assertThat(field(page, "Goal")).not().isEmpty();
        page.getByText("Reset").click();
        assertThat(page.locator(".causes")).containsText("the agent is 0.6 m wide");
    }

    @Test
    void previewsDroppedFilesAndSaysWhatIsWrongWithAChosenOne() throws IOException {
        Page page = browser.open(server, "/");
        Path alone = Files.writeString(folder.resolve("cave.tmx"), ToolLevels.tmx("../sets/walls.tsx"));
        page.waitForFileChooser(() -> page.getByText("Preview a file").click()).setFiles(alone);
        assertThat(page.locator("dialog")).containsText(Pattern.compile("cave.tmx: .*walls.tsx.* is missing"));

        JSHandle files =
                page.evaluateHandle("""
                (texts) => {
                  const transfer = new DataTransfer();
                  for (const name in texts) transfer.items.add(new File([texts[name]], name));
                  return transfer;
                }""", Map.of("cave.tmx", Files.readString(alone), "walls.tsx", ToolLevels.TILESET));
        page.dispatchEvent("body", "drop", Map.of("dataTransfer", files));
        assertThat(page.locator("h1")).hasText("cave");
        field(page, "Start").fill("16, 0, 48");
        field(page, "Goal").fill("80, 0, 48");
        page.keyboard().press("Enter");
        assertThat(page.locator(".path-figures dd").first()).hasText("0.64 m 64 units");
        page.keyboard().press("Escape");
        page.keyboard().press("r");
        // The wall's near face is at x = 32.
        field(page, "Origin").fill("8, 0, 16");
        field(page, "Target").fill("80, 0, 16");
        page.keyboard().press("Enter");
        assertThat(page.locator(".answer dd").first()).hasText("0.24 m (24 units)");
        Assertions.assertThat(maps.toFile().list()).containsExactlyInAnyOrder(NAME + ".obj", NAME + ".obj.toml");
    }

    @Test
    void readsAPastedPointByTheNamesOfItsAxes() {
        Page page = openHall("");
        Locator goal = field(page, "Goal");
        for (String pasted :
                List.of("{\"x\":12,\"z\":9,\"y\":3}", "{z = 9, y = 3, x = 12}", "(Y=3,X=12,Z=9)", "[12 3 9]")) {
            goal.fill(pasted);
            goal.press("Enter");
            assertThat(goal).hasValue("12, 3, 9");
        }
        for (String unclear : List.of("x=1, x=2, y=3", "z=1, 2, 3", "x=1, y=2, z=", "x=1, y=2, z=3, 4")) {
            goal.fill(unclear);
            goal.press("Enter");
            assertThat(page.locator("input:invalid")).hasValue(unclear);
        }
    }

    @Test
    void aClickStraightAfterTypingActsOnTheNewPoint() {
        Page page = openHall("&start=1,0,3&goal=2,0,3");
        page.setViewportSize(1280, 1100);
        assertThat(page.locator(".path-figures")).isVisible();
        // A hand is slow enough for the answer to come before the release. This is that case, with no waiting.
        page.locator(".answer")
                .evaluate(
                        "answer => addEventListener('change', () => answer.style.minHeight = answer.offsetHeight + 60 + 'px')");

        field(page, "Goal").fill("4, 0, 3");
        Assertions.assertThat(copy(page, "Copy as Lua", "Lua copied")).endsWith("{1, 0, 3}, {4, 0, 3})");

        field(page, "Goal").fill("4, 0");
        page.getByText("Copy as Lua").click();
        assertThat(field(page, "Goal")).isFocused();

        field(page, "Radius").fill("0.15");
        field(page, "Goal").fill("11, 0, 3");
        button(page, "Bake").click();
        assertThat(page.locator(".trial")).containsText("2 → 1");
        assertThat(page.locator(".lua")).containsText("{11, 0, 3}");
    }

    @Test
    void resettingOrLeavingCancelsTheBake() throws IOException {
        Page page = openHall("");
        for (Runnable giveUp :
                List.<Runnable>of(() -> button(page, "Reset").click(), () -> page.navigate("about:blank"))) {
            // This would take minutes.
            field(page, "Radius").fill("0.003");
            String status = page.waitForResponse(
                            "**/v1/previews", () -> button(page, "Bake").click())
                    .headerValue("location");
            assertThat(page.locator(".trial")).containsText(Pattern.compile("Reading|Baking"));
            giveUp.run();
            await().until(() -> new ApiClient(server).send("GET", status, "").statusCode() == 404);
        }

        Page next = browser.open(server, "/");
        next.locator("input[type=file]")
                .setInputFiles(Files.writeString(folder.resolve("cave.obj"), ToolLevels.NARROW_DOOR));
        assertThat(next.locator("h1")).hasText("cave");
    }

    @Test
    void downloadsTheNavmeshThatIsShown() throws Exception {
        Page page = openHall("");
        Locator link = page.locator("a:text-is('Navmesh')");
        byte[] own = Files.readAllBytes(page.waitForDownload(link::click).path());

        field(page, "Radius").fill("0.15");
        String status = page.waitForResponse(
                        "**/v1/previews", () -> button(page, "Bake").click())
                .headerValue("location");
        assertThat(page.locator(".legend li:has-text('Island')")).hasCount(1);

        Assertions.assertThat(
                        Files.readAllBytes(page.waitForDownload(link::click).path()))
                .isEqualTo(new ApiClient(server).download(status.replace("previews", "maps") + "/navmesh.glb"))
                .isNotEqualTo(own);
    }

    @Test
    void anExpiredPreviewAsksForTheFileAgain() throws Exception {
        browser.allowError("404");
        Page page = browser.open(server, "/");
        page.locator("input[type=file]")
                .setInputFiles(Files.writeString(folder.resolve("cave.obj"), ToolLevels.NARROW_DOOR));
        assertThat(page.locator(".tools")).containsText("This is a preview");
        String id = page.url().replaceAll(".*/|\\?.*", "");
        new ApiClient(server).send("DELETE", "/v1/previews/" + id, "");

        field(page, "Start").fill("1, 0, 3");
        field(page, "Goal").fill("2, 0, 3");
        page.keyboard().press("Enter");
        assertThat(page.locator(".answer")).containsText("drop the file again");

        page.reload();
        assertThat(page.locator(".stage-cover")).containsText("Drop the file again");
        Assertions.assertThat(page.locator("main").innerText() + page.title()).doesNotContain(id, "Try again");
    }

    @Test
    void refusesADropOfTooManyBytesOrFiles() {
        browser.allowError("413");
        Page page = browser.open(server, "/");
        String drop = """
                ([files, bytes]) => {
                  const dataTransfer = new DataTransfer();
                  for (let i = 0; i < files; i++) dataTransfer.items.add(new File([new ArrayBuffer(bytes)], `${i}.bin`));
                  dispatchEvent(new DragEvent("drop", { dataTransfer }));
                }""";
        Locator refusal = page.locator("dialog[open] [role=alert]");

        page.evaluate(drop, List.of(2, 32 << 20));
        assertThat(refusal).containsText("A preview takes up to 64 MiB");
        page.evaluate(drop, List.of(65, 1));
        assertThat(refusal).containsText("more than 64 files");
        page.evaluate(drop, List.of(64, 1));
        assertThat(refusal).containsText("not a level format");
    }
}
