package citadel.console.reference;

import static citadel.fixtures.ReferencePage.table;

import citadel.server.http.Response;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the generated parts of the HTTP reference from the OpenAPI document. */
final class HttpPageWriter {
    /** The page explains these once, in its prose or in the table of query options. */
    private static final Set<String> COMMON_PARAMETERS = Set.of("map", "revision");

    private static final Set<String> QUERY_OPTIONS = Set.of("agent", "costs", "surf");

    private record Operation(String title, JsonNode json) {
        String link() {
            String anchor =
                    title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
            return "[`" + title.replace("GET ", "").replaceAll("(POST )?/v1/maps/\\{map}/", "") + "`](#" + anchor + ")";
        }

        String topic() {
            if (title.contains("/maps")) {
                return title.startsWith("GET") ? "Maps and downloads" : "Queries";
            }
            if (title.contains("/previews")) {
                return "Previews";
            }
            if (json.has("security")) {
                return "[Control and stored data](../operate/admin.md)";
            }
            return title.matches(".*/(rooms|script-errors).*") ? "Rooms" : "The server";
        }
    }

    private final JsonNode schemas;
    private final List<Operation> operations;
    /** The objects that the page has linked to, which it must therefore describe. */
    private final NavigableSet<String> linked = new TreeSet<>(Set.of("Error"));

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
        Map<String, String> topics = operations.stream()
                .collect(Collectors.groupingBy(
                        Operation::topic,
                        LinkedHashMap::new,
                        Collectors.mapping(Operation::link, Collectors.joining(", "))));
        return table("Topic | Routes", topics.entrySet().stream().map(each -> List.of(each.getKey(), each.getValue())));
    }

    String queryOptions() {
        ObjectNode query = schemas.get("PathQuery").deepCopy();
        query.withObjectProperty("properties").retain(QUERY_OPTIONS);
        return fields("Option", query);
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
        JsonNode json = operation.json;
        String heading = "### " + operation.title + "\n\n" + json.get("summary").asText()
                + (json.has("security") ? " It [always needs the token](../operate/admin.md#the-token)." : "");
        if (operation.title.startsWith("OPTIONS")) {
            return heading + "\n";
        }
        List<String> parts = new ArrayList<>(List.of(heading + "\n"));
        List<List<String>> parameters = json.path("parameters")
                .valueStream()
                .filter(each ->
                        !COMMON_PARAMETERS.contains(each.get("name").asText()) || !operation.title.contains("{map}"))
                .map(each -> row(each.get("name").asText(), each.get("required").asBoolean(), each.get("schema"), each))
                .toList();
        if (!parameters.isEmpty()) {
            parts.add(table("Parameter | Type | Meaning", parameters.stream()));
        }
        JsonNode answer = json.at("/responses/200/content/application~1json/schema");
        if (nameOf(answer).endsWith("Answer")) {
            parts.addAll(query(resolve(json.at("/requestBody/content/application~1json/schema")), resolve(answer)));
            return String.join("\n", parts);
        }
        json.at("/requestBody/content")
                .propertyStream()
                .filter(media -> !media.getValue().get("schema").isEmpty())
                .forEach(media -> parts.add(fields(
                        media.getKey().equals(Response.JSON) ? "Body field" : "Field of `" + media.getKey() + "`",
                        resolve(media.getValue().get("schema")))));
        parts.add(json.get("responses")
                .propertyStream()
                .filter(each -> !each.getKey().matches("304|.XX"))
                .map(each -> "- " + each.getKey() + body(each.getValue()) + ": "
                        + each.getValue().get("description").asText() + "\n")
                .collect(Collectors.joining()));
        return String.join("\n", parts);
    }

    private List<String> query(JsonNode request, JsonNode answer) {
        ObjectNode own = request.deepCopy();
        own.withObjectProperty("properties").remove(QUERY_OPTIONS);
        String options = request.get("properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(QUERY_OPTIONS::contains)
                .map(name -> "`" + name + "`")
                .collect(Collectors.joining(", "));
        return Stream.of(
                        fields("Body field", own),
                        options.isEmpty() ? "" : "[Options](#queries): " + options + ".\n",
                        fields("Answer field", answer))
                .filter(part -> !part.isEmpty())
                .toList();
    }

    private String body(JsonNode response) {
        return response.path("content")
                .propertyStream()
                .map(media -> media.getValue().has("schema")
                        ? type(media.getValue().get("schema"))
                        : "`" + media.getKey() + "`")
                .filter(type -> !type.startsWith("[Error]"))
                .map(type -> ", " + type)
                .collect(Collectors.joining());
    }

    /** Fields whose names need no explanation share a row by type. If all are such, a sentence replaces the table. */
    private String fields(String heading, JsonNode object) {
        List<String> required =
                object.path("required").valueStream().map(JsonNode::asText).toList();
        Map<List<String>, String> names = new LinkedHashMap<>();
        object.get("properties").properties().forEach(each -> {
            List<String> row = row(each.getKey(), required.contains(each.getKey()), each.getValue(), each.getValue());
            names.merge(row.subList(1, 3), row.get(0), (first, second) -> first + ", " + second);
        });
        if (names.keySet().stream().allMatch(row -> row.get(1).isEmpty())) {
            return names.entrySet().stream()
                    .map(each -> each.getValue() + " (" + each.getKey().get(0) + ")")
                    .collect(Collectors.joining("; ", heading + "s: ", ".\n"));
        }
        return table(
                heading + " | Type | Meaning",
                names.entrySet().stream()
                        .map(each -> List.of(
                                each.getValue(),
                                each.getKey().get(0),
                                each.getKey().get(1))));
    }

    private List<String> row(String name, boolean required, JsonNode schema, JsonNode described) {
        String type = type(schema);
        String description = described.path("description").asText();
        return List.of(
                "`" + name + "`" + (required ? "" : "?"),
                // A range that the description gives is not repeated in the type.
                description.matches(".*[Ff]rom \\d.* to \\d.*") ? type.replaceAll(" from \\S+ to \\S+", "") : type,
                description);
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
        if (type == null) {
            return "any JSON";
        }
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
