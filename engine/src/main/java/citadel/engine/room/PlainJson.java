package citadel.engine.room;

import citadel.api.PlainValue;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between JSON and plain values. A null is left out, and an integer of over 64 bits becomes a string of its digits. */
public final class PlainJson {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private PlainJson() {}

    /** Throws {@link IllegalArgumentException}, quoting nothing, if the text is not JSON or is too deep or large. */
    public static PlainValue parse(String json) {
        try {
            return of(JSON.readTree(json), 1);
        } catch (IOException e) {
            throw new IllegalArgumentException("it is not valid JSON", e);
        }
    }

    /** An empty table becomes an object, unless it is known to be a list. */
    public static String write(PlainValue value) {
        return JSON.valueToTree(toJava(value)).toString();
    }

    private static @Nullable Object toJava(PlainValue value) {
        if (value.type() != PlainValue.Type.TABLE
                || !value.items().isEmpty()
                || value.shape() == PlainValue.Shape.LIST) {
            return value.toJava();
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        value.fields().forEach(field -> fields.put(field.getKey().toString(), toJava(field.getValue())));
        return fields;
    }

    private static PlainValue of(JsonNode node, int depth) {
        if (!node.isContainerNode()) {
            return PlainValue.of(
                    switch (node.getNodeType()) {
                        case BOOLEAN -> node.booleanValue();
                        case NUMBER -> node.isBigInteger() ? node.asText() : node.numberValue();
                        default -> node.textValue();
                    });
        }
        if (depth > PlainValue.MAX_DEPTH) {
            throw new IllegalArgumentException("it is nested more than " + PlainValue.MAX_DEPTH + " deep");
        }
        if (node.isArray()) {
            return PlainValue.of(
                    node.valueStream().map(item -> of(item, depth + 1)).toList());
        }
        Map<String, PlainValue> fields = new LinkedHashMap<>();
        node.forEachEntry((name, value) -> fields.put(name, of(value, depth + 1)));
        return PlainValue.of(fields);
    }
}
