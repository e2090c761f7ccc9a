package citadel.console.admin;

import static citadel.console.admin.AdminGame.lua;
import static citadel.console.admin.AdminGame.user;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import citadel.fixtures.Integration;
import citadel.system.Browser;
import citadel.system.TestServer;
import citadel.testing.TestClient;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Integration
class AdminPagesTest {
    private static final String MARKUP = "<img src=x><b>a</b>";

    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    /** The browser then sends the token as it does once its user has typed it. */
    private Page openWithToken(String path) {
        Page page = browser.profile().newPage();
        page.navigate("http://:" + AdminGame.TOKEN + "@127.0.0.1:"
                + server.httpAddress().getPort() + path);
        return page;
    }

    private static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    @Test
    void aKickAndACloseAreConfirmedAndCarryTheirReason() throws Exception {
        AdminGame.api(AdminGame.setUp(server).start())
                .post(
                        201,
                        "/v1/rooms",
                        "{\"name\": \"" + MARKUP + "\", \"reserve_seconds\": 600, \"metadata\": {\"title\": \"" + MARKUP
                                + "\"}}");
        TestClient cheat = user(server, MARKUP);
        for (TestClient client : List.of(cheat, user(server, "ann"), user(server, "bob"))) {
            client.enter(MARKUP);
        }
        Page page = openWithToken("/#/rooms/1");

        button(page, "Kick ann").click();
        button(page, "Cancel").click();
        button(page, "Close room…").click();
        page.keyboard().press("Escape");
        button(page, "Kick " + MARKUP).click();
        assertThat(page.locator("dialog h2")).hasText("Kick " + MARKUP + "?");
        assertThat(page.locator("aside")).containsText("title = \"" + MARKUP + "\"");
        assertThat(page.locator("main img, main b, dialog img, dialog b")).hasCount(0);
        page.keyboard().type("aimbot");
        page.getByLabel("Disconnect too").check();
        button(page, "Kick").click();
        Assertions.assertThat(cheat.awaitClose()).contains("aimbot");
        assertThat(page.locator("dialog")).hasCount(0);

        button(page, "Kick bob").click();
        button(page, "Kick").click();
        assertThat(button(page, "Kick bob")).hasCount(0);
        button(page, "Close room…").click();
        page.keyboard().type("over");
        page.keyboard().press("Enter");

        assertThat(page.locator(".state")).containsText("This room has ended");
        Assertions.assertThat(server.printed())
                .hasSize(3)
                .startsWith("disconnected " + MARKUP + ": aimbot")
                .endsWith("ended: over");
        Assertions.assertThat(server.printed().get(1)).startsWith("kicked bob");
    }

    @Test
    void storedKeysAreBrowsedByPrefixInPages() throws Exception {
        AdminGame.api(AdminGame.setUp(server).start()).post("/v1/lobby/admin", lua("""
                for i = 101, 220 do citadel.db.put("wins:" .. i, i) end
                citadel.db.put("%1$s", {note = ("%1$s"):rep(9), items = {"rope", "lamp"}})
                citadel.db.put("id & more", 9007199254740993)
                """.formatted(MARKUP)));
        Page page = openWithToken("/#/storage");
        Locator keys = page.locator("tbody td:first-child");

        assertThat(keys.first()).hasText(MARKUP);
        page.locator("summary").click();
        assertThat(page.locator("details pre")).containsText("\"lamp\"");
        assertThat(page.locator("tbody tr").nth(1)).containsText("9007199254740993");
        assertThat(page.locator("main img, main b")).hasCount(0);

        page.getByLabel("Key prefix").fill("wins:");
        assertThat(keys.first()).hasText("wins:101");
        button(page, "Next page").click();
        assertThat(keys.first()).hasText("wins:151");
        button(page, "Next page").click();
        assertThat(keys).hasCount(20);
        assertThat(button(page, "Next page")).isHidden();
        button(page, "Previous page").click();
        assertThat(keys.first()).hasText("wins:151");

        page.getByLabel("Key prefix").fill("id &");
        assertThat(keys).hasText(new String[] {"id & more"});
        page.getByLabel("Key prefix").fill(MARKUP + "!");
        assertThat(page.locator(".state")).containsText("No key begins with “" + MARKUP);
    }

    @Test
    void withNoTokenThePagesSayHowToSetOne() {
        browser.allowError("401");
        server.start().guest().enter("a");
        Page page = browser.open(server, "/#/rooms/1");

        button(page, "Close room…").click();
        button(page, "Close room").click();
        assertThat(page.locator("dialog [role=alert]")).containsText("CITADEL_HTTP_TOKEN");
        button(page, "Cancel").click();
        page.locator("nav").getByText("Storage").click();

        assertThat(page.locator(".state")).containsText("CITADEL_HTTP_TOKEN");
        Assertions.assertThat(server.rooms().listRooms()).hasSize(1);
    }
}
