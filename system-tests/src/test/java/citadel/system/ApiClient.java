package citadel.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Calls {@code /v1}, and holds every answer, and every request that succeeds, to the OpenAPI description. */
public record ApiClient(int port, String token) {
    public static final ObjectMapper JSON = new ObjectMapper();

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public ApiClient(int port) {
        this(port, null);
    }

    public ApiClient(TestServer server) {
        this(server.httpAddress().getPort());
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return JSON.readTree(download(path));
    }

    public byte[] download(String path) throws IOException, InterruptedException {
        return expect(200, send("GET", path, ""));
    }

    public JsonNode post(String path, String body) throws IOException, InterruptedException {
        return post(200, path, body);
    }

    public JsonNode post(int status, String path, String body) throws IOException, InterruptedException {
        JsonNode answer = JSON.readTree(expect(status, send("POST", path, body)));
        OpenApi.checkRequest(path, JSON.readTree(body));
        return answer;
    }

    /** The message of an answer that must have this status. */
    public String error(int status, String method, String path, String body) throws IOException, InterruptedException {
        return JSON.readTree(expect(status, send(method, path, body)))
                .get("error")
                .asText();
    }

    /** The headers are names and values in turn. */
    public HttpResponse<byte[]> send(String method, String path, String body, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        HttpResponse<byte[]> response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        OpenApi.checkAnswer(response);
        return response;
    }

    private static byte[] expect(int status, HttpResponse<byte[]> response) {
        assertThat(response.statusCode())
                .as(() -> response.uri() + " gave " + new String(response.body(), UTF_8))
                .isEqualTo(status);
        return response.body();
    }
}
