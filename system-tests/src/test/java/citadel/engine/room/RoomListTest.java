package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.fixtures.Corpus;
import citadel.system.Scripts;
import citadel.system.TestClient;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The RPC {@code citadel.rooms}. */
class RoomListTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void theManualsRequestGetsItsAnswerWithNoScript() throws IOException {
        List<String> example =
                manual().lines().filter(line -> line.startsWith("{\"")).toList();
        server.start().guest().enter("arena:red");
        server.guest().enter("arena:blue");
        assertThat(list(server.guest(), example.get(0))).isEqualTo(JSON.readTree(example.get(1)));
    }

    @Test
    void filtersCombineAndTheListFollowsJoinsAndLeaves() throws IOException {
        server.script("""
                citadel.on_room_create(function(ctx, name)
                  local map, mode, seats = name:match("(%a+) (%a+) (%d+)")
                  return {map = map, mode = mode, max_players = seats}
                end)
                """);
        TestClient first = server.start().guest();
        first.enter("dune ctf 2");
        server.guest().enter("dune duel 1");
        server.guest().enter("port ctf 0 \"é\"\n");
        TestClient client = server.guest();

        assertThat(ids(client, "")).containsExactly(1L, 2L, 3L);
        assertThat(ids(client, "{\"map\": \"dune\"}")).containsExactly(1L, 2L);
        assertThat(ids(client, "{\"mode\": \"ctf\", \"map\": null}")).containsExactly(1L, 3L);
        assertThat(ids(client, "{\"name_prefix\": \"dune d\"}")).containsExactly(2L);
        assertThat(ids(client, "{\"free_seats\": 1}")).containsExactly(1L, 3L);
        assertThat(ids(client, "{\"free_seats\": 2.0}")).containsExactly(3L);
        assertThat(ids(client, "{\"free_seats\": 1, \"map\": \"dune\", \"mode\": \"duel\"}"))
                .isEmpty();
        assertThat(list(client, "").at("/rooms/2/name").asText()).isEqualTo("port ctf 0 \"é\"\n");

        client.enter("dune ctf 2");
        assertThat(list(client, "").at("/rooms/0").toString()).endsWith("\"players\":2,\"seats\":2}");
        first.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(list(client, "").at("/rooms/0/players").asInt()).isEqualTo(1);
        client.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(ids(client, "")).containsExactly(2L, 3L);
    }

    @ParameterizedTest
    @CsvSource({"10, 1000, 3", "10, 50, 5", "20000, 100, 125"})
    void pagesCoverEveryRoomOnceWithinBothLimits(int nameLength, int limit, int expectedPages) throws Exception {
        NavigableMap<Long, RoomInfo> rooms = new TreeMap<>();
        for (long id = 1; id <= 250; id++) {
            rooms.put(id, new RoomInfo(id, "n".repeat(nameLength), "", "", 1, 0, true));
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

    @Test
    void aPrivateRoomIsFoundOnlyByItsName() throws IOException {
        server.script(Scripts.examples(manual()).get(0)).start().guest().enter("private:x7Kq");
        server.guest().enter("public");
        TestClient client = server.guest();

        assertThat(ids(client, "")).containsExactly(2L);
        assertThat(ids(client, "{\"name_prefix\": \"private:\"}")).isEmpty();
        assertThat(client.send(Wire.join(1)).next().refusal()).isEqualTo("no such room");
        assertThat(client.enter("private:x7Kq")).isEqualTo(1);
    }

    @Test
    void aBadRequestIsToldTheCause() {
        TestClient client = server.start().guest();
        assertThat(List.of(
                        "{",
                        "{} {}",
                        "[]",
                        "{\"mapp\": 1}",
                        "{\"map\": 1}",
                        "{\"limit\": 0}",
                        "{\"after\": \"1\"}",
                        " ".repeat(4097)))
                .map(request -> client.failingRpc("citadel.rooms", request).replaceFirst(";.*", ""))
                .containsExactly(
                        "the request is not JSON",
                        "the request is not JSON",
                        "the request must be a JSON object, or empty",
                        "unknown field 'mapp'",
                        "map must be a string",
                        "limit must be a whole number from 1 up",
                        "after must be a whole number from 0 up",
                        "the request is longer than 4096 bytes");
    }

    @Test
    void aBurstIsAnsweredInOrderAndPastItsRateRefused() {
        TestClient client = server.start().guest();
        client.send(IntStream.range(0, 400)
                .mapToObj(i -> Wire.rpc(i, "citadel.rooms", ""))
                .toArray(byte[][]::new));
        client.send(Wire.create("a"));
        int refused = 0;
        for (int i = 0; i < 400; i++) {
            var reply = client.expect(Kinds.RPC_REPLY);
            assertThat(reply.id()).isEqualTo(i);
            refused += reply.textFrom(9).startsWith("you list rooms too fast") ? 1 : 0;
        }
        client.expect(Kinds.JOINED);
        assertThat(refused).isBetween(1, 350).isEqualTo((int) server.refusals("room_list_rate"));
    }

    @Test
    void aScriptCannotShadowIt() {
        assertThatThrownBy(server.script("citadel.on_rpc('citadel.rooms', print)")::start)
                .hasMessageContaining("reserved for the server");
    }

    private static JsonNode list(TestClient client, String request) throws IOException {
        return JSON.readTree(client.rpc("citadel.rooms", request));
    }

    private static List<Long> ids(TestClient client, String request) throws IOException {
        return list(client, request).findValues("id").stream()
                .map(JsonNode::asLong)
                .toList();
    }

    private static String manual() throws IOException {
        return Files.readString(Corpus.page("sessions.md"));
    }
}
