package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.spatial.Level;
import citadel.system.TestClient;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Creating, joining and leaving, as a script and its clients see them. */
class RoomHooksTest {
    private static final String TRACE = """
            for _, hook in ipairs{"created", "started", "join", "leave", "ended"} do
              citadel["on_match_" .. hook](function(match, ctx)
                print(match.match_id .. " " .. hook .. " [" .. table.concat(match.participants, ",") .. "]"
                  .. (ctx and " by " .. ctx.sender or "") .. (match.termination_reason or ""))
              end)
            end
            citadel.on_leave(function(ctx) print("gone " .. ctx.sender) end)
            """;
    /** A join check that lasts until the test lets it end. */
    private static final String HELD_JOIN_CHECK = """
            citadel.on_room_join(function()
              print("checking")
              repeat until citadel.store.get("go")
              return true
            end)
            citadel.on_rpc("go", function() citadel.store.set("go", true) return "" end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void hooksRunInTheDocumentedOrder() {
        TestClient first = server.script(TRACE).start().guest();
        TestClient second = server.guest();
        assertThat(first.enter("a")).isEqualTo(1);
        assertThat(second.send(Wire.join(1)).expect(Kinds.JOINED).id()).isEqualTo(1);
        assertThat(second.enter("a")).isEqualTo(1);
        assertThat(first.enter("b")).isEqualTo(2);
        assertThat(second.send(Wire.leave()).expect(Kinds.LEAVE).id()).isEqualTo(1);
        assertThat(second.enter("a")).isEqualTo(3);
        first.close();

        await().until(() -> server.printed().contains("gone 1"));
        assertThat(server.printed())
                .containsExactly(
                        "1 created []",
                        "1 started [1]",
                        "1 join [1] by 1",
                        "1 join [1,2] by 2",
                        "1 leave [2] by 1",
                        "2 created []",
                        "2 started [1]",
                        "2 join [1] by 1",
                        "1 leave [] by 2",
                        "1 ended []final_departure",
                        "3 created []",
                        "3 started [2]",
                        "3 join [2] by 2",
                        "2 leave [] by 1",
                        "2 ended []final_departure",
                        "gone 1");
    }

    @Test
    void onlyTheLeaverIsToldOfALeave() {
        TestClient stayer = server.script("").start().guest();
        TestClient leaver = server.guest();
        stayer.enter("a");
        leaver.enter("a");
        assertThat(leaver.send(Wire.frame(Kinds.LEAVE, Wire.u64(99)))
                        .expect(Kinds.LEAVE)
                        .hex())
                .isEqualTo("0000000000000001");
        leaver.send(Wire.leave()).failingRpc("no second 24", "");
        stayer.failingRpc("no 24", "");
    }

    @Test
    void onRoomCreateShapesTheRoom() {
        server.script("""
                citadel.on_room_create(function(ctx, name)
                  if name == "table" then
                    return {map = "Cañón", mode = ctx.method, max_players = 1, data = {by = ctx.sender}}
                  elseif name == "string" then return "Keep"
                  elseif name == "shut" then return {open = false}
                  elseif name == "yes" then return true
                  elseif name == "ported" then return {bridge_mode = "relay"} end
                end)
                local match
                citadel.on_match_created(function(m) match = m end)
                citadel.on_rpc("match", function()
                  return table.concat({match.name, match.map, match.mode, match.max_players, tostring(match.open),
                    tostring(match.data.by)}, "|")
                end)
                """);
        TestClient client = server.start().guest();
        assertThat(client.send(Wire.create("table")).expect(Kinds.JOINED).body())
                .isEqualTo(Wire.concat(Wire.u64(1), Wire.str("Cañón"), Wire.str("room.create")));
        assertThat(client.rpc("match", "")).isEqualTo("table|Cañón|room.create|1|true|1");
        assertThat(server.guest().send(Wire.join(1)).next().body())
                .isEqualTo(Wire.concat(new byte[] {0, 22}, Wire.str("room is full")));

        assertThat(client.send(Wire.create("shut")).next().body())
                .isEqualTo(Wire.concat(new byte[] {0, 21}, Wire.str("room is closed")));
        assertThat(client.send(Wire.join(77)).next().refusal()).isEqualTo("no such room");
        assertThat(client.send(Wire.create("x".repeat(257))).next().refusal()).contains("256 bytes");
        assertThat(client.rpc("match", "")).as("a refused client stays put").startsWith("table|");

        client.enter("string");
        assertThat(client.rpc("match", "")).isEqualTo("string|Keep||0|true|nil");
        for (String name : List.of("yes", "ported", "x".repeat(256))) {
            client.enter(name);
            assertThat(client.rpc("match", "")).isEqualTo(name + "|" + name + "||0|true|nil");
        }
        client.enter("");
        assertThat(client.rpc("match", "")).startsWith("default|default|");
    }

    @Test
    void onRoomJoinGuardsBothKindsOfJoinButNotTheCreator() {
        server.script("""
                citadel.on_rpc("say", function(ctx, word) ctx.data.word = word return "" end)
                citadel.on_room_join(function(ctx, room_id)
                  local word = ctx.data.word
                  if word == "error" then error("oops") end
                  if word ~= "nothing" then return word == ctx.method .. room_id end
                end)
                """);
        server.start().guest().enter("a");
        TestClient applicant = server.guest();
        for (String word : List.of("wrong", "error", "nothing")) {
            applicant.rpc("say", word);
            assertThat(applicant.send(Wire.create("a")).next().refusal()).isEqualTo("join refused");
            assertThat(applicant.send(Wire.join(1)).next().refusal()).isEqualTo("join refused");
        }
        assertThat(server.log()).containsOnlyOnce("on_room_join returned nothing");
        applicant.rpc("say", "room.join1");
        assertThat(applicant.enter("a")).isEqualTo(1);
    }

    @Test
    void framesBatchedBehindAJoinGoToTheNewRoom() {
        server.script("""
                citadel.on_message(100, function(ctx, body)
                  citadel.send(ctx.sender, 100, body .. "@" .. (ctx.room_id or "lobby"))
                end)
                """);
        TestClient client = server.start().connect();
        client.send(
                Wire.frame(100, "1"),
                Wire.create("a"),
                Wire.frame(100, "2"),
                Wire.create("b"),
                Wire.frame(100, "3"),
                Wire.leave(),
                Wire.frame(100, "4"));
        assertThat(IntStream.range(0, 7).mapToObj(i -> client.next()))
                .extracting(frame -> frame.kind() == 100 ? frame.text() : frame.kind() + ":" + frame.id())
                .containsExactly("1@lobby", "23:1", "2@1", "23:2", "3@2", "24:2", "4@lobby");
    }

    @Test
    void fiftyJoinsBehindASlowCheckFillTwoSeatsExactly() {
        server.script(HELD_JOIN_CHECK + "citadel.on_room_create(function() return {max_players = 2} end)");
        TestClient control = server.start().guest();
        List<TestClient> racers =
                IntStream.range(0, 50).mapToObj(i -> server.guest()).toList();
        racers.forEach(racer -> racer.send(Wire.create("a")));
        await().until(() -> server.printed().contains("checking"));
        control.rpc("go", "");

        List<Received> answers = racers.stream().map(TestClient::next).toList();
        assertThat(answers)
                .filteredOn(frame -> frame.kind() == Kinds.JOINED)
                .extracting(Received::id)
                .containsExactly(1L, 1L);
        assertThat(answers).filteredOn(frame -> frame.kind() == Kinds.REJECTED).hasSize(48);
    }

    @Test
    void aDropDuringTheJoinCheckLeavesNoGhostAndFreesTheRoom() {
        TestClient creator = server.script(TRACE + HELD_JOIN_CHECK).start().guest();
        TestClient dropper = server.guest();
        TestClient control = server.guest();
        creator.enter("a");
        dropper.send(Wire.create("a"));
        await().until(() -> server.printed().contains("checking"));
        dropper.close();
        control.rpc("go", "");
        await().until(() -> server.printed().contains("gone 2"));
        creator.send(Wire.leave()).expect(Kinds.LEAVE);

        assertThat(server.printed())
                .endsWith(
                        "checking",
                        "1 join [1,2] by 2",
                        "1 leave [1] by 2",
                        "gone 2",
                        "1 leave [] by 1",
                        "1 ended []final_departure");
        assertThat(control.enter("a")).isEqualTo(2);
    }

    @Test
    void stoppingEndsEveryRoomOnceEvenIfSomeEndHooksHang() {
        server.set("runtime.deadline_ms", 500).script("""
                citadel.on_match_ended(function(match)
                  print(match.name .. " " .. match.termination_reason .. " " .. #match.participants)
                  citadel.broadcast(100, "bye")
                  while match.match_id <= 2 do end
                end)
                """);
        server.start();
        List<TestClient> clients =
                IntStream.range(0, 100).mapToObj(i -> server.guest()).toList();
        IntStream.range(0, 100).forEach(i -> clients.get(i).enter("room" + i));
        server.stop();

        assertThat(server.printed())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 100)
                        .mapToObj(i -> "room" + i + " server_closed 1")
                        .toList());
        for (int i = 0; i < 100; i++) {
            TestClient client = clients.get(i);
            if (i >= 2) {
                assertThat(client.expect(100).text()).isEqualTo("bye");
            }
            assertThat(client.expect(Kinds.ROOM_CLOSED).hex()).isEqualTo("%016x0000".formatted(i + 1));
            assertThat(client.awaitClose()).isEqualTo("1001 server is shutting down");
        }
    }

    @Test
    void aRoomOnAnUnknownMapLogsTheAvailableOnes() {
        Level level =
                Level.withoutNavigation(new Blockout().floor(0, 0, 9, 9, 0).map("Yard"));
        TestClient client =
                server.maps(new LoadedMap("Yard", level)).script("").start().guest();
        client.enter("Yard");
        client.enter("yrad");
        assertThat(server.log())
                .contains("INFO room map resolved to loaded geometry map=Yard")
                .contains(
                        "WARN room map name has no matching .map in maps_dir, so moves there go unchecked against walls map=yrad available=Yard");
    }

    @Test
    void aRequiredScriptThatIsMissingRefusesRooms() {
        TestClient client = server.set("runtime.require_script", true).start().guest();
        assertThat(client.send(Wire.create("a")).next().refusal()).isEqualTo("game script unavailable");
    }

    @Test
    void aDisabledScriptIsNotRun() {
        TestClient client = server.set("runtime.enabled", false)
                .script("error('ran')")
                .start()
                .guest();
        assertThat(client.failingRpc("x", "")).isEqualTo("RPC runtime not available");
    }
}
