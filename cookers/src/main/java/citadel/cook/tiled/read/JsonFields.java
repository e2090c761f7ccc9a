package citadel.cook.tiled.read;

import citadel.map.MapException;
import com.fasterxml.jackson.databind.JsonNode;

/** The members of a JSON object. One that is null counts as absent. */
record JsonFields(JsonNode node) implements Fields {
    @Override
    public boolean has(String key) {
        return node.hasNonNull(key);
    }

    @Override
    public String text(String key, String fallback) {
        return has(key) ? node.path(key).asText() : fallback;
    }

    @Override
    public double number(String key, double fallback) throws MapException {
        JsonNode value = node.path(key);
        if (has(key) && !(value.isNumber() && Double.isFinite(value.doubleValue()))) {
            throw value.isTextual()
                    ? badValue(key, value.asText(), "a number, with no quotes")
                    : badValue(key, value.toString(), "a finite number");
        }
        return has(key) ? value.doubleValue() : fallback;
    }

    @Override
    public MapException error(String message) {
        return new MapException(message);
    }

    @Override
    public String describe(String key) {
        return key;
    }

    JsonFields child(String key) {
        return new JsonFields(node.path(key));
    }

    /** The objects of an array, or none if it is absent. */
    Iterable<JsonFields> list(String key) throws MapException {
        JsonNode array = node.path(key);
        if (has(key) && !(array.isArray() && array.valueStream().allMatch(JsonNode::isObject))) {
            throw error(key + " must be an array of objects; save the file again from Tiled");
        }
        return array.valueStream().map(JsonFields::new).toList();
    }
}
