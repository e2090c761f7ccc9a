package citadel.console.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.system.OpenApi;
import citadel.system.TestServer;
import citadel.testing.RawHttp;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Who may use the routes that change the game or show stored data. */
class AdminAccessTest {
    private static final String LOCAL = "Host: 127.0.0.1:7350";

    /** Taken from the description, so that a new route of these kinds is covered without being listed here. */
    private static final List<String> ROUTES = OpenApi.operations().stream()
            .filter(route -> route.matches("(?!GET).* /v1/(?!maps|previews).*|GET /v1/storage.*"))
            .map(route -> route.replaceAll("\\{\\w+}", "1"))
            .toList();

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void withNoTokenTheyAreClosedEvenToALocalCaller() throws IOException {
        server.start().guest().enter("a");

        // A proxy that adds no header sends just this.
        assertThat(send("GET /v1/rooms", LOCAL)).startsWith("HTTP/1.1 200");
        assertThat(ROUTES).hasSizeGreaterThanOrEqualTo(8).allSatisfy(route -> {
            assertThat(send(route, LOCAL)).startsWith("HTTP/1.1 401").contains("set CITADEL_HTTP_TOKEN");
            assertThat(send(route, LOCAL, "Authorization: Bearer ")).startsWith("HTTP/1.1 401");
        });
        assertThat(send("HEAD /v1/storage", LOCAL)).startsWith("HTTP/1.1 401");
        assertThat(server.rooms().listRooms()).hasSize(1);
    }

    @Test
    void aBrowserThatHoldsTheTokenLendsItToNoOtherSite() throws IOException {
        AdminGame.setUp(server).start().guest().enter("a");
        String basic =
                "Authorization: Basic " + Base64.getEncoder().encodeToString((":" + AdminGame.TOKEN).getBytes(UTF_8));

        assertThat(ROUTES).allSatisfy(route -> {
            assertThat(send(route, LOCAL)).startsWith("HTTP/1.1 401");
            assertThat(send(route, LOCAL, basic, "Origin: https://example.org")).startsWith("HTTP/1.1 403");
            assertThat(send(route, LOCAL, basic, "Origin: http://127.0.0.1:3000"))
                    .startsWith("HTTP/1.1 403");
            assertThat(send(route, LOCAL, basic, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"))
                    .startsWith("HTTP/1.1 403");
            // After DNS rebinding, the page is of the same origin, but under its own name.
            assertThat(send(route, "Host: example.org:7350", basic, "Origin: http://example.org:7350"))
                    .startsWith("HTTP/1.1 403");
        });
        assertThat(server.rooms().listRooms()).hasSize(1);
        assertThat(send("POST /v1/rooms/1/close", LOCAL, basic, "Origin: http://127.0.0.1:7350"))
                .startsWith("HTTP/1.1 204");
    }

    private String send(String route, String... headers) throws IOException {
        return RawHttp.exchange(
                server.httpAddress().getPort(),
                route + " HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers) + "\r\n\r\n");
    }
}
