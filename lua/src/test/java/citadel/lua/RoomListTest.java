package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.fixtures.Corpus;
import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The RPC {@code citadel.rooms}. */
class RoomListTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void theManualsRequestGetsItsAnswerWithNoScript() throws IOException {
        List<String> example =
                manual().lines().filter(line -> line.startsWith("{\"")).toList();
        engine.start().guest().enter("arena:red");
        engine.guest().enter("arena:blue");
        assertThat(list(engine.guest(), example.get(0))).isEqualTo(JSON.readTree(example.get(1)));
    }

    @Test
    void theListShowsAndFiltersOnWhatSetRoomChanges() throws IOException {
        engine.script("""
                citadel.on_room_create(function(ctx, name)
                  return {max_players = 3, metadata = {region = name, level = #name + 0.0}, reserved = name == "asia" and {"ann"} or nil}
                end)
                citadel.on_rpc("set", function(ctx, json) citadel.set_room(citadel.json.decode(json)) return "" end)
                """);
        Client host = engine.start().guest();
        host.enter("eu");
        engine.guest().enter("asia");
        Client client = engine.guest();

        assertThat(list(client, "").at("/rooms/1").toString())
                .endsWith("\"open\":true,\"reserved\":1,\"metadata\":{\"level\":4,\"region\":\"asia\"}}")
                .doesNotContain("ann");
        assertThat(withMetadata(client, "{'region': 'eu', 'level': 2.0}")).containsExactly(1L);
        assertThat(withMetadata(client, "{'level': '2'}")).isEmpty();
        assertThat(withMetadata(client, "{'level': {'min': 2.5}}")).containsExactly(2L);
        assertThat(withMetadata(client, "{'level': {'min': 2, 'max': 4}}")).containsExactly(1L, 2L);
        assertThat(withMetadata(client, "{'level': {'max': 3}}")).containsExactly(1L);
        assertThat(withMetadata(client, "{'region': {'min': 0}}")).isEmpty();
        assertThat(ids(client, "{\"free_seats\": 2}")).containsExactly(1L);

        host.rpc("set", "{\"open\": false, \"metadata\": {\"ranked\": true}}");
        assertThat(withMetadata(client, "{'ranked': true}")).containsExactly(1L);
        assertThat(withMetadata(client, "{'region': 'eu'}")).isEmpty();
        assertThat(ids(client, "{\"free_seats\": 1}")).containsExactly(2L);
        host.rpc("set", "{\"listed\": false}");
        assertThat(ids(client, "")).containsExactly(2L);

        for (String bad : List.of(
                "[]", "{'a': null}", "{'a': [1]}", "{'a': {}}", "{'a': {'min': 1, 'top': 2}}", "{'a': 1e999}")) {
            assertThat(client.failingRpc("citadel.rooms", "{\"metadata\": " + bad.replace('\'', '"') + "}"))
                    .contains("metadata");
        }
    }

    private static List<Long> withMetadata(Client client, String filter) throws IOException {
        return ids(client, "{\"metadata\": " + filter.replace('\'', '"') + "}");
    }

    @Test
    void filtersCombineAndTheListFollowsJoinsAndLeaves() throws IOException {
        engine.script("""
                citadel.on_room_create(function(ctx, name)
                  local map, mode, seats = name:match("(%a+) (%a+) (%d+)")
                  return {map = map, mode = mode, max_players = seats}
                end)
                """);
        Client first = engine.start().guest();
        first.enter("dune ctf 2");
        engine.guest().enter("dune duel 1");
        engine.guest().enter("port ctf 0 \"é\"\n");
        Client client = engine.guest();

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
        assertThat(list(client, "").at("/rooms/0").toString()).contains("\"players\":2,\"seats\":2,");
        first.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(list(client, "").at("/rooms/0/players").asInt()).isEqualTo(1);
        client.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(ids(client, "")).containsExactly(2L, 3L);
    }

    @Test
    void aPrivateRoomIsFoundOnlyByItsName() throws IOException {
        engine.script(LuaExamples.in(manual()).get(0)).start().guest().enter("private:x7Kq");
        engine.guest().enter("public");
        Client client = engine.guest();

        assertThat(ids(client, "")).containsExactly(2L);
        assertThat(ids(client, "{\"name_prefix\": \"private:\"}")).isEmpty();
        assertThat(client.send(Wire.join(1)).next().refusal()).isEqualTo("no such room");
        assertThat(client.enter("private:x7Kq")).isEqualTo(1);
    }

    @Test
    void aBadRequestIsToldTheCause() {
        Client client = engine.start().guest();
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
        Client client = engine.start().guest();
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
        assertThat(refused).isBetween(1, 350).isEqualTo((int) engine.refusals("room_list_rate"));
    }

    @Test
    void aScriptCannotShadowIt() {
        assertThatThrownBy(engine.script("citadel.on_rpc('citadel.rooms', print)")::start)
                .hasMessageContaining("reserved for the server");
    }

    private static JsonNode list(Client client, String request) throws IOException {
        return JSON.readTree(client.rpc("citadel.rooms", request));
    }

    private static List<Long> ids(Client client, String request) throws IOException {
        return list(client, request).findValues("id").stream()
                .map(JsonNode::asLong)
                .toList();
    }

    private static String manual() throws IOException {
        return Files.readString(Corpus.page("sessions.md"));
    }
}
