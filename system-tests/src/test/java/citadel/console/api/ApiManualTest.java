package citadel.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.server.catalog.CatalogLoader;
import citadel.system.ApiClient;
import citadel.system.TestServer;
import citadel.testing.Page;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ApiManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("\\$ curl localhost:7350(\\S+) -d '([^']*)'\n(.*)\n");

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void theExamplesAnswerAsShown(@TempDir Path cache) throws Exception {
        ApiClient api = new ApiClient(
                server.maps(CatalogLoader.load(Corpus.projectRoot().resolve("maps"), cache))
                        .start());
        String page = Page.read("http-api.md").text();
        List<MatchResult> examples = EXAMPLE.matcher(page).results().toList();

        assertThat(examples).hasSize(page.split("\\$ curl", -1).length - 1).isNotEmpty();
        for (MatchResult example : examples) {
            byte[] answer = api.send("POST", example.group(1), example.group(2)).body();
            assertThat(new String(answer, UTF_8).strip())
                    .matches(Pattern.quote(example.group(3)).replace("...", "\\E.+\\Q"));
        }
        // These have markers and a 2D floor, which the description must admit too.
        assertThat(api.get("/v1/maps").findValues("rotation")).isNotEmpty();
    }
}
