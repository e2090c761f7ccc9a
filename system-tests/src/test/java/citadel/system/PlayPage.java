package citadel.system;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.regex.Pattern;

/** The sample game's page in a browser. */
final class PlayPage {
    private PlayPage() {}

    /** A small tab, since each frame is drawn in software. */
    static Page open(Browser browser, TestServer server, String path) {
        Page page = browser.profile().newPage();
        page.setViewportSize(560, 400);
        page.navigate("http://127.0.0.1:" + server.httpAddress().getPort() + path);
        return page;
    }

    static Locator tag(Page page, String name) {
        return page.locator("#tags").getByText(name);
    }

    /** @param place a pattern for "x,z" */
    static void assertAt(Locator tag, String place) {
        assertThat(tag).hasAttribute("data-at", Pattern.compile("^" + place + "$"));
    }
}
