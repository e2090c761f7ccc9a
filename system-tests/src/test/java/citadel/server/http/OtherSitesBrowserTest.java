package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Integration;
import citadel.spatial.Level;
import citadel.system.Browser;
import citadel.system.TestServer;
import citadel.testing.TestLevels;
import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Chromium lets a page on a second port do with the server, and the server's own pages with that port. */
@Integration
class OtherSitesBrowserTest {
    private static final String RAYCASTS = "citadel_queries_total{kind=\"raycast\"}";
    /** Gives, for each way to use the server, whether the page got anything. */
    private static final String ATTEMPTS = """
            async (base) => {
              const works = (promise) => promise.then(() => true, () => false);
              const load = (tag, path, more) => works(new Promise((onload, onerror) => document.body.append(
                Object.assign(document.createElement(tag), { src: base + path, onload, onerror }, more))));
              const body = '{"origin": [1, 1, 1], "displacement": [0, -2, 0]}';
              return {
                read: await works(fetch(base + "/v1/maps")),
                post: await works(fetch(base + "/v1/maps/yard/raycast", { method: "POST", mode: "no-cors", body })),
                image: await load("img", "/v1/maps/yard/thumbnail.png"),
                script: await load("script", "/vendor/three/build/three.core.min.js", { type: "module" }),
              };
            }""";

    @RegisterExtension
    final TestServer server = new TestServer().maps(new LoadedMap("yard", Level.withoutNavigation(TestLevels.yard())));

    @RegisterExtension
    final Browser browser = new Browser();

    private final AtomicInteger visits = new AtomicInteger();
    private HttpServer otherSite;
    private String base;

    @BeforeEach
    void start() throws IOException {
        base = "http://127.0.0.1:" + server.start().httpAddress().getPort();
        byte[] page = ("<!doctype html><a href='" + base + "/'>Console</a>").getBytes(UTF_8);
        otherSite = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        otherSite.createContext("/", exchange -> {
            visits.incrementAndGet();
            exchange.getResponseHeaders().set("content-type", "text/html");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
            exchange.close();
        });
        otherSite.start();
    }

    @AfterEach
    void stop() {
        if (otherSite != null) {
            otherSite.stop(0);
        }
    }

    /** To a browser, the first is the same site on another port, and the second is another site. */
    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost"})
    void anotherPageCanOnlyLinkToTheConsole(String host) {
        List.of("CORS policy", "Failed to load resource", "frame-ancestors").forEach(browser::allowError);
        Page page = browser.profile().newPage();
        page.navigate("http://" + host + ":" + otherSite.getAddress().getPort());

        assertThat(page.evaluate(ATTEMPTS, base)).isEqualTo(all(false));
        page.evaluate("""
                (src) => new Promise((onload) =>
                  document.body.append(Object.assign(document.createElement("iframe"), { src, onload })))""", base);
        assertThat(page.frames().get(1).url()).startsWith("chrome-error:");
        assertThat(server.refusals("http_origin")).isEqualTo(5);
        assertThat(server.metric(RAYCASTS)).isZero();

        page.getByText("Console").click();
        page.getByText("yard").first().waitFor();
    }

    @Test
    void theConsoleReachesItsOwnPortsAndNoOtherAndRunsNoInlineScript() {
        browser.allowError("Content Security Policy");
        Page page = browser.open(server, "/");

        assertThat(page.evaluate(ATTEMPTS, base)).isEqualTo(all(true));
        assertThat(server.metric(RAYCASTS)).isEqualTo(1);
        assertThat(page.evaluate("""
                        (url) => new Promise((done) =>
                          Object.assign(new WebSocket(url), { onopen: () => done(true), onerror: () => done(false) }))""", server.webSocketUri().toString())).isEqualTo(true);
        assertThat(page.evaluate(
                        ATTEMPTS, "http://127.0.0.1:" + otherSite.getAddress().getPort()))
                .isEqualTo(all(false));
        assertThat(visits).hasValue(0);
        assertThat(page.evaluate("""
                        () => {
                          document.body.append(Object.assign(document.createElement("script"), { text: "ran = 1" }));
                          return "ran" in window;
                        }""")).isEqualTo(false);
    }

    private static Map<String, Boolean> all(boolean outcome) {
        return Map.of("read", outcome, "post", outcome, "image", outcome, "script", outcome);
    }
}
