package citadel.console.reference;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.console.Console;
import citadel.fixtures.Generated;
import citadel.fixtures.ReferencePage;
import citadel.server.Citadel;
import citadel.server.http.Endpoint;
import citadel.server.http.Router;
import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Generates OpenAPI and the HTTP reference from the routes of a running server. */
class HttpReferenceTest {
    private static Router router;

    @BeforeAll
    static void collectTheRoutes() throws Exception {
        Citadel.builder()
                .httpPort(0)
                .set("transport.websocket.enabled", false)
                .with(new Console())
                .with((context, routes) -> {
                    router = routes;
                    return () -> {};
                })
                .start()
                .close();
    }

    @Test
    void openApiIsCurrent() throws IOException {
        Generated.check(
                "console/src/main/resources/citadel/console/api/openapi.json",
                OpenApiWriter.format(PublishedSchemas.applyTo(OpenApiWriter.document(router.endpoints())), "") + "\n");
    }

    @Test
    void thePageIsCurrent() throws IOException {
        HttpPageWriter writer = new HttpPageWriter(OpenApiWriter.document(router.endpoints()));

        new ReferencePage("docs/reference/http-api.md")
                .with("index", writer.index())
                .with("routes", writer.routes())
                .with("options", writer.queryOptions())
                .with("objects", writer.objects())
                .check();
    }

    @Test
    void everyRouteButThoseOfThePagesIsDeclared() {
        assertThat(router.list())
                .filteredOn(route -> !route.matches("GET /(play/?|favicon.ico|web/.*|vendor/.*)?"))
                .containsExactlyInAnyOrderElementsOf(router.endpoints().stream()
                        .map(each -> each.method() + " " + each.path())
                        .toList())
                .contains("GET /health", "GET /metrics", "GET /v1/cluster");
    }

    @Test
    void everyEndpointHasItsOwnIdAndDeclaresThePartsOfItsPath() {
        assertThat(router.endpoints()).extracting(Endpoint::id).doesNotHaveDuplicates();
        assertThat(router.endpoints())
                .allSatisfy(endpoint -> assertThat(endpoint.parameters())
                        .filteredOn(Endpoint.Field::required)
                        .extracting(Endpoint.Field::name)
                        .isEqualTo(Pattern.compile("\\{(\\w+)}")
                                .matcher(endpoint.path())
                                .results()
                                .map(name -> name.group(1))
                                .toList()));
    }
}
