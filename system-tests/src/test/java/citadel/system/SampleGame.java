package citadel.system;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import citadel.fixtures.Corpus;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** What the tests of the sample's script and of its page share. */
final class SampleGame {
    private SampleGame() {}

    static String source(String file) throws IOException {
        return Files.readString(Corpus.projectRoot().resolve("game").resolve(file));
    }

    /** Gives the server the sample's script, with more code at the end of {@code main.lua}. */
    static TestServer install(TestServer server, String more) throws IOException {
        for (String module : List.of("coins.lua", "doors.lua", "guards.lua", "map.lua")) {
            server.scriptFile(module, source(module));
        }
        return server.script(source("main.lua") + more);
    }

    /** A Tiled map of 10 by 8 tiles with no outer wall. The two texts are {@code <object>} elements. */
    static String tiledMap(int tilePixels, String walls, String markers) {
        return """
                <map orientation="orthogonal" width="10" height="8" tilewidth="%1$d" tileheight="%1$d">
                 <objectgroup name="Collision">%2$s</objectgroup>
                 <objectgroup name="Game">%3$s</objectgroup>
                </map>
                """.formatted(tilePixels, walls, markers);
    }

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
