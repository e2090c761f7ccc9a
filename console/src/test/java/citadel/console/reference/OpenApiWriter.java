package citadel.console.reference;

import static citadel.console.reference.JsonSchemas.JSON;

import citadel.server.http.Endpoint;
import citadel.server.http.Response;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the OpenAPI document of some endpoints. */
final class OpenApiWriter {
    private static final String HEAD = """
            {
              "x-generated-from": "The Endpoint declarations in the Java code, by HttpReferenceTest. Do not edit.",
              "openapi": "3.1.0",
              "info": {
                "title": "Citadel Map Server",
                "version": "1",
                "description": "Maps, queries, rooms and stored data. Lengths and vectors are in each map's own axes and units.",
                "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"}
              },
              "servers": [{"url": "/"}],
              "security": [{}, {"bearer": []}, {"basic": []}],
              "paths": {},
              "components": {
                "securitySchemes": {
                  "bearer": {"type": "http", "scheme": "bearer", "description": "http.token, if the server has one."},
                  "basic": {"type": "http", "scheme": "basic", "description": "The token as the password, with any user name."}
                }
              }
            }""";
    private static final int LINE = 120;

    private final JsonSchemas schemas = new JsonSchemas();

    private OpenApiWriter() {}

    static ObjectNode document(List<Endpoint> endpoints) throws IOException {
        OpenApiWriter writer = new OpenApiWriter();
        ObjectNode document = (ObjectNode) JSON.readTree(HEAD);
        for (Endpoint endpoint : endpoints) {
            document.withObjectProperty("paths")
                    .withObjectProperty(endpoint.path())
                    .set(endpoint.method().toLowerCase(Locale.ROOT), writer.operation(endpoint));
        }
        ObjectNode components = document.withObjectProperty("components");
        ObjectNode responses = components.putObject("responses");
        responses.set("Refused", writer.error("The request is at fault."));
        responses.set("Unavailable", writer.error("503 while the server starts or is too busy."));
        components.putObject("schemas").setAll(writer.schemas.named());
        return document;
    }

    /** Keeps on one line whatever fits, which makes the file short and its changes easy to review. */
    static String format(JsonNode json, String indent) {
        String flat = json.toString();
        if (!json.isContainerNode() || indent.length() + flat.length() <= LINE) {
            return flat;
        }
        String inner = indent + "  ";
        Stream<String> lines = json.isArray()
                ? json.valueStream().map(item -> format(item, inner))
                : json.propertyStream().map(each -> '"' + each.getKey() + "\": " + format(each.getValue(), inner));
        return (json.isArray() ? "[" : "{")
                + lines.collect(Collectors.joining(",\n" + inner, "\n" + inner, "\n" + indent))
                + (json.isArray() ? "]" : "}");
    }

    private ObjectNode operation(Endpoint endpoint) {
        ObjectNode json =
                JSON.createObjectNode().put("operationId", endpoint.id()).put("summary", endpoint.summary());
        if (endpoint.needsToken()) {
            ArrayNode security = json.putArray("security");
            List.of("bearer", "basic").forEach(scheme -> security.addObject().putArray(scheme));
        }
        for (Endpoint.Field field : endpoint.parameters()) {
            json.withArrayProperty("parameters")
                    .addObject()
                    .put("name", field.name())
                    .put("in", endpoint.path().contains("{" + field.name() + "}") ? "path" : "query")
                    .put("required", field.required())
                    .put("description", field.description())
                    .set("schema", schemas.of(field, true));
        }
        if (endpoint.body() != null) {
            json.putObject("requestBody").put("required", true).set("content", content(endpoint.body(), true));
        }
        ObjectNode responses = json.putObject("responses");
        endpoint.outcomes().forEach((status, outcome) -> responses.set(status.toString(), response(outcome)));
        responses.putObject("4XX").put("$ref", "#/components/responses/Refused");
        responses.putObject("5XX").put("$ref", "#/components/responses/Unavailable");
        return json;
    }

    private ObjectNode error(String description) {
        return response(
                new Endpoint.Outcome(description, new Endpoint.Content(Response.JSON, Response.ErrorJson.class)));
    }

    private ObjectNode response(Endpoint.Outcome outcome) {
        ObjectNode json = JSON.createObjectNode().put("description", outcome.description());
        return outcome.content() == null ? json : json.set("content", content(outcome.content(), false));
    }

    private ObjectNode content(Endpoint.Content content, boolean inRequest) {
        ObjectNode json = JSON.createObjectNode();
        ObjectNode media = json.putObject(content.mediaType());
        if (content.schema() != null) {
            media.set("schema", schemas.of(content.schema(), inRequest));
        }
        return json;
    }
}
