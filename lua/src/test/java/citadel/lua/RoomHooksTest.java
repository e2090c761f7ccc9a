package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.lua.ScriptedEngine.Client;
import citadel.spatial.Level;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.util.List;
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

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void hooksRunInTheDocumentedOrder() {
        Client first = engine.script(TRACE).start().guest();
        Client second = engine.guest();
        assertThat(first.enter("a")).isEqualTo(1);
        assertThat(second.send(Wire.join(1)).expect(Kinds.JOINED).id()).isEqualTo(1);
        assertThat(second.enter("a")).isEqualTo(1);
        assertThat(first.enter("b")).isEqualTo(2);
        assertThat(second.send(Wire.leave()).expect(Kinds.LEAVE).id()).isEqualTo(1);
        assertThat(second.enter("a")).isEqualTo(3);
        first.close();

        engine.await(() -> engine.printed().contains("gone 1"));
        assertThat(engine.printed())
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
        Client stayer = engine.script("").start().guest();
        Client leaver = engine.guest();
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
        engine.script("""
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
        Client client = engine.start().guest();
        assertThat(client.send(Wire.create("table")).expect(Kinds.JOINED).body())
                .isEqualTo(Wire.concat(Wire.u64(1), Wire.str("Cañón"), Wire.str("room.create")));
        assertThat(client.rpc("match", "")).isEqualTo("table|Cañón|room.create|1|true|1");
        assertThat(engine.guest().send(Wire.join(1)).next().body())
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
        engine.script("""
                citadel.on_rpc("say", function(ctx, word) ctx.data.word = word return "" end)
                citadel.on_room_join(function(ctx, room_id)
                  local word = ctx.data.word
                  if word == "error" then error("oops") end
                  if word ~= "nothing" then return word == ctx.method .. room_id end
                end)
                """);
        engine.start().guest().enter("a");
        Client applicant = engine.guest();
        for (String word : List.of("wrong", "error", "nothing")) {
            applicant.rpc("say", word);
            assertThat(applicant.send(Wire.create("a")).next().refusal()).isEqualTo("join refused");
            assertThat(applicant.send(Wire.join(1)).next().refusal()).isEqualTo("join refused");
        }
        assertThat(engine.log()).containsOnlyOnce("on_room_join returned nothing");
        applicant.rpc("say", "room.join1");
        assertThat(applicant.enter("a")).isEqualTo(1);
    }

    @Test
    void aRoomOnAnUnknownMapLogsTheAvailableOnes() {
        Level level =
                Level.withoutNavigation(new Blockout().floor(0, 0, 9, 9, 0).map("Yard"));
        Client client =
                engine.maps(new LoadedMap("Yard", level)).script("").start().guest();
        client.enter("Yard");
        client.enter("yrad");
        assertThat(engine.log())
                .contains("INFO room map resolved to loaded geometry map=Yard")
                .contains(
                        "WARN room map name has no matching .map in maps_dir, so moves there go unchecked against walls map=yrad available=Yard");
    }
}
