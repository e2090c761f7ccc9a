package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import citadel.api.MatchRequest;
import citadel.api.RoomSpec;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A client's request to {@code citadel.match}.
 *
 * @param json the request as text, for a matcher on another node
 * @param party the code that its members share; empty for a player alone
 */
record MatchQuery(String json, RoomCriteria criteria, String party, int partySize, Duration timeout) {
    private static final int MAX_PARTY_SIZE = 100;
    private static final int MAX_PARTY_CODE_BYTES = 128;
    private static final int DEFAULT_TIMEOUT_SECONDS = 30;
    private static final int MAX_TIMEOUT_SECONDS = 600;
    private static final List<String> FIELDS = List.of("map", "mode", "metadata", "party", "party_size", "timeout");

    /** Throws {@link IllegalArgumentException} with a message for the client. */
    static MatchQuery parse(String json, int nameBytes) {
        JsonNode request = RoomQuery.readObject(json.getBytes(UTF_8), FIELDS);
        RoomCriteria criteria = RoomCriteria.parse(request);
        // The map becomes part of a new room's name.
        int mapBytes = nameBytes - (":" + randomName(0)).length();
        if (byteLength(criteria.map()) > mapBytes || byteLength(criteria.mode()) > nameBytes) {
            throw new IllegalArgumentException("map may have " + mapBytes + " bytes, and mode " + nameBytes);
        }
        boolean isParty = request.hasNonNull("party");
        if (isParty != request.hasNonNull("party_size")) {
            throw new IllegalArgumentException("a party needs both party and party_size");
        }
        String party = requireNonNullElse(request.path("party").textValue(), "");
        if (isParty && (party.isEmpty() || byteLength(party) > MAX_PARTY_CODE_BYTES)) {
            throw new IllegalArgumentException("party must be a string of 1 to " + MAX_PARTY_CODE_BYTES + " bytes");
        }
        return new MatchQuery(
                json,
                criteria,
                party,
                number(request, "party_size", MAX_PARTY_SIZE, 1),
                Duration.ofSeconds(number(request, "timeout", MAX_TIMEOUT_SECONDS, DEFAULT_TIMEOUT_SECONDS)));
    }

    /** Whether one room could fit both filters. */
    boolean overlaps(MatchQuery other) {
        RoomCriteria theirs = other.criteria;
        return agree(criteria.map(), theirs.map())
                && agree(criteria.mode(), theirs.mode())
                && criteria.metadata().entrySet().stream().allMatch(other::allows)
                && theirs.metadata().entrySet().stream().allMatch(this::allows)
                && criteria.ranges().entrySet().stream()
                        .allMatch(range -> other.allows(
                                range.getKey(),
                                range.getValue().min(),
                                range.getValue().max()));
    }

    private boolean allows(Map.Entry<String, Object> value) {
        return agree(value.getValue(), criteria.metadata().get(value.getKey()))
                && (value.getValue() instanceof Number number
                        ? allows(value.getKey(), number.doubleValue(), number.doubleValue())
                        : !criteria.ranges().containsKey(value.getKey()));
    }

    private boolean allows(String key, double min, double max) {
        var range = criteria.ranges().get(key);
        return range == null || (range.min() <= max && min <= range.max());
    }

    private static boolean agree(@Nullable Object one, @Nullable Object other) {
        return one == null || other == null || one.equals(other);
    }

    /** The map comes first, since many games read it from the start of a name. */
    String nameForNewRoom(long random) {
        return (criteria.map() == null ? "" : criteria.map() + ":") + randomName(random);
    }

    MatchRequest toRequest(String roomName) {
        return new MatchRequest(
                roomName,
                criteria.map(),
                criteria.mode(),
                criteria.metadata(),
                new TreeMap<>(criteria.ranges()),
                partySize);
    }

    /** Whether a new room of this spec would be found by this request. */
    boolean fits(RoomSpec spec) {
        RoomInfo room = new RoomInfo(
                0,
                "",
                spec.map(),
                spec.mode(),
                0,
                spec.maxPlayers(),
                spec.listed(),
                spec.open() && !spec.reservedOnly(),
                spec.reserved().size(),
                spec.metadata());
        return room.listed() && criteria.matches(room) && room.hasFreeSeats(partySize);
    }

    private static String randomName(long random) {
        return "match-" + HexFormat.of().toHexDigits(random);
    }

    private static int byteLength(@Nullable String text) {
        return text == null ? 0 : text.getBytes(UTF_8).length;
    }

    private static int number(JsonNode request, String field, int most, int fallback) {
        if (!request.hasNonNull(field)) {
            return fallback;
        }
        JsonNode value = request.get(field);
        if (!value.canConvertToExactIntegral() || value.doubleValue() < 1 || value.doubleValue() > most) {
            throw new IllegalArgumentException(field + " must be a whole number from 1 to " + most);
        }
        return value.intValue();
    }
}
