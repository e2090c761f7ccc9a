package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import citadel.api.MatchRequest;
import citadel.api.RoomSpec;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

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
        if (Stream.of(criteria.map(), criteria.mode())
                .anyMatch(name -> name != null && name.getBytes(UTF_8).length > nameBytes)) {
            throw new IllegalArgumentException("map and mode may have " + nameBytes + " bytes each");
        }
        boolean isParty = request.hasNonNull("party");
        if (isParty != request.hasNonNull("party_size")) {
            throw new IllegalArgumentException("a party needs both party and party_size");
        }
        String party = requireNonNullElse(request.path("party").textValue(), "");
        if (isParty && (party.isEmpty() || party.getBytes(UTF_8).length > MAX_PARTY_CODE_BYTES)) {
            throw new IllegalArgumentException("party must be a string of 1 to " + MAX_PARTY_CODE_BYTES + " bytes");
        }
        return new MatchQuery(
                json,
                criteria,
                party,
                number(request, "party_size", MAX_PARTY_SIZE, 1),
                Duration.ofSeconds(number(request, "timeout", MAX_TIMEOUT_SECONDS, DEFAULT_TIMEOUT_SECONDS)));
    }

    /** The same for equal filters, on every node and however the client wrote them. */
    String filterKey() {
        return Arrays.asList(criteria.map(), criteria.mode(), criteria.metadata(), new TreeMap<>(criteria.ranges()))
                .toString();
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
