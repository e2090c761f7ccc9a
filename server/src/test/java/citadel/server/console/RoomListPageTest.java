package citadel.server.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import citadel.server.testing.Browser;
import citadel.server.testing.TestServer;
import com.microsoft.playwright.Page;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoomListPageTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    private Page page;

    @BeforeEach
    void listTwoRooms() {
        server.start().guest().enter("attic");
        server.guest().enter("cellar");
        page = browser.open(server, "/#/rooms");
        assertThat(page.locator("tbody a")).hasText(new String[] {"attic", "cellar"});
    }

    @Test
    void enterOpensTheFirstMatchThoughTheListIsNotYetFiltered() {
        // In one task, so that no answer can come between the two.
        page.getByLabel("Filter").evaluate("""
                (filter) => {
                  filter.value = "cel";
                  filter.dispatchEvent(new Event("input"));
                  filter.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
                }""");

        assertThat(page.locator(".panel h1")).hasText("cellar");
    }
}
