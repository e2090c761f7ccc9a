package citadel.cook.gltf;

import citadel.cook.io.Messages;
import citadel.map.MapException;
import com.fasterxml.jackson.databind.JsonNode;

/**
 * A JSON object of a glTF file, whose values are checked as they are read.
 *
 * @param place where it is in the file, for messages
 */
record Item(String place, JsonNode json) {
    boolean has(String key) {
        return json.hasNonNull(key);
    }

    /** An object inside this one. If it is absent, the result has no keys. */
    Item child(String key) {
        return new Item(place, json.path(key));
    }

    Item extension(String name) {
        return child("extensions").child(name);
    }

    /** Empty if absent. */
    String text(String key) {
        return has(key) ? json.get(key).asText() : "";
    }

    /** The length of a list, which may be absent. */
    int size(String key) throws MapException {
        if (has(key) && !json.get(key).isArray()) {
            throw damaged(key + " is not a list");
        }
        return json.path(key).size();
    }

    /** An object in a list, with a place of its own such as {@code nodes[3] "Wall"}. */
    Item at(String key, int index) throws MapException {
        JsonNode element = json.path(key).path(index);
        String path = (place.isEmpty() ? "" : place + ", ") + key + "[" + index + "]";
        if (!element.isObject()) {
            throw new MapException(path + " is referred to but does not exist; export the level again");
        }
        return new Item(
                element.hasNonNull("name")
                        ? path + " " + Messages.quote(element.get("name").asText())
                        : path,
                element);
    }

    /** A whole number from 0 up. */
    int integer(String key) throws MapException {
        return whole(key, json.path(key));
    }

    int integer(String key, int fallback) throws MapException {
        return has(key) ? integer(key) : fallback;
    }

    int[] integers(String key) throws MapException {
        int[] values = new int[size(key)];
        for (int i = 0; i < values.length; i++) {
            values[i] = whole(key, json.get(key).get(i));
        }
        return values;
    }

    /** A list of finite numbers, which is empty if absent. */
    double[] numbers(String key) throws MapException {
        double[] values = new double[size(key)];
        for (int i = 0; i < values.length; i++) {
            JsonNode value = json.get(key).get(i);
            values[i] = value.asDouble();
            if (!value.isNumber() || !Double.isFinite(values[i])) {
                throw damaged(key + " holds something that is not a finite number");
            }
        }
        return values;
    }

    /** A list of as many numbers as its default has. */
    double[] vector(String key, double... fallback) throws MapException {
        double[] values = has(key) ? numbers(key) : fallback;
        if (values.length != fallback.length) {
            throw damaged(key + " has " + values.length + " numbers, not " + fallback.length);
        }
        return values;
    }

    MapException error(String message) {
        return new MapException(place.isEmpty() ? message : place + ": " + message);
    }

    MapException damaged(String cause) {
        return error(cause + "; export the level again");
    }

    private int whole(String key, JsonNode value) throws MapException {
        if (!value.canConvertToExactIntegral() || !value.canConvertToInt() || value.intValue() < 0) {
            throw damaged(
                    key + (value.isMissingNode() ? " is missing" : " is not a whole number from 0 to 2147483647"));
        }
        return value.intValue();
    }
}
