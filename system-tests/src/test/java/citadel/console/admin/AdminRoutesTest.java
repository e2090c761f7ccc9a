package citadel.console.admin;

import static citadel.console.admin.AdminGame.lua;
import static citadel.console.admin.AdminGame.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.api.GameException;
import citadel.api.PlainValue;
import citadel.api.RoomLogic;
import citadel.fixtures.Pages;
import citadel.system.ApiClient;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.RawHttp;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AdminRoutesTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("\\$ curl -H \"\\$AUTH\" '?localhost:7350([^\\s']+)'?(?: -d '(.*)')?\n(\\{.*)?");

    @RegisterExtension
    final TestServer server = AdminGame.setUp(new TestServer());

    private ApiClient start() {
        return AdminGame.api(server.start());
    }

    @Test
    void theManualsExamplesAnswerAsShown() throws Exception {
        server.script(Pages.examples("admin", "lua").get(0));
        ApiClient api = start();
        user(server, "mallory");
        String sessions = String.join("", Pages.examples("admin", "console"));
        List<MatchResult> examples = EXAMPLE.matcher(sessions).results().toList();

        assertThat(examples).hasSize(sessions.split("\\$ curl", -1).length - 1).isNotEmpty();
        for (MatchResult example : examples) {
            String body = example.group(2);
            byte[] answer = api.send(body == null ? "GET" : "POST", example.group(1), body == null ? "" : body)
                    .body();
            assertThat(new String(answer, UTF_8).strip())
                    .matches(
                            example.group(3) == null
                                    ? ""
                                    : Pattern.quote(example.group(3)).replace("...", "\\E.+\\Q"));
        }
    }

    @Test
    void aCreatedRoomHasAllItsFieldsAndKeepsItsSeats() throws Exception {
        ApiClient api = start();

        var created = api.send("POST", "/v1/rooms", """
                {"name": "Finale é", "map": "yard", "mode": "duel", "max_players": 2, "listed": false, "metadata": {"tier": 3},
                 "reserved": ["ann"], "reserve_seconds": 600, "reserved_only": true, "data": {"a": [[[[[[[[[1.5]]]]]]]]], "b": {}}}""");

        assertThat(created.statusCode()).isEqualTo(201);
        assertThat(api.get(created.headers().firstValue("location").orElseThrow())
                        .toString())
                .contains("""
                        "name":"Finale é","map":"yard","mode":"duel","players":0,"seats":2,"listed":false,"open":false,\
                        "reserved":1,"metadata":{"tier":3}""");
        assertThat(api.post("/v1/rooms/1/admin", lua("return room.data")))
                .isEqualTo(ApiClient.JSON.readTree("{\"result\": {\"a\": [[[[[[[[[1.5]]]]]]]]], \"b\": {}}}"));
        user(server, "bob").send(Wire.create("Finale é")).expect(Kinds.REJECTED);
        assertThat(user(server, "ann").enter("Finale é")).isOne();
        assertThat(api.error(409, "POST", "/v1/rooms", "{\"name\": \"Finale é\"}"))
                .contains("taken");
        assertThat(api.get("/v1/rooms?exact_name=Finale%20%C3%A9").get("total").asInt())
                .isOne();
        assertThat(api.get("/v1/rooms?exact_name=Finale").get("total").asInt()).isZero();
    }

    @Test
    void aRoomNeedsNoNameAndEndsIfNobodyComes() throws Exception {
        ApiClient api = start();

        String first = api.post(201, "/v1/rooms", "{}").get("name").asText();
        String second = api.post(201, "/v1/rooms", "{\"reserve_seconds\": 0.05}")
                .get("name")
                .asText();

        assertThat(first).hasSizeGreaterThan(30).isNotEqualTo(second);
        assertThat(server.guest().enter(first)).isOne();
        await().until(() -> server.printed().contains("ended: join_timeout"));
    }

    @Test
    void aWrongRequestNamesItsFaultAndChangesNothing() throws Exception {
        ApiClient api = start();
        Map<String, String> faults = Map.ofEntries(
                Map.entry("{\"maxPlayers\": 2}", "unknown field 'maxPlayers'"),
                Map.entry("{\"max_players\": -1}", "max_players is -1"),
                Map.entry("{\"name\": \"\"}", "name"),
                Map.entry("{\"name\": \"" + "x".repeat(5000) + "\"}", "name"),
                Map.entry("{\"open\": \"no\"}", "open"),
                Map.entry("{\"reserved\": \"ann\"}", "reserved"),
                Map.entry("{\"reserved\": [7]}", "reserved[0]"),
                Map.entry("{\"reserved\": [\"\"]}", "reserved"),
                Map.entry("{\"reserve_seconds\": 1e300}", "reserve_seconds"),
                Map.entry("{\"metadata\": {\"a\": {}}}", "metadata"),
                Map.entry("{\"metadata\": []}", "metadata"),
                Map.entry("{\"data\": 99999999999999999999}", "64 bits"),
                Map.entry("{\"data\": [" + "1,".repeat(100_000) + "1]}", "1 MiB"),
                Map.entry("{\"data\": " + "[".repeat(200) + "]".repeat(200) + "}", "nested"),
                Map.entry("{\"map\": \"a\", \"map\": \"b\"}", "map"),
                Map.entry("[]", "the body"));

        for (Map.Entry<String, String> fault : faults.entrySet()) {
            assertThat(api.error(400, "POST", "/v1/rooms", fault.getKey())).contains(fault.getValue());
        }
        assertThat(api.error(400, "POST", "/v1/rooms?name=a", "{}")).contains("unknown parameter");
        assertThat(api.error(400, "POST", "/v1/rooms/1/kick", "{}")).contains("either participant or user_id");
        assertThat(api.error(400, "POST", "/v1/rooms/1/kick", "{\"participant\": 1, \"user_id\": \"a\"}"))
                .contains("either");
        assertThat(api.error(400, "POST", "/v1/rooms/1/close", "{\"why\": \"\"}"))
                .contains("unknown field");
        assertThat(api.error(400, "POST", "/v1/rooms/final/close", "")).contains("id must be");
        assertThat(api.error(400, "POST", "/v1/lobby/admin", "{")).contains("JSON");
        assertThat(api.get("/v1/rooms").get("total").asInt()).isZero();
    }

    @Test
    void aFullServerAndAScriptThatCannotStartHaveTheirOwnStatus() throws Exception {
        server.set("limits.rooms", 1)
                .script("assert(citadel.store.add('starts', 1) == nil and citadel.store.get('starts') ~= 2)");
        ApiClient api = start();

        api.error(500, "POST", "/v1/rooms", "");
        api.post(201, "/v1/rooms", "{}");
        api.error(503, "POST", "/v1/rooms", "");
        assertThat(api.error(501, "POST", "/v1/lobby/admin", "")).contains("no on_admin");
    }

    @Test
    void aKickTakesAParticipantOrEverySessionOfAUser() throws Exception {
        ApiClient api = start();
        TestClient guest = server.guest();
        List<TestClient> anns = List.of(user(server, "ann"), user(server, "ann"));
        for (TestClient client : List.of(guest, anns.get(0), anns.get(1), user(server, "bob"))) {
            client.enter("a");
        }

        assertThat(api.post("/v1/rooms/1/kick", "{\"participant\": 1, \"reason\": \"idle\"}")
                        .toString())
                .isEqualTo("{\"removed\":1}");
        assertThat(api.post("/v1/rooms/1/kick", "{\"user_id\": \"ann\", \"disconnect\": true, \"reason\": \"cheat\"}")
                        .toString())
                .isEqualTo("{\"removed\":2}");

        assertThat(api.get("/v1/rooms").at("/rooms/0/players").asInt()).isOne();
        assertThat(anns).allSatisfy(ann -> assertThat(ann.awaitClose()).contains("cheat"));
        assertThat(server.printed())
                .containsExactly("kicked nil: idle", "disconnected ann: cheat", "disconnected ann: cheat");
        assertThat(server.log()).contains("kicked a player over HTTP room=1 participant=1 reason=idle");
        assertThat(api.error(404, "POST", "/v1/rooms/1/kick", "{\"participant\": 1}"))
                .isEqualTo("no such player");
        assertThat(api.error(404, "POST", "/v1/rooms/2/kick", "{\"participant\": 4}"))
                .isEqualTo("no such room");
        assertThat(api.post("/v1/players/disconnect", "{\"user_id\": \"bob\"}")
                        .get("removed")
                        .asInt())
                .isOne();
        assertThat(api.post("/v1/players/disconnect", "{\"participant\": 1}")
                        .get("removed")
                        .asInt())
                .isOne();
        api.error(404, "POST", "/v1/players/disconnect", "{\"user_id\": \"cy\"}");
    }

    @Test
    void aClosedRoomHasEndedWhenTheAnswerComes() throws Exception {
        ApiClient api = start();
        TestClient guest = server.guest();
        guest.enter("a");

        assertThat(api.send("POST", "/v1/rooms/1/close", "{\"reason\": \"over\"}")
                        .statusCode())
                .isEqualTo(204);

        assertThat(server.printed()).containsExactly("ended: over");
        assertThat(guest.next().text()).endsWith("over");
        guest.expect(Kinds.ROOM_CLOSED);
        api.error(404, "POST", "/v1/rooms/1/close", "");
    }

    @Test
    void theHandlersOutcomeDecidesTheStatus() throws Exception {
        ApiClient api = start();
        api.post(201, "/v1/rooms", "{}");

        for (String json : List.of("null", "false", "9007199254740993", "\"é\"", "[]", "{}", "[1,{\"a\":0.5}]")) {
            assertThat(api.post("/v1/lobby/admin?node=dev-1", json).toString()).isEqualTo("{\"result\":" + json + "}");
        }
        assertThat(api.post("/v1/rooms/1/admin", lua("citadel.wait(0) return {'\\255', 1/0, {[true] = 1}}"))
                        .toString())
                .isEqualTo("{\"result\":[\"\uFFFD\",\"Infinity\",{\"true\":1}]}");
        assertThat(api.error(422, "POST", "/v1/rooms/1/admin", lua("return nil, 'not now'")))
                .isEqualTo("not now");
        assertThat(api.error(500, "POST", "/v1/rooms/1/admin", lua("error('boom')")))
                .contains("admin:1: boom");
        api.error(500, "POST", "/v1/rooms/1/admin", lua("return print"));
        api.error(500, "POST", "/v1/rooms/1/admin", lua("citadel.close_room() citadel.wait(100)"));
        api.error(404, "POST", "/v1/rooms/1/admin", "");
        api.error(404, "POST", "/v1/lobby/admin?node=other", "");
    }

    @Test
    void callsThatWaitHoldNoThread() throws Exception {
        AtomicInteger waiting = new AtomicInteger();
        CompletableFuture<PlainValue> slow = new CompletableFuture<>();
        server.game(room -> new RoomLogic() {
            @Override
            public CompletionStage<PlainValue> onAdminAsync(PlainValue value) throws GameException {
                if (value.isTrue()) {
                    return CompletableFuture.failedFuture(new GameException("refused"));
                }
                if (!value.isNil()) {
                    throw new IllegalStateException("a bug");
                }
                waiting.incrementAndGet();
                return slow;
            }
        });
        ApiClient api = start();
        api.post(201, "/v1/rooms", "{}");
        List<Socket> callers = new ArrayList<>();
        for (int i = 0; i < 32; i++) {
            callers.add(RawHttp.connect(api.port()));
            callers.get(i)
                    .getOutputStream()
                    .write(("POST /v1/rooms/1/admin HTTP/1.1\r\nConnection: close\r\nAuthorization: Bearer "
                                    + AdminGame.TOKEN + "\r\n\r\n")
                            .getBytes(UTF_8));
        }
        await().until(() -> waiting.get() == 32);

        api.error(503, "POST", "/v1/rooms/1/admin", "");
        api.post(201, "/v1/rooms", "{}");
        assertThat(api.error(422, "POST", "/v1/rooms/2/admin", "true")).isEqualTo("refused");
        assertThat(api.error(500, "POST", "/v1/rooms/2/admin", "1")).contains("a bug");

        slow.complete(PlainValue.of("late"));
        for (Socket caller : callers) {
            try (caller) {
                assertThat(new String(caller.getInputStream().readAllBytes(), UTF_8))
                        .endsWith("{\"result\":\"late\"}\n");
            }
        }
    }

    @Test
    void storedKeysAreListedInPagesAndReadSingly() throws Exception {
        ApiClient api = start();
        assertThat(api.get("/v1/storage").toString()).isEqualTo("{\"entries\":[],\"next\":null}");
        api.post(
                "/v1/lobby/admin",
                lua("for _, key in ipairs{'a/1', 'a/2 é+?', 'a/3', 'b'} do citadel.db.put(key, {key}) end"));

        JsonNode first = api.get("/v1/storage?prefix=a/&limit=2");
        JsonNode second = api.get("/v1/storage?prefix=a/&limit=2&after=a/2%20%C3%A9%2B%3F");

        assertThat(first.findValuesAsText("key")).containsExactly("a/1", "a/2 é+?");
        assertThat(first.get("next").asText()).isEqualTo("a/2 é+?");
        assertThat(second.toString()).isEqualTo("{\"entries\":[{\"key\":\"a/3\",\"value\":[\"a/3\"]}],\"next\":null}");
        assertThat(api.get("/v1/storage/a%2F2%20%C3%A9+%3F").at("/value/0").asText())
                .isEqualTo("a/2 é+?");
        api.error(404, "GET", "/v1/storage/c", "");
        api.error(400, "GET", "/v1/storage/" + "k".repeat(1025), "");
        api.error(400, "GET", "/v1/storage?limit=1001", "");
        api.error(400, "GET", "/v1/storage?start=a", "");
    }
}
