package citadel.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.server.config.Settings;
import citadel.system.ApiClient;
import citadel.system.OpenApi;
import citadel.testing.RawHttp;
import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class GatewayTest {
    private final byte[] held = new byte[32 << 20];

    @Test
    void beforeTheMapsAreLoadedItIsAliveButNotReady() throws Exception {
        try (Gateway gateway = new Gateway(Settings.parse("http.bind = '127.0.0.1:0'"))) {
            int port = gateway.httpAddress().getPort();

            assertThat(RawHttp.get(port, "/health"))
                    .startsWith("HTTP/1.1 503")
                    .contains("\"status\":\"unhealthy\",\"state\":\"starting\"");
            assertThat(RawHttp.get(port, "/health?probe=live")).startsWith("HTTP/1.1 200");
            ApiClient api = new ApiClient(port);
            assertThat(api.error(503, "GET", "/v1/maps", "")).contains("still loading");
            assertThat(api.error(503, "GET", "/v1/server", "")).contains("still loading");
            assertThat(api.error(503, "POST", "/v1/maps/any/path", "{}")).contains("still loading");
        }
    }

    @Test
    void theOpenApiDescriptionHasEveryRouteAndNoOther() throws Exception {
        try (Gateway gateway = new Gateway(Settings.parse("http.bind = '127.0.0.1:0'"))) {
            assertThat(gateway.routes())
                    .filteredOn(route -> route.contains(" /v1/"))
                    .containsExactlyInAnyOrderElementsOf(OpenApi.operations());
            JsonNode served = new ApiClient(gateway.httpAddress().getPort()).get("/v1/openapi.json");
            assertThat(served.get("openapi").asText()).startsWith("3.1.");
        }
    }

    @Test
    void theHeapAfterACollectionHoldsWhatIsStillInUse() throws Exception {
        try (Gateway gateway = new Gateway(Settings.parse("http.bind = '127.0.0.1:0'"))) {
            System.gc();

            assertThat(gateway.metrics()
                            .registry()
                            .get("citadel.heap.after.gc")
                            .gauge()
                            .value())
                    .isBetween(
                            (double) held.length, (double) Runtime.getRuntime().maxMemory());
        }
    }
}
