package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoomQueryTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @ParameterizedTest
    @CsvSource({"10, 1000, 3", "10, 50, 5", "20000, 100, 125"})
    void pagesCoverEveryRoomOnceWithinBothLimits(int nameLength, int limit, int expectedPages) throws Exception {
        NavigableMap<Long, RoomInfo> rooms = new TreeMap<>();
        for (long id = 1; id <= 250; id++) {
            rooms.put(id, new RoomInfo(id, "n".repeat(nameLength), "", "", 1, 0, true, true, 0, Map.of()));
        }
        List<Long> seen = new ArrayList<>();
        int pages = 0;
        for (JsonNode next = JSON.readTree("0"); !next.isNull(); pages++) {
            byte[] request = JSON.writeValueAsBytes(
                    JSON.createObjectNode().put("limit", limit).set("after", next));
            JsonNode page = JSON.readTree(
                    UTF_8.decode(RoomQuery.answer(request, rooms).body()).toString());
            page.get("rooms").forEach(room -> seen.add(room.get("id").asLong()));
            next = page.get("next");
        }
        assertThat(seen).containsExactlyElementsOf(rooms.keySet());
        assertThat(pages).isEqualTo(expectedPages);
    }
}
