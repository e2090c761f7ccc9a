package citadel.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.system.TestServer;
import citadel.testing.RawHttp;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpApiTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void healthNamesTheNode() throws Exception {
        server.set("server.node_id", "'eu \"1\" é'").start();
        HttpResponse<String> response = request("GET", "/health?probe=1");
        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.headers().firstValue("content-type")).contains("application/json");
        JsonNode body = new ObjectMapper().readTree(response.body());
        assertThat(body.get("status").asText()).isEqualTo("healthy");
        assertThat(body.get("node_id").asText()).isEqualTo("eu \"1\" é");
        assertThat(body.get("version").asText()).isNotBlank();
    }

    @ParameterizedTest
    @CsvSource({"GET, /v2, 404", "GET, /healthz, 404", "POST, /health, 405"})
    void anythingElseIsAJsonError(String method, String path, int status) throws Exception {
        server.start();
        HttpResponse<String> response = request(method, path);
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(new ObjectMapper().readTree(response.body()).get("error").asText())
                .contains("/health");
    }

    @Test
    void aProbeWithOptionsGetsTheHealth() throws IOException {
        assertThat(RawHttp.exchange(server.start().httpAddress().getPort(), "OPTIONS /health HTTP/1.0\r\n\r\n"))
                .startsWith("HTTP/1.1 200")
                .contains("\"state\":\"ready\"");
    }

    @Test
    void headHasNoBodyAndGarbageGetsA400() throws IOException {
        int http = server.start().httpAddress().getPort();
        assertThat(RawHttp.exchange(http, "HEAD /health HTTP/1.0\r\n\r\n"))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\n");
        assertThat(RawHttp.exchange(http, "not http at all\r\n\r\n"))
                .startsWith("HTTP/1.1 400")
                .contains("{\"error\":");
    }

    @Test
    void plainHttpOnTheWebSocketPortIsToldWhatThePortIsFor() throws IOException {
        assertThat(RawHttp.exchange(
                        server.start().webSocketAddress().getPort(), "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"))
                .startsWith("HTTP/1.1 426")
                .contains("WebSocket connections only");
    }

    private HttpResponse<String> request(String method, String path) throws IOException, InterruptedException {
        URI uri = URI.create("http://127.0.0.1:" + server.httpAddress().getPort() + path);
        HttpRequest request = HttpRequest.newBuilder(uri)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }
}
