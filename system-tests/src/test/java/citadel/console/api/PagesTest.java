package citadel.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.system.TestServer;
import citadel.testing.RawHttp;
import java.io.IOException;
import java.util.List;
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
    void behindAProxyNoHeaderLetsAPageConnectToAnotherHost() throws IOException {
        String token = "0123456789abcdef0123456789abcdef";
        server.set("http.token", "'" + token + "'")
                .set("http.behind_tls_proxy", true)
                .set("http.allowed_hosts", "['game.test']");
        int port = server.start().httpAddress().getPort();
        String login = "Authorization: Bearer " + token;
        String[] others = {"X-Forwarded-Host: other.test", "Forwarded: host=other.test;proto=http"};

        for (String host : List.of("game.test", "game.test:8443", "192.0.2.1", "[2001:db8::1]")) {
            assertThat(RawHttp.get(port, "/play", login, "Host: " + host, others[0], others[1]))
                    .as(host)
                    .contains("; connect-src 'self'\r\n");
        }
        assertThat(RawHttp.get(port, "/play", login, "Host: localhost:9", others[0], others[1]))
                .contains("; connect-src 'self' ws://localhost:"
                        + server.webSocketAddress().getPort() + "\r\n");
        for (String host : List.of("other.test", "localhost.other.test", "localhost wss://other.test")) {
            assertThat(RawHttp.get(port, "/play", login, "Host: " + host))
                    .as(host)
                    .startsWith("HTTP/1.1 403");
        }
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
