package citadel.console.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Integration;
import citadel.system.Browser;
import citadel.system.TestServer;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The console opened as {@code http://:TOKEN@host/}. A browser refuses some uses of such an address. */
@Integration
class TokenInAddressTest {
    private static final String TOKEN = "a-token-that-is-long-enough-to-be-accepted";

    @RegisterExtension
    final TestServer server = new TestServer().set("http.token", "'" + TOKEN + "'");

    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void everyPageWorksAndACopiedLinkHasNoToken(@TempDir Path maps, @TempDir Path cache) throws IOException {
        Path level = Files.writeString(maps.resolve("yard.obj"), ConsoleLevels.floor(10, "Grass"));
        server.mapsFolder(maps, cache).start().guest().enter("yard");
        String host = "127.0.0.1:" + server.httpAddress().getPort();
        browser.profile().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        Page page = browser.profile().newPage();
        page.navigate("http://:" + TOKEN + "@" + host + "/");

        assertThat(page.locator(".map-card img")).not().hasJSProperty("naturalWidth", 0);
        page.locator(".map-card").click();
        MapTab.loaded(page).press("t", "Shift+L");
        assertThat(page.locator("#toast")).hasText("Link copied");
        assertThat((String) page.evaluate("navigator.clipboard.readText()"))
                .startsWith("http://" + host + "/#/maps/yard?")
                .contains("view=top");
        assertThat(page.waitForDownload(page.locator("a:text-is('Navmesh')")::click)
                        .path())
                .isNotEmptyFile();

        page.keyboard().press("Shift+R");
        page.locator("tbody a").click();
        assertThat(MapTab.loaded(page).page().locator(".panel")).containsText("Live");
        page.keyboard().press("Shift+N");
        assertThat(page.locator(".node-table")).containsText("ready");

        page.locator("input[type=file]").setInputFiles(level);
        assertThat(page.locator(".tools")).containsText("This is a preview");
        page.getByText("Bake").click();
        assertThat(page.locator(".trial")).containsText(Pattern.compile("Islands\\s*1 → 1"));
    }
}
