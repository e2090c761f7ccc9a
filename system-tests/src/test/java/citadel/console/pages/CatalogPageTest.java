package citadel.console.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Integration;
import citadel.system.Browser;
import citadel.system.TestServer;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Integration
class CatalogPageTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    @TempDir
    Path maps;

    @BeforeEach
    void serveTheFolder(@TempDir Path cache) {
        server.mapsFolder(maps, cache);
    }

    @Test
    void followsTheFolderAndFilters() throws IOException {
        Page page = browser.open(server.start(), "/");
        assertThat(page.getByText("No maps yet")).isVisible();

        Files.writeString(maps.resolve("Café.obj"), ConsoleLevels.floor(20, "Grass"));
        Files.writeString(maps.resolve("yard.obj"), ConsoleLevels.floor(10, "Grass"));
        Files.writeString(maps.resolve("yard.toml"), "[[links]]\nfrom = [5, 0, 5]\nto = [50, 0, 50]\n");
        Files.writeString(maps.resolve("broken.obj"), "v 0 0 0\nf 1 2 3\n");

        Locator cards = page.locator(".map-card");
        assertThat(cards).containsText(new String[] {"20 × 20 × 0 m", "1 warning"});
        assertThat(cards.locator("img").first()).not().hasJSProperty("naturalWidth", 0);
        assertThat(page.getByLabel("Skipped files")).containsText("broken.obj");
        assertThat(page.getByLabel("Skipped files")).containsText("Line 2");
        assertThat(page.getByLabel("Warnings")).containsText("off the navmesh");

        page.keyboard().press("/");
        page.keyboard().type("cafe");
        assertThat(cards).hasCount(1);
        page.waitForURL(url -> url.endsWith("#/maps?q=cafe"));
        page.reload();
        assertThat(cards.locator("h2")).hasText(new String[] {"Café"});

        page.evaluate("location.hash = '#/maps/broken'");
        assertThat(page.locator(".stage-cover")).containsText("broken.obj was skipped");
    }

    @Test
    void aFlatMapIsAsLargeAsItsGround() throws IOException {
        // Ten tiles of 32 cm each way, of which the wall covers one row.
        Files.writeString(maps.resolve("flat.tmx"), ConsoleLevels.tiled("gate"));
        Page page = browser.open(server.start(), "/");
        assertThat(page.locator(".map-card dd").first()).hasText("3.2 × 3.2 m");

        page.locator(".map-card").click();
        assertThat(page.locator(".map-details dd"))
                .containsText(new String[] {"3.2 × 3.2 m", "0, 0, 0", "320, 32, 320"});
    }

    @Test
    void marksTheCardOfAMapWhoseLastEditWasSkipped() throws IOException {
        Files.writeString(maps.resolve("lawn.obj"), ConsoleLevels.floor(10, "Grass"));
        Files.writeString(maps.resolve("yard.obj"), ConsoleLevels.floor(10, "Grass"));
        Page page = browser.open(server.start(), "/");
        Locator marked = page.locator(".map-card:has(.badge:text('skipped')) h2");

        Files.writeString(maps.resolve("yard.toml"), "upp = 'y'");
        assertThat(marked).hasText(new String[] {"yard"});
        Files.delete(maps.resolve("yard.toml"));
        assertThat(marked).hasCount(0);
    }

    @Test
    void aNameThatStartsLikeAPreviewsIdIsAMapsName() throws IOException {
        Files.writeString(maps.resolve("~x.obj"), ConsoleLevels.floor(10, "Grass"));
        Page page = MapTab.loaded(browser.open(server.start(), "/#/maps/~x")).page();
        assertThat(page.locator(".tools")).containsText("Query");
        assertThat(page.locator(".panel")).not().containsText("preview");

        Files.delete(maps.resolve("~x.obj"));
        assertThat(page.locator(".stage-cover")).containsText("No such map");
    }

    @Test
    void showsNamesAsText() throws IOException {
        String name = "<img src=x onerror=alert(1)> #?%41";
        Files.writeString(maps.resolve(name + ".obj"), ConsoleLevels.floor(10, "<u>Mud</u>"));
        Files.writeString(maps.resolve("flat.tmx"), ConsoleLevels.tiled("&lt;u&gt;gate&lt;/u&gt;"));
        Files.writeString(maps.resolve("<u>.obj"), "f 1 2 3\n");
        Page page = browser.open(server.start(), "/");
        Locator markup = page.locator("u, img[src=x]");

        assertThat(page.getByLabel("Skipped files")).containsText("<u>.obj");
        assertThat(markup).hasCount(0);

        page.getByTitle(name).click();
        MapTab tab = MapTab.loaded(page);
        tab.pointAt(0, 0);
        assertThat(page.locator(".panel h1")).hasText(name);
        assertThat(page.locator(".layers")).containsText("<u>Mud</u>");
        assertThat(tab.reading()).containsText("<u>Mud</u>");
        assertThat(markup).hasCount(0);

        tab.go("#/maps/flat");
        assertThat(page.locator(".map-details")).containsText("<u>gate</u>");
        assertThat(markup).hasCount(0);
    }

    @Test
    void saysWhenTheServerIsGoneAndKeepsThePage() throws IOException {
        Files.writeString(maps.resolve("yard.obj"), ConsoleLevels.floor(10, "Grass"));
        Page page = browser.open(server.start(), "/");
        assertThat(page.locator(".map-card")).hasCount(1);
        browser.allowError("net::ERR_");

        server.stop();

        assertThat(page.locator("#offline")).containsText("The server is not answering");
        page.locator(".map-card").click();
        assertThat(page.locator(".stage-cover")).containsText("The map could not be loaded");
    }

    @Test
    void fitsANarrowWindowAndListsItsKeys() throws IOException {
        Files.writeString(maps.resolve("a_long_name_".repeat(8) + ".obj"), ConsoleLevels.floor(10, "Grass"));
        Page page = browser.open(server.start(), "/");
        page.setViewportSize(360, 640);
        String overflow = "[...document.querySelectorAll('html, .page')].some(e => e.scrollWidth > e.clientWidth)";

        page.locator(".map-card").waitFor();
        assertThat(page.evaluate(overflow)).isEqualTo(false);
        page.locator(".map-card").click();
        MapTab.loaded(page).press("?");

        assertThat(page.evaluate(overflow)).isEqualTo(false);
        assertThat(page.locator("dialog")).containsText("Fit the map");
        assertThat(page.locator("dialog")).not().containsText("Filter");
    }
}
