package citadel.server.storage;

import citadel.api.PlainValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Plain values as the JSON of an export. Unlike {@code json.encode}, it loses nothing: what JSON has no form for is an
 * object that names its type. Exports of every release must stay readable, so a form never changes its meaning.
 */
final class ExportedValues {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Set<String> TABLE_MEMBERS = Set.of("shape", "items", "fields", "pairs");
    /** JSON parsers limit the length of a member's name. */
    private static final int MAX_NAME_BYTES = 1024;

    private ExportedValues() {}

    static JsonNode toJson(PlainValue value) {
        return switch (value.type()) {
            case NIL -> JSON.nullNode();
            case BOOLEAN -> JSON.booleanNode(value.isTrue());
            case INTEGER -> JSON.numberNode(value.asLong());
            case FLOAT ->
                Double.isFinite(value.asDouble())
                        ? JSON.numberNode(value.asDouble())
                        : JSON.objectNode().put("float", String.valueOf(value.asDouble()));
            case STRING ->
                isText(value)
                        ? JSON.textNode(value.asString())
                        : JSON.objectNode().put("base64", Base64.getEncoder().encodeToString(value.asBytes()));
            case TABLE -> tableToJson(value);
        };
    }

    private static JsonNode tableToJson(PlainValue value) {
        ObjectNode table = JSON.objectNode();
        if (value.shape() != PlainValue.Shape.UNKNOWN) {
            table.put("shape", value.shape().name().toLowerCase(Locale.ROOT));
        }
        value.items().forEach(item -> table.withArrayProperty("items").add(toJson(item)));
        List<Map.Entry<PlainValue, PlainValue>> fields = value.fields();
        boolean hasNames = fields.stream()
                .map(Map.Entry::getKey)
                .allMatch(key -> isText(key) && key.asBytes().length <= MAX_NAME_BYTES);
        for (Map.Entry<PlainValue, PlainValue> field : fields) {
            if (hasNames) {
                table.withObjectProperty("fields").set(field.getKey().asString(), toJson(field.getValue()));
            } else {
                table.withArrayProperty("pairs")
                        .addArray()
                        .add(toJson(field.getKey()))
                        .add(toJson(field.getValue()));
            }
        }
        return table;
    }

    /** Throws {@link IllegalArgumentException} for JSON that {@link #toJson} would not write. */
    static PlainValue fromJson(JsonNode json) {
        if (json.isNull() || json.isBoolean()) {
            return PlainValue.of(json.isNull() ? null : json.booleanValue());
        } else if (json.isIntegralNumber()) {
            require(json.canConvertToLong(), "an integer has more than 64 bits");
            return PlainValue.of(json.longValue());
        } else if (json.isNumber()) {
            return PlainValue.of(json.doubleValue());
        } else if (json.isTextual()) {
            return text(json.textValue());
        } else if (json.size() == 1 && json.path("float").isTextual()) {
            return PlainValue.of(Double.parseDouble(json.path("float").textValue()));
        } else if (json.size() == 1 && json.path("base64").isTextual()) {
            return PlainValue.of(Base64.getDecoder().decode(json.path("base64").textValue()));
        }
        return tableFromJson(json);
    }

    private static PlainValue tableFromJson(JsonNode json) {
        require(
                json.isObject()
                        && json.properties().stream().allMatch(member -> TABLE_MEMBERS.contains(member.getKey()))
                        && (!json.has("fields") || json.path("fields").isObject()),
                "a table must be an object such as {\"items\": [...], \"fields\": {...}}");
        PlainValue.Shape shape = switch (json.path("shape").asText("unknown")) {
            case "list" -> PlainValue.Shape.LIST;
            case "map" -> PlainValue.Shape.MAP;
            case "unknown" -> PlainValue.Shape.UNKNOWN;
            default -> throw new IllegalArgumentException("a shape must be \"list\" or \"map\"");
        };
        List<PlainValue> items = new ArrayList<>();
        array(json, "items").forEach(item -> items.add(fromJson(item)));
        List<Map.Entry<PlainValue, PlainValue>> fields = new ArrayList<>();
        json.path("fields")
                .properties()
                .forEach(field -> fields.add(Map.entry(text(field.getKey()), fromJson(field.getValue()))));
        for (JsonNode pair : array(json, "pairs")) {
            require(pair.isArray() && pair.size() == 2, "a pair must be [key, value]");
            fields.add(Map.entry(fromJson(pair.get(0)), fromJson(pair.get(1))));
        }
        return PlainValue.table(shape, items, fields);
    }

    private static JsonNode array(JsonNode table, String name) {
        require(!table.has(name) || table.get(name) instanceof ArrayNode, name + " must be an array");
        return table.path(name);
    }

    private static PlainValue text(String text) {
        PlainValue value = PlainValue.of(text);
        require(value.asString().equals(text), "a string has half of a surrogate pair");
        return value;
    }

    private static boolean isText(PlainValue value) {
        return value.type() == PlainValue.Type.STRING && value.equals(PlainValue.of(value.asString()));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
