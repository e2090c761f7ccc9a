package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.system.TestServer;
import citadel.testing.RawHttp;
import java.io.IOException;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardTest {
    private static final String TOKEN = "0123456789abcdef";

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void hostMustBeAnAddressOrAListedName() throws IOException {
        server.set("http.allowed_hosts", "['Game.Example.com']").start();

        for (String host : new String[] {"127.0.0.1:80", "[::1]:7350", "LocalHost", "game.example.com.:443"}) {
            assertThat(status("/metrics", "Host: " + host)).as(host).isEqualTo(200);
        }
        for (String host : new String[] {"example.com", "localhost.example.com", "127.0.0.1.example.com", "[x]", ""}) {
            assertThat(status("/metrics", "Host: " + host)).as(host).isEqualTo(403);
        }
        assertThat(status("/health", "Host: example.com")).isEqualTo(403);
        assertThat(server.refusals("http_host")).isEqualTo(6);
    }

    @Test
    void originMustBeTheServersOwn() throws IOException {
        server.start();

        assertThat(status("/metrics", "Host: localhost:7350", "Origin: http://localhost:7350"))
                .isEqualTo(200);
        for (String origin : new String[] {"https://example.com", "http://localhost:3000", "null"}) {
            assertThat(status("/metrics", "Host: localhost:7350", "Origin: " + origin))
                    .isEqualTo(403);
        }
        assertThat(server.refusals("http_origin")).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"http.bind, \"0.0.0.0:0\"", "http.behind_tls_proxy, true"})
    void anExposedPortWithNoTokenServesOnlyHealth(String key, String value) throws IOException {
        server.set(key, value).start();

        assertThat(status("/health", "Host: balancer.example.com")).isEqualTo(200);
        for (String path : new String[] {"/metrics", "/health/../metrics", "/%6detrics", "/"}) {
            assertThat(status(path, "Host: localhost", "Authorization: Bearer "))
                    .isEqualTo(401);
        }
    }

    @Test
    void aProxyThatTheSettingsOmitDoesNotOpenMetrics() throws IOException {
        server.start();

        assertThat(status("/metrics", "Host: 127.0.0.1", "X-Forwarded-For: 192.0.2.1"))
                .isEqualTo(401);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aTokenThatIsSetIsAlwaysNeeded(boolean proxied) throws IOException {
        server.set("http.token", "'" + TOKEN + "'")
                .set("http.behind_tls_proxy", proxied)
                .start();

        assertThat(status("/health")).isEqualTo(200);
        assertThat(status("/metrics", "Authorization: bearer " + TOKEN)).isEqualTo(200);
        for (String wrong : new String[] {"", TOKEN, "Bearer " + TOKEN + "0", "Bearer " + TOKEN.substring(1)}) {
            assertThat(status("/metrics", "Authorization: " + wrong)).isEqualTo(401);
        }
        assertThat(status("/metrics?token=" + TOKEN)).isEqualTo(401);
        assertThat(server.refusals("http_token")).isEqualTo(5);
    }

    @Test
    void aBrowserIsAskedForTheTokenAndMayGiveItAsThePassword() throws IOException {
        int port = server.set("http.token", "'" + TOKEN + ":x'")
                .start()
                .httpAddress()
                .getPort();

        assertThat(RawHttp.get(port, "/")).startsWith("HTTP/1.1 401").contains("www-authenticate: Basic realm=");
        assertThat(status("/v1/maps", basic("anyone:" + TOKEN + ":x"))).isEqualTo(200);
        assertThat(status("/v1/maps", basic(":" + TOKEN + ":x"))).isEqualTo(200);
        for (String wrong : new String[] {basic(TOKEN + ":x"), basic(TOKEN), basic(":"), "Authorization: Basic !"}) {
            assertThat(status("/v1/maps", wrong)).isEqualTo(401);
        }
    }

    @Test
    void anotherSiteMayOnlyLinkToAPage() throws IOException {
        server.start();

        for (String site : new String[] {"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site"}) {
            assertThat(status("/v1/maps", site, "Sec-Fetch-Dest: document")).isEqualTo(403);
            assertThat(status("/health", site, "Sec-Fetch-Dest: image")).isEqualTo(403);
            assertThat(status("/", site, "Sec-Fetch-Dest: iframe")).isEqualTo(403);
            assertThat(status("/", site, "Sec-Fetch-Dest: document")).isNotEqualTo(403);
        }
        assertThat(status("/v1/maps", "Sec-Fetch-Site: same-origin")).isEqualTo(200);
        assertThat(status("/v1/maps", "Sec-Fetch-Site: none")).isEqualTo(200);
    }

    private static String basic(String credentials) {
        return "Authorization: Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }

    private int status(String path, String... headers) throws IOException {
        return Integer.parseInt(
                RawHttp.get(server.httpAddress().getPort(), path, headers).substring(9, 12));
    }
}
