package citadel.system;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.List;
import java.util.regex.Pattern;

/** The page /play in a browser. */
public final class PlayPage {
    private PlayPage() {}

    /** A small tab, since each frame is drawn in software. */
    static Page open(Browser browser, TestServer server, String path) {
        return open(browser, "http://127.0.0.1:" + server.httpAddress().getPort() + path);
    }

    public static Page open(Browser browser, String url) {
        Page page = browser.profile().newPage();
        page.setViewportSize(560, 400);
        page.navigate(url);
        return page;
    }

    static Locator tag(Page page, String name) {
        return page.locator("#tags").getByText(name);
    }

    /** Holds the keys until the page says where the player is, such as "{1.0, 0.0, 2.5} reported". It is a pattern. */
    public static void walkUntil(Page page, String position, String... keys) {
        List.of(keys).forEach(page.keyboard()::down);
        String pattern = position.replace("{", "\\{").replace("}", "\\}");
        assertThat(page.locator("#position")).hasText(Pattern.compile(pattern));
        List.of(keys).forEach(page.keyboard()::up);
    }

    /** @param place a pattern for "x,z" in cm, or on a 3D level for "x,y,z" */
    static void assertAt(Locator tag, String place) {
        assertThat(tag).hasAttribute("data-at", Pattern.compile("^" + place + "$"));
    }
}
