package citadel.console.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import citadel.fixtures.Integration;
import citadel.system.Browser;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import com.microsoft.playwright.Page;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Integration
class RoomListPageTest {
    /** The text of each heading or number that spills out of its cell. */
    private static final String SPILLS = """
            [...document.querySelectorAll("th, td.number")]
              .filter((cell) => cell.scrollWidth > cell.clientWidth)
              .map((cell) => cell.textContent)""";

    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    private Page listTwoRooms() {
        server.start().guest().enter("attic");
        server.guest().enter("cellar");
        Page page = browser.open(server, "/#/rooms");
        assertThat(page.locator("tbody a")).hasText(new String[] {"attic", "cellar"});
        return page;
    }

    @Test
    void enterOpensTheFirstMatchThoughTheListIsNotYetFiltered() {
        Page page = listTwoRooms();
        // In one task, so that no answer can come between the two.
        page.getByLabel("Filter").evaluate("""
                (filter) => {
                  filter.value = "cel";
                  filter.dispatchEvent(new Event("input"));
                  filter.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
                }""");

        assertThat(page.locator(".panel h1")).hasText("cellar");
    }

    @Test
    void noColumnRunsIntoAnotherOnAPhone() {
        Page page = listTwoRooms();
        page.setViewportSize(360, 640);
        Assertions.assertThat(page.evaluate(SPILLS)).isEqualTo(List.of());
    }

    @Nested
    class InACluster {
        @RegisterExtension
        final TestCluster cluster = new TestCluster();

        @Test
        void noColumnRunsIntoAnotherOnAPhone() {
            cluster.start(1, (index, node) -> {});
            cluster.node(0).guest().enter("attic");
            Page phone = browser.open(cluster.node(0), "/#/rooms");
            phone.setViewportSize(360, 640);
            assertThat(phone.locator("td.node")).isVisible();
            Assertions.assertThat(phone.evaluate(SPILLS)).isEqualTo(List.of());
        }
    }
}
