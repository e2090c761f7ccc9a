package citadel.system;

import static citadel.system.ApiClient.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The shipped description of the API, and checks against it by a JSON Schema validator. */
public final class OpenApi {
    private static final JsonNode DOCUMENT = read();
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();

    private OpenApi() {}

    /** Each as in {@code GET /v1/maps/{map}}. */
    public static List<String> operations() {
        return DOCUMENT.get("paths").properties().stream()
                .flatMap(path -> path.getValue().properties().stream()
                        .filter(method -> method.getValue().has("responses"))
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
    }

    static void checkRequest(String path, JsonNode body) {
        check(operation("POST", path).at("/requestBody/content/application~1json/schema"), body);
    }

    static void checkAnswer(HttpResponse<byte[]> answer) throws IOException {
        JsonNode responses =
                operation(answer.request().method(), answer.uri().getRawPath()).get("responses");
        String status = String.valueOf(answer.statusCode());
        JsonNode response = responses.path(responses.has(status) ? status : status.charAt(0) + "XX");
        assertThat(response.isObject()).as("%s is described", answer).isTrue();
        if (answer.body().length > 0) {
            String type = answer.headers().firstValue("content-type").orElseThrow();
            JsonNode content = (response.has("$ref")
                            ? DOCUMENT.at(response.get("$ref").asText().substring(1))
                            : response)
                    .path("content");
            assertThat(content.has(type)).as("%s may be %s", answer, type).isTrue();
            if (type.equals("application/json")) {
                check(content.get(type).get("schema"), JSON.readTree(answer.body()));
            }
        }
    }

    private static JsonNode operation(String method, String path) {
        return DOCUMENT.get("paths").properties().stream()
                .filter(each -> path.split("\\?", 2)[0].matches(each.getKey().replaceAll("\\{\\w+}", "[^/]*")))
                .map(each -> each.getValue().path(method.toLowerCase(Locale.ROOT)))
                .filter(JsonNode::isObject)
                .findFirst()
                .orElseThrow(() -> new AssertionError(method + " " + path + " is not described"));
    }

    private static void check(JsonNode schema, JsonNode value) {
        assertThat(SCHEMAS.computeIfAbsent(schema, OpenApi::compile).validate(value))
                .as("departures from %s", schema)
                .isEmpty();
    }

    private static Schema compile(JsonNode schema) {
        ObjectNode whole = schema.deepCopy();
        whole.set("$defs", DOCUMENT.at("/components/schemas"));
        return REGISTRY.getSchema(whole.toString().replace("#/components/schemas/", "#/$defs/"));
    }

    private static JsonNode read() {
        try (InputStream in = OpenApi.class.getResourceAsStream("/citadel/console/api/openapi.json")) {
            return JSON.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
