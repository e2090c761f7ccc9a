package citadel.console.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Integration;
import citadel.spatial.Level;
import citadel.system.Browser;
import citadel.system.TestServer;
import citadel.testing.Gorge;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A layered grid in the console, in Chromium. */
@Integration
class LayeredPageTest {
    @RegisterExtension
    final TestServer server = new TestServer().maps(new LoadedMap("gorge", Level.withoutNavigation(Gorge.map())));

    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void picksALevelOnABridgeAndSurfs() {
        // The middle of the view is on the bridge, over the road.
        Page page = browser.open(server.start(), "/#/maps/gorge?cam=85,0,70,300,0,45&start=88,3,136");
        Locator goal = page.getByLabel("Goal", new Page.GetByLabelOptions().setExact(true));
        Locator steps = page.locator(".path-figures dd").first();
        assertThat(page.locator(".stage")).hasAttribute("aria-busy", "false");
        assertThat(page.locator(".legend.cells")).containsText("15: bridge");
        assertThat(page.getByText("Try another agent size").first()).isHidden();

        page.locator(".viewer").click();
        assertThat(page.locator(".reading")).containsText("cell 5, 4 · bridge at height 1, 3 or 4");
        assertThat(goal).hasValue("88, 4, 72");
        assertThat(steps).hasText("10");
        assertThat(page.locator(".route-levels")).hasText("Height 3 → 4.");

        page.getByText("Under · 3").click();
        assertThat(steps).hasText("4");
        assertThat(page.locator(".route-levels")).containsText("1 cell under a bridge");

        page.getByText("Under · 1").click();
        assertThat(page.locator(".causes")).containsText("needs surfing");
        page.getByLabel("Surf").check();
        assertThat(page.locator(".route-levels")).containsText("Height 3 → 1.");
        assertThat(page.locator(".lua")).containsText("{88, 1, 72}, {surf = true})");
        assertThat(page).hasURL(Pattern.compile("surf=1"));
    }
}
