package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.list;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.awaitility.core.ThrowingRunnable;

/** The page /play in a browser. To try the tests at another frame rate, set the property {@code citadel.fps}. */
public final class PlayPage {
    /**
     * Drawing in software is what these tests cost, so there are few frames, of few pixels. It notes the position in
     * each frame, so that a test cannot miss the top of a jump. It also finds the scene, through the hook that three.js
     * has for debuggers.
     */
    private static final String SETUP = """
            window.devicePixelRatio = 0.25;
            window.positions = new Set();
            const request = requestAnimationFrame;
            window.requestAnimationFrame = (draw) => setTimeout(() => request((now) => {
              draw(now);
              positions.add(document.querySelector("#position")?.textContent ?? "");
            }), 1000 / %d);
            window.__THREE_DEVTOOLS__ = new EventTarget();
            __THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => detail.isScene && (window.scene = detail));
            """.formatted(Integer.getInteger("citadel.fps", 15));

    private PlayPage() {}

    static Page open(Browser browser, TestServer server, String path) {
        return open(browser, "http://127.0.0.1:" + server.httpAddress().getPort() + path);
    }

    public static Page open(Browser browser, String url) {
        Page page = browser.profile().newPage();
        page.setViewportSize(560, 400);
        page.addInitScript(SETUP);
        page.navigate(url);
        return page;
    }

    static Locator tag(Page page, String name) {
        return page.locator("#tags").getByText(name);
    }

    /**
     * Holds the keys until a frame has said where the player is.
     *
     * @param position a pattern for part of a text such as "{1.0, 0.0, 2.5} reported". Its braces are literal.
     */
    public static void walkUntil(Page page, String position, String... keys) {
        Pattern pattern = Pattern.compile(position.replace("{", "\\{"));
        page.evaluate("positions.clear()");
        List.of(keys).forEach(page.keyboard()::down);
        soon(() -> assertThat(page.evaluate("[...positions]"))
                .asInstanceOf(list(String.class))
                .anyMatch(pattern.asPredicate(), position));
        List.of(keys).forEach(page.keyboard()::up);
    }

    /** @param place a pattern for "x,z" in cm, or on a 3D level for "x,y,z" */
    static void assertAt(Locator tag, String place) {
        soon(() -> assertThat(tag.getAttribute("data-at")).matches(place));
    }

    /** Playwright's own assertions try again too, but at longer and longer intervals. */
    static void soon(ThrowingRunnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(60))
                .atMost(Duration.ofSeconds(60))
                .untilAsserted(assertion);
    }
}
