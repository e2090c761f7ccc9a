package citadel.console.reference;

import citadel.console.inspect.GridStatistics;
import citadel.map.Vec3;
import citadel.server.http.Endpoint;
import citadel.server.http.Json;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the schemas that an {@link Endpoint} declares into JSON Schema, and collects those that have names. */
final class JsonSchemas {
    static final ObjectMapper JSON = new ObjectMapper();
    static final String REF = "#/components/schemas/";

    private static final Pattern RANGE = Pattern.compile("[Ff]rom (\\d+) to (\\d+)");

    /** The maps that can have only these keys. */
    private static final Map<String, List<String>> MAP_KEYS =
            Map.of("try_agent", List.of("radius", "height", "climb", "slope"));

    private final Map<String, ObjectNode> named = new TreeMap<>();

    Map<String, ObjectNode> named() {
        return named;
    }

    /** A request may write a vector in either of two ways. An answer always writes it as a list. */
    ObjectNode of(Object schema, boolean inRequest) {
        if (schema instanceof Endpoint.Shape shape) {
            ObjectNode object = object();
            shape.fields()
                    .forEach(field -> add(
                            object,
                            field.name(),
                            field.required(),
                            described(of(field, inRequest), field.description())));
            return define(shape.name(), object);
        }
        if (schema instanceof Endpoint.Field field) {
            Map<String, Object> keywords = new TreeMap<>(field.keywords());
            boolean nullable = Boolean.TRUE.equals(keywords.remove("nullable"));
            ObjectNode json = of(field.schema(), inRequest).setAll(of(keywords, inRequest));
            return nullable ? orNull(json) : json;
        }
        if (schema instanceof Map<?, ?> keywords) {
            ObjectNode json = JSON.createObjectNode();
            new TreeMap<>(keywords).forEach((keyword, value) -> json.set((String) keyword, valueOf(value, inRequest)));
            return json;
        }
        return ofClass((Class<?>) schema, inRequest);
    }

    private JsonNode valueOf(Object value, boolean inRequest) {
        if (value instanceof List<?> list) {
            return JSON.createArrayNode()
                    .addAll(list.stream().map(item -> valueOf(item, inRequest)).toList());
        }
        boolean isSchema = value instanceof Map || value instanceof Class || value instanceof Endpoint.Shape;
        return isSchema ? of(value, inRequest) : JSON.valueToTree(value);
    }

    private ObjectNode ofClass(Class<?> type, boolean inRequest) {
        if (type == Vec3.class) {
            return inRequest ? vectorInput() : vector();
        }
        if (type == byte[].class) {
            return typed("string").put("format", "binary");
        }
        if (type.isArray()) {
            return typed("array").set("items", ofClass(type.getComponentType(), inRequest));
        }
        if (type.isEnum()) {
            return words(Stream.of(type.getEnumConstants()));
        }
        if (type.isRecord()) {
            ObjectNode object = described(object(), new RecordJavadoc(type).summary());
            addComponents(type, object);
            return define(
                    type == GridStatistics.class
                            ? "LayerFigures"
                            : type.getSimpleName().replaceAll("Json$", ""),
                    object);
        }
        return switch (type.getSimpleName()) {
            case "Object" -> JSON.createObjectNode();
            case "String" -> typed("string");
            case "Instant" -> typed("string").put("format", "date-time");
            case "boolean", "Boolean" -> typed("boolean");
            case "int", "Integer", "long", "Long" -> typed("integer");
            case "float", "double", "Double", "Number" -> typed("number");
            default -> throw new AssertionError("no JSON Schema for " + type);
        };
    }

    private void addComponents(Class<?> type, ObjectNode object) {
        RecordJavadoc javadoc = new RecordJavadoc(type);
        for (RecordComponent component : type.getRecordComponents()) {
            if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
                addComponents(component.getType(), object);
                continue;
            }
            boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
            boolean optional = component.getAccessor().isAnnotationPresent(JsonInclude.class)
                    || (nullable && type.isAnnotationPresent(JsonInclude.class));
            Json.OneOf enums = component.getAnnotation(Json.OneOf.class);
            ObjectNode schema = enums == null
                    ? ofType(component.getAnnotatedType())
                    : words(Stream.of(enums.value())
                            .flatMap(each -> Stream.of(each.getEnumConstants()))
                            .filter(constant -> !List.of(enums.except()).contains(constant.name())));
            String name = component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            if (MAP_KEYS.containsKey(name)) {
                JsonNode value = schema.replace("additionalProperties", BooleanNode.FALSE);
                MAP_KEYS.get(name)
                        .forEach(key -> schema.withObjectProperty("properties").set(key, value));
            }
            add(
                    object,
                    name,
                    !optional,
                    described(nullable && !optional ? orNull(schema) : schema, javadoc.of(component.getName())));
        }
    }

    private ObjectNode ofType(AnnotatedType type) {
        if (!(type instanceof AnnotatedParameterizedType generic)) {
            return ofClass((Class<?>) type.getType(), false);
        }
        Class<?> raw = (Class<?>) ((ParameterizedType) type.getType()).getRawType();
        AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
        if (Map.class.isAssignableFrom(raw)) {
            return arguments[1].getType() instanceof Class && arguments[1].getType() != Object.class
                    ? typed("object").set("additionalProperties", ofType(arguments[1]))
                    : typed("object");
        }
        return raw == Json.Text.class ? ofType(arguments[0]) : typed("array").set("items", ofType(arguments[0]));
    }

    private ObjectNode vector() {
        ObjectNode list = typed("array").put("minItems", 3).put("maxItems", 3).set("items", typed("number"));
        return define("Vector", described(list, "`[x, y, z]`, in the map's own axes and units."));
    }

    private ObjectNode vectorInput() {
        ObjectNode parts = object();
        List.of("x", "y", "z").forEach(axis -> add(parts, axis, true, typed("number")));
        ObjectNode either = JSON.createObjectNode();
        either.putArray("oneOf").add(vector()).add(parts);
        return define("VectorInput", described(either, "A list or an object. Each part is within 1e18 of 0."));
    }

    private ObjectNode define(String name, ObjectNode schema) {
        ObjectNode earlier = named.putIfAbsent(name, schema);
        if (earlier != null && !earlier.equals(schema)) {
            throw new AssertionError("two different schemas are named " + name);
        }
        return JSON.createObjectNode().put("$ref", REF + name);
    }

    /** A description that gives a range, as in "from 0 to 15", also bounds a number. */
    private static ObjectNode described(ObjectNode schema, String description) {
        Matcher range = RANGE.matcher(description);
        if (schema.path("type").asText().matches("integer|number") && range.find()) {
            schema.put("minimum", Integer.parseInt(range.group(1))).put("maximum", Integer.parseInt(range.group(2)));
        }
        return description.isEmpty() ? schema : schema.put("description", description);
    }

    private static void add(ObjectNode object, String name, boolean required, ObjectNode schema) {
        object.withObjectProperty("properties").set(name, schema);
        if (required) {
            object.withArrayProperty("required").add(name);
        }
    }

    private static ObjectNode orNull(ObjectNode schema) {
        if (schema.isEmpty()) {
            return schema;
        }
        if (schema.has("type") && !schema.has("enum")) {
            return schema.set(
                    "type", JSON.createArrayNode().add(schema.get("type")).add("null"));
        }
        return JSON.createObjectNode()
                .set("oneOf", JSON.createArrayNode().add(schema).add(typed("null")));
    }

    private static ObjectNode words(Stream<?> constants) {
        List<String> words = constants
                .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT))
                .toList();
        return typed("string").set("enum", JSON.valueToTree(words));
    }

    private static ObjectNode object() {
        return typed("object").put("additionalProperties", false);
    }

    private static ObjectNode typed(String type) {
        return JSON.createObjectNode().put("type", type);
    }
}
