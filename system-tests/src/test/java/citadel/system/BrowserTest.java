package citadel.system;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.fixtures.Integration;
import com.microsoft.playwright.Page;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Integration
class BrowserTest {
    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void whatAPageLogsOrThrowsFailsTheTest() {
        Page page = browser.profile().newPage();
        page.setContent("<script>console.error('logged'); throw new Error('thrown')</script>");

        assertThatThrownBy(browser::assertNoErrors).hasMessageContainingAll("logged", "thrown");
        browser.allowError("logged");
        browser.allowError("thrown");
    }
}
