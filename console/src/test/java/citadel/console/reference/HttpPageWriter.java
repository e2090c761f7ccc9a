package citadel.console.reference;

import static citadel.fixtures.ReferencePage.table;

import citadel.server.http.Response;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Writes the generated parts of the HTTP reference from the OpenAPI document. */
final class HttpPageWriter {
    private static final String MAP_PARAMETER = "map";

    private record Operation(String title, JsonNode json) {}

    private final JsonNode schemas;
    private final List<Operation> operations;
    /** The objects that the page has linked to, which it must therefore describe. */
    private final NavigableSet<String> linked = new TreeSet<>();

    HttpPageWriter(JsonNode document) {
        schemas = document.at("/components/schemas");
        operations = document.get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> new Operation(
                                method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(), method.getValue())))
                .toList();
    }

    String index() {
        return table(
                "Route | What it does",
                operations.stream()
                        .map(each -> List.of(
                                "[`" + each.title + "`](#"
                                        + each.title
                                                .toLowerCase(Locale.ROOT)
                                                .replaceAll("[^\\w -]", "")
                                                .replace(' ', '-')
                                        + ")",
                                each.json.get("summary").asText())));
    }

    String routes() {
        return operations.stream().map(this::route).collect(Collectors.joining("\n"));
    }

    /** Call it after {@link #routes}. */
    String objects() {
        Map<String, String> sections = new TreeMap<>();
        for (String name = linked.pollFirst(); name != null; name = linked.pollFirst()) {
            if (!sections.containsKey(name)) {
                JsonNode schema = schemas.get(name);
                String summary =
                        schema.has("description") ? schema.get("description").asText() + "\n\n" : "";
                sections.put(name, "### " + name + "\n\n" + summary + fields("Field", schema));
            }
        }
        return String.join("\n", sections.values());
    }

    private String route(Operation operation) {
        List<String> parts = new ArrayList<>(List.of(
                "### " + operation.title + "\n", operation.json.get("summary").asText() + "\n"));
        List<List<String>> parameters = operation
                .json
                .path("parameters")
                .valueStream()
                .filter(each -> !(each.get("name").asText().equals(MAP_PARAMETER)
                        && each.get("required").asBoolean()))
                .map(each -> row(each.get("name").asText(), each.get("required").asBoolean(), each.get("schema"), each))
                .toList();
        if (!parameters.isEmpty()) {
            parts.add(table("Parameter | Type | Meaning", parameters.stream()));
        }
        operation
                .json
                .at("/requestBody/content")
                .properties()
                .forEach(media -> parts.add(fields(
                        media.getKey().equals(Response.JSON) ? "Body field" : "Field of `" + media.getKey() + "`",
                        resolve(media.getValue().get("schema")))));
        JsonNode answer = operation.json.at("/responses/200/content/application~1json/schema");
        if (nameOf(answer).endsWith("Answer")) {
            parts.add(fields("Answer field", resolve(answer)));
        } else {
            parts.add(table(
                    "Status | Body | Meaning",
                    operation
                            .json
                            .get("responses")
                            .propertyStream()
                            .filter(each -> !each.getKey().endsWith("XX"))
                            .map(each -> List.of(
                                    each.getKey(),
                                    body(each.getValue()),
                                    each.getValue().get("description").asText()))));
        }
        return String.join("\n", parts);
    }

    private String body(JsonNode response) {
        return response.path("content")
                .propertyStream()
                .map(media -> media.getValue().has("schema")
                        ? type(media.getValue().get("schema"))
                        : "`" + media.getKey() + "`")
                .collect(Collectors.joining());
    }

    private String fields(String heading, JsonNode object) {
        List<String> required =
                object.path("required").valueStream().map(JsonNode::asText).toList();
        return table(
                heading + " | Type | Meaning",
                object.get("properties")
                        .propertyStream()
                        .map(each -> row(
                                each.getKey(), required.contains(each.getKey()), each.getValue(), each.getValue())));
    }

    private List<String> row(String name, boolean required, JsonNode schema, JsonNode described) {
        return List.of(
                "`" + name + "`" + (required ? "" : "?"),
                type(schema),
                described.path("description").asText());
    }

    private String type(JsonNode schema) {
        String name = nameOf(schema);
        if (name.startsWith("Vector")) {
            return "vector";
        }
        if (name.endsWith("Item") || name.endsWith("Answer")) {
            return name.endsWith("Item") ? "query" : "answer";
        }
        if (!name.isEmpty()) {
            linked.add(name);
            return "[" + name + "](#" + name.toLowerCase(Locale.ROOT) + ")";
        }
        if (schema.has("oneOf") || schema.has("anyOf")) {
            return schema.get(schema.has("oneOf") ? "oneOf" : "anyOf")
                    .valueStream()
                    .map(this::type)
                    .distinct()
                    .collect(Collectors.joining(" or "));
        }
        if (schema.has("enum")) {
            return schema.get("enum")
                    .valueStream()
                    .map(word -> "`" + word.asText() + "`")
                    .collect(Collectors.joining(", "));
        }
        if (schema.has("const")) {
            return "`" + schema.get("const").asText() + "`";
        }
        JsonNode type = schema.get("type");
        return plainType(type.isArray() ? type.get(0).asText() : type.asText(), schema)
                + (type.isArray() ? " or null" : "");
    }

    private String plainType(String type, JsonNode schema) {
        if (type.equals("array")) {
            return "list of " + type(schema.get("items"));
        }
        if (schema.path("additionalProperties").isObject()) {
            return "object of " + type(schema.get("additionalProperties"));
        }
        return switch (schema.path("format").asText()) {
            case "binary" -> "file";
            case "date-time" -> "time (RFC 3339)";
            default ->
                type
                        + bound(" from ", schema.get("minimum"))
                        + bound(" to ", schema.get("maximum"))
                        + (schema.has("default") ? " (`" + schema.get("default").asText() + "` by default)" : "");
        };
    }

    private static String bound(String prefix, JsonNode value) {
        return value == null
                ? ""
                : prefix + value.asText().replace("1.0E-4", "0.0001").replace(".0E", "e");
    }

    private JsonNode resolve(JsonNode reference) {
        return schemas.get(nameOf(reference));
    }

    private static String nameOf(JsonNode schema) {
        return schema.path("$ref").asText().replace(JsonSchemas.REF, "");
    }
}
