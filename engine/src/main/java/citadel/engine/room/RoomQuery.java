package citadel.engine.room;

import citadel.api.RpcReply;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;

/** Answers {@code citadel.rooms}. The components are the client's filters. */
record RoomQuery(RoomCriteria criteria, long freeSeats, long after, long limit) {
    private static final int MAX_ROOMS = 100;
    /** A page ends with the room that takes it past this. */
    private static final int PAGE_CHARS = 32 * 1024;

    private static final List<String> FIELDS =
            List.of("map", "mode", "name_prefix", "metadata", "free_seats", "after", "limit");
    static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    static RpcReply answer(byte[] payload, NavigableMap<Long, RoomInfo> roomsById) {
        try {
            return RpcReply.of(parse(payload).page(roomsById));
        } catch (IllegalArgumentException e) {
            return RpcReply.error(String.valueOf(e.getMessage()));
        }
    }

    /** Reads a request that may have those fields. Throws {@link IllegalArgumentException} with a message for the client. */
    static JsonNode readObject(byte[] payload, List<String> fields) {
        JsonNode request;
        try {
            request = JSON.readTree(payload);
        } catch (IOException e) {
            throw new IllegalArgumentException("the request is not JSON; send an object of filters, or nothing");
        }
        if (!request.isObject() && !request.isMissingNode()) {
            throw new IllegalArgumentException("the request must be a JSON object, or empty");
        }
        for (var field : request.properties()) {
            if (!fields.contains(field.getKey())) {
                throw new IllegalArgumentException(
                        "unknown field '" + field.getKey() + "'; the fields are " + String.join(", ", fields));
            }
        }
        return request;
    }

    private static RoomQuery parse(byte[] payload) {
        JsonNode request = readObject(payload, FIELDS);
        return new RoomQuery(
                RoomCriteria.parse(request),
                number(request, "free_seats", 0, 0),
                number(request, "after", 0, 0),
                Math.min(number(request, "limit", 1, MAX_ROOMS), MAX_ROOMS));
    }

    private String page(NavigableMap<Long, RoomInfo> roomsById) {
        StringJoiner rooms = new StringJoiner(",", "{\"rooms\":[", "],\"next\":");
        int count = 0;
        long lastId = after;
        for (RoomInfo room : roomsById.tailMap(after, false).values()) {
            if (matches(room)) {
                if (count == limit || rooms.length() > PAGE_CHARS) {
                    return rooms.toString() + lastId + "}";
                }
                rooms.add(describe(room).toString());
                count++;
                lastId = room.id();
            }
        }
        return rooms + "null}";
    }

    private boolean matches(RoomInfo room) {
        return room.listed() && room.hasFreeSeats(freeSeats) && criteria.matches(room);
    }

    private static ObjectNode describe(RoomInfo room) {
        return JSON.createObjectNode()
                .put("id", room.id())
                .put("name", room.name())
                .put("map", room.map())
                .put("mode", room.mode())
                .put("players", room.players())
                .put("seats", room.seats())
                .put("open", room.open())
                .put("reserved", room.reserved())
                .set("metadata", JSON.valueToTree(room.metadata()));
    }

    private static long number(JsonNode request, String field, long least, long fallback) {
        if (!request.hasNonNull(field)) {
            return fallback;
        }
        JsonNode value = request.get(field);
        if (!value.canConvertToExactIntegral() || !value.canConvertToLong() || value.longValue() < least) {
            throw new IllegalArgumentException(field + " must be a whole number from " + least + " up");
        }
        return value.longValue();
    }
}
