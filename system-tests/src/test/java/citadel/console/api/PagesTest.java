package citadel.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.system.TestServer;
import citadel.testing.RawHttp;
import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PagesTest {
    private static final String MODULE = "/vendor/three/examples/jsm/loaders/GLTFLoader.js";

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void aFileHasItsTypeAndIsNotSentAgainToAClientThatHoldsIt() throws IOException {
        int port = server.start().httpAddress().getPort();
        String answer = RawHttp.get(port, MODULE);
        String tag = Pattern.compile("etag: (.*)")
                .matcher(answer)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);

        assertThat(answer)
                .startsWith("HTTP/1.1 200")
                .contains("content-type: text/javascript", "cross-origin-resource-policy: same-origin")
                .contains("x-frame-options: DENY", "export { GLTFLoader }");
        assertThat(RawHttp.get(port, MODULE, "If-None-Match: " + tag))
                .startsWith("HTTP/1.1 304")
                .endsWith("\r\n\r\n");
        assertThat(RawHttp.exchange(port, "HEAD " + MODULE + " HTTP/1.0\r\n\r\n"))
                .contains("content-length: " + answer.split("\r\n\r\n", 2)[1].getBytes(UTF_8).length)
                .endsWith("\r\n\r\n");
    }

    @Test
    void noPathLeadsOutOfThePagesFolders() throws IOException {
        int port = server.start().httpAddress().getPort();

        for (String path : new String[] {
            "/web/../server/api/openapi.json",
            "/web/%2e%2e/server/api/openapi.json",
            "/web/..%2Fserver%2Fapi%2Fopenapi.json",
            "/web/..%5Cserver%5Capi%5Copenapi.json",
            "/web//citadel/console/api/openapi.json",
            "/web/console/",
            "/web/client/package.json",
            "/web/a%00.js"
        }) {
            assertThat(RawHttp.get(port, path)).as(path).startsWith("HTTP/1.1 404");
        }
    }
}
