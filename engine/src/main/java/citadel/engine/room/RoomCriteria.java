package citadel.engine.room;

import citadel.api.MatchRequest.Interval;
import citadel.api.RoomMetadata;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A client's filter on rooms. It says nothing of seats, or of whether a room is listed.
 *
 * @param metadata the values that a room's metadata must have
 * @param ranges the numbers of a room's metadata that must lie within a range
 */
record RoomCriteria(
        @Nullable String map,
        @Nullable String mode,
        @Nullable String namePrefix,
        Map<String, Object> metadata,
        Map<String, Interval> ranges) {
    RoomCriteria {
        metadata = RoomMetadata.copyOf(metadata);
        ranges = Map.copyOf(ranges);
    }

    /**
     * Reads the fields of a request that filter rooms, and ignores the others.
     *
     * @throws IllegalArgumentException with a message for the client
     */
    static RoomCriteria parse(JsonNode request) {
        JsonNode wanted = request.path("metadata");
        if (request.hasNonNull("metadata") && (!wanted.isObject() || wanted.size() > RoomMetadata.MAX_KEYS)) {
            throw new IllegalArgumentException(
                    "metadata must be an object with up to " + RoomMetadata.MAX_KEYS + " keys");
        }
        Map<String, Object> values = new HashMap<>();
        Map<String, Interval> ranges = new HashMap<>();
        for (Map.Entry<String, JsonNode> field : wanted.properties()) {
            JsonNode value = field.getValue();
            if (value.isTextual()) {
                values.put(field.getKey(), value.textValue());
            } else if (value.isBoolean()) {
                values.put(field.getKey(), value.booleanValue());
            } else if (value.isNumber()) {
                values.put(field.getKey(), value.numberValue());
            } else {
                ranges.put(field.getKey(), interval(value));
            }
        }
        return new RoomCriteria(
                text(request, "map"), text(request, "mode"), text(request, "name_prefix"), values, ranges);
    }

    boolean matches(RoomInfo room) {
        if ((map != null && !map.equals(room.map()))
                || (mode != null && !mode.equals(room.mode()))
                || (namePrefix != null && !room.name().startsWith(namePrefix))) {
            return false;
        }
        for (Map.Entry<String, Interval> range : ranges.entrySet()) {
            if (!(room.metadata().get(range.getKey()) instanceof Number number)
                    || number.doubleValue() < range.getValue().min()
                    || number.doubleValue() > range.getValue().max()) {
                return false;
            }
        }
        return room.metadata().entrySet().containsAll(metadata.entrySet());
    }

    private static Interval interval(JsonNode range) {
        int ends = (range.path("min").isNumber() ? 1 : 0) + (range.path("max").isNumber() ? 1 : 0);
        if (ends == 0 || ends != range.size()) {
            throw new IllegalArgumentException("each value in metadata must be a string, a number, a Boolean,"
                    + " or an object with the numbers min, max or both");
        }
        return new Interval(
                range.path("min").asDouble(Double.NEGATIVE_INFINITY),
                range.path("max").asDouble(Double.POSITIVE_INFINITY));
    }

    private static @Nullable String text(JsonNode request, String field) {
        if (request.hasNonNull(field) && !request.get(field).isTextual()) {
            throw new IllegalArgumentException(field + " must be a string");
        }
        return request.path(field).textValue();
    }
}
