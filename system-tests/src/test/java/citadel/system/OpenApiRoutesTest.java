package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.console.Console;
import citadel.server.Citadel;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenApiRoutesTest {
    @Test
    void theOpenApiDescriptionHasEveryRouteAndNoOther() throws Exception {
        List<String> routes = new ArrayList<>();
        try (Citadel server = Citadel.builder()
                .httpPort(0)
                .set("transport.websocket.enabled", false)
                .with(new Console())
                .with((context, router) -> {
                    routes.addAll(router.list());
                    return () -> {};
                })
                .start()) {
            assertThat(routes)
                    .filteredOn(route -> route.matches("\\w+ /(v1/.*|health|metrics)"))
                    .containsExactlyInAnyOrderElementsOf(OpenApi.operations());
            ApiClient api = new ApiClient(server.httpAddress().getPort());
            assertThat(api.get("/health").get("state").asText()).isEqualTo("ready");
            assertThat(api.send("GET", "/metrics", "").statusCode()).isEqualTo(200);
            JsonNode served = api.get("/v1/openapi.json");
            assertThat(served.get("openapi").asText()).startsWith("3.1.");
        }
    }
}
