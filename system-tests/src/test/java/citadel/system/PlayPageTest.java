package citadel.system;

import static citadel.system.PlayPage.assertAt;
import static citadel.system.PlayPage.soon;
import static citadel.system.PlayPage.tag;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.server.catalog.CatalogLoader;
import citadel.testing.SampleGame;
import citadel.testing.SyncClient;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.WebSocketRoute;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The sample at /play, in Chromium. Places are from the courtyard's comment; a player's radius is 8. */
@Integration
class PlayPageTest {
    /** Lets a test put the first player, or a guard, somewhere. The guards stay away unless they are called. */
    private static final String TEST_HOOKS = """
            local spawn_guards = guards.spawn
            guards.spawn = function() end
            citadel.on_move_rejected(function(ctx, move) print("refused", move.reason) end)
            citadel.on_rpc("put", function(ctx, at) citadel.place_player(1, json.decode(at)) return "" end)
            citadel.on_rpc("put_on_coin", function() citadel.place_player(1, coins.points()[1]) return "" end)
            citadel.on_rpc("send", function(ctx, room) assert(citadel.transfer(1, room)) return "" end)
            citadel.on_rpc("kick", function(ctx, reason) citadel.kick(1, reason) return "" end)
            citadel.on_rpc("guards", function() spawn_guards() start_timers() return "" end)
            """;

    /** The longest ray of the guards' light, as it is drawn. On the courtyard, the scene has the map's units. */
    private static final String LONGEST_RAY = """
            async () => {
              const { Lantern } = await import("/web/play/lantern.js");
              const rays = scene.children.filter((model) => model instanceof Lantern).flatMap(({ geometry }) => {
                const at = geometry.getAttribute("position");
                return Array.from({ length: at.count }, (_, i) => Math.hypot(at.getX(i) - at.getX(0), at.getZ(i) - at.getZ(0)));
              });
              return Math.round(Math.max(0, ...rays));
            }""";

    private static MapCatalog maps;

    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    @BeforeAll
    static void loadMaps(@TempDir Path cache) {
        maps = CatalogLoader.load(Corpus.projectRoot().resolve("maps"), cache);
    }

    private void startSample() throws IOException {
        SampleGame.install(server::scriptFile, TEST_HOOKS);
        server.maps(maps).start();
    }

    private Page play() {
        Page page = PlayPage.open(browser, server, "/play");
        assertAt(tag(page, "You"), "112,528");
        return page;
    }

    private SyncClient helper() {
        return new SyncClient(server.guest()).enter("courtyard");
    }

    @Test
    void oneTabSeesAnotherSlideIntoACornerAndWorkTheDoor() throws IOException {
        startSample();
        Page first = play();
        Page second = play();
        assertThat(first.getByText("Watch in the console")).hasAttribute("href", "/#/rooms/1");
        assertThat(first).hasTitle("courtyard · Citadel");
        assertThat(first.locator("#compass")).isHidden();

        first.bringToFront();
        first.keyboard().down("a");
        first.keyboard().down("ArrowDown");
        assertAt(tag(second, "Player 1"), "4[01],(599|600)");
        first.keyboard().up("a");
        first.keyboard().up("ArrowDown");

        SyncClient helper = helper();
        helper.rpc("put", "[688, 0, 128]");
        assertAt(tag(first, "You"), "688,128");
        first.keyboard().press("e");
        assertThat(first.locator("#toast")).hasText("Someone is in the doorway.");
        helper.rpc("put", "[640, 0, 128]");
        assertAt(tag(first, "You"), "640,128");
        first.keyboard().press("e");
        assertThat(first.locator("#use")).containsText("Open");
        assertThat(helper.rpc("doors", "")).contains("closed");

        first.keyboard().down("d");
        assertAt(tag(second, "Player 1"), "67[12],128");
        first.locator("#use").click();
        assertAt(tag(second, "Player 1"), "[789]\\d\\d,128");
        assertThat(server.printed()).as("refused moves").isEmpty();

        first.close();
        assertThat(tag(second, "Player 1")).hasCount(0);
    }

    @Test
    void aClickWalksRoundAWallAndAGuardTakesTheCoins() throws IOException {
        startSample();
        Page page = play();
        Locator you = tag(page, "You");
        SyncClient helper = helper();
        helper.rpc("put", "[380, 0, 570]");
        assertAt(you, "380,570");
        BoundingBox southOfTheWall = you.boundingBox();
        helper.rpc("put", "[380, 0, 440]");
        assertAt(you, "380,440");

        // A label hangs a little north of its player's feet.
        page.mouse().click(southOfTheWall.x + southOfTheWall.width / 2, southOfTheWall.y + southOfTheWall.height);
        assertAt(you, "3[78]\\d,5[3-7]\\d");
        assertThat(server.printed()).as("refused moves").isEmpty();

        helper.rpc("put_on_coin", "");
        assertThat(page.locator("#scores")).hasText(Pattern.compile("You: [1-9]"));
        helper.rpc("put", "[368, 0, 100]");
        assertAt(you, "368,100");
        helper.rpc("guards", "");
        assertThat(page.locator("#toast")).containsText("Caught!");
        assertAt(you, "112,528");
        assertThat(page.locator("#scores")).hasText("You: 0");
    }

    @Test
    void aLostConnectionIsShownAndResumed() throws IOException {
        startSample();
        List<WebSocketRoute> sockets = new ArrayList<>();
        browser.profile().routeWebSocket(url -> true, socket -> {
            sockets.add(socket);
            if (sockets.size() != 2) {
                socket.connectToServer();
            }
        });
        Page page = play();
        WebSocketRoute.CloseOptions keepSession = new WebSocketRoute.CloseOptions().setCode(4000);

        sockets.get(0).close(keepSession);
        assertThat(page.locator("#notice")).containsText("Connection lost");
        assertThat(page.locator("#notice p")).hasText("Trying to reconnect…");
        page.waitForCondition(() -> sockets.size() == 2);
        sockets.get(1).close(keepSession);
        assertThat(page.locator("#notice")).isHidden();
        helper().rpc("put", "[100, 0, 400]");
        assertAt(tag(page, "You"), "100,400");

        server.stop();
        assertThat(page.locator("#notice")).containsText("Disconnected");
        assertThat(page.getByText("Try again")).isVisible();
    }

    @Test
    void aFailureOfTheScriptIsNamedWithALinkToTheError() throws IOException {
        SampleGame.install(server::scriptFile, """
                if citadel.map_info() and citadel.map_info().name == "tower" then misspelt_at_the_top() end
                citadel.on_rpc("level", function() return misspelt.sight end)
                """);
        server.maps(maps).start();

        Page page = PlayPage.open(browser, server, "/play");
        assertThat(page.locator("#script-warning")).containsText("The script failed");
        Page console = page.waitForPopup(() -> page.getByText("See the error").click());
        page.close();
        assertThat(console.locator(".script-error")).containsText("misspelt");
        console.close();

        Page tower = PlayPage.open(browser, server, "/play?room=tower");
        assertThat(tower.locator("#notice h2")).hasText("The script failed");
        tower.getByText("See the error").click();
        assertThat(tower.locator(".script-error")
                        .getByText("misspelt_at_the_top")
                        .first())
                .isVisible();
    }

    @Test
    void aTakeThatFailsIsNotRepeatedAndASlowCallIsPutInPlainWords() throws IOException {
        SampleGame.install(server::scriptFile, TEST_HOOKS + """
                citadel.on_rpc("take", function() print("take") return misspelt.coins end)
                citadel.before_realtime(function(ctx, body) return not body:find("path", 1, true) end)
                """);
        server.maps(maps).start();
        // Shortens the client's wait for an answer once the test asks for that.
        browser.profile().addInitScript("""
                const wait = setTimeout;
                window.setTimeout = (f, ms) => wait(f, window.hurry && ms === 10000 ? 0 : ms);""");
        Page page = play();
        helper().rpc("put_on_coin", "");
        assertThat(page.locator("#script-warning")).containsText("The script failed");
        assertThat(page.getByText("See the error")).hasAttribute("href", "/#/rooms/1");

        page.evaluate("window.hurry = true");
        page.locator("canvas").click();
        assertThat(page.locator("#toast")).hasText("The server is taking too long to answer.");
        assertThat(server.printed()).containsExactly("take");
    }

    @Test
    void aReloadOfTheScriptChangesTheGuardsLight() throws IOException {
        server.set("runtime.hot_reload", true).set("runtime.hot_reload_poll_ms", 20);
        SampleGame.install(server::scriptFile, "");
        server.maps(maps).start();
        Page page = play();
        soon(() -> assertThat(page.evaluate(LONGEST_RAY)).isEqualTo(160));

        server.scriptFile("guards.lua", SampleGame.source("guards.lua").replace("100, 160,", "100, 200,"));

        soon(() -> assertThat(page.evaluate(LONGEST_RAY)).isEqualTo(200));
    }

    @Test
    void itPlaysFromAnAddressThatHoldsTheTokenAndBypassesTheProxy() throws IOException {
        String token = "0123456789abcdef0123456789abcdef";
        server.set("http.token", "'" + token + "'").set("http.behind_tls_proxy", true);
        startSample();
        Page page = PlayPage.open(
                browser,
                "http://:" + token + "@127.0.0.1:" + server.httpAddress().getPort() + "/");
        Page game = page.waitForPopup(() -> page.getByText("Play", new Page.GetByTextOptions().setExact(true))
                .click());
        assertThat((String) game.evaluate("document.baseURI")).contains(token);
        assertAt(tag(game, "You"), "112,528");
    }

    @Test
    void followsATransferToAnotherMapAndSaysWhyItIsKicked() throws IOException {
        startSample();
        Page page = play();
        SyncClient keeper = new SyncClient(server.guest()).enter("keep");

        helper().rpc("send", "keep");

        assertThat(page).hasTitle("keep · Citadel");
        assertThat(page.locator("body")).hasClass(Pattern.compile("third-person"));
        assertThat(page.locator("#notice")).isHidden();
        keeper.rpc("kick", "<b>no</b> running");
        assertThat(page.locator("#notice h2")).hasText("You were removed from the room");
        assertThat(page.locator("#notice p")).hasText("<b>no</b> running");
    }

    @Test
    void saysWhyItIsDisconnectedAsItJoins() throws IOException {
        server.script("citadel.on_match_join(function(match, ctx) citadel.disconnect(ctx.sender, 'banned') end)");
        server.maps(maps).start();

        Page page = PlayPage.open(browser, server, "/play");

        assertThat(page.locator("#notice h2")).hasText("Disconnected");
        assertThat(page.locator("#notice p")).hasText("banned");
    }
}
