package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A bad script costs its own room and no other. */
class RoomIsolationTest {
    private static final String PING = "citadel.on_rpc('ping', function() return 'pong' end)\n";

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void nothingThatARoomChangesShowsInAnother() {
        engine.scriptFile("shared.lua", "return {}").script("""
                local shared = require("shared")
                citadel.on_rpc("taint", function()
                  leak, shared.leak, string.leak, citadel.leak, citadel.json.leak, citadel.log.leak = 1, 2, 3, 4, 5, 6
                  citadel.store.set("table", {n = 1})
                  citadel.store.get("table").n = 2
                  return ""
                end)
                citadel.on_rpc("look", function()
                  return string.format("%s %s %s %s %s %s %s", leak, shared.leak, string.leak, citadel.leak,
                    citadel.json.leak, citadel.log.leak, citadel.store.get("table").n)
                end)
                """);
        Client first = engine.start().guest();
        Client second = engine.guest();
        first.enter("a");
        first.rpc("taint", "");
        assertThat(first.rpc("look", "")).isEqualTo("1 2 3 4 5 6 1");
        assertThat(second.rpc("look", "")).isEqualTo("nil nil nil nil nil nil 1");
        second.enter("b");
        assertThat(second.rpc("look", "")).isEqualTo("nil nil nil nil nil nil 1");
    }

    @Test
    void anErrorInEveryTickIsLoggedOnceAndThenCounted() {
        engine.set("runtime.tick_hz", 200).script("""
                local ticks = 0
                citadel.on_match_tick(function()
                  ticks = ticks + 1
                  if ticks <= 30 then error("tick " .. ticks) end
                  if ticks == 31 then citadel.broadcast(100, "") end
                end)
                """);
        Client client = engine.start().guest();
        client.enter("a");
        client.expect(100);
        engine.stop();
        assertThat(engine.log().lines().filter(line -> line.startsWith("ERROR")))
                .containsExactly(
                        "ERROR main.lua:4: tick 1 hook=on_match_tick room=1",
                        "ERROR main.lua:4: tick 30 hook=on_match_tick room=1 repeats=29");
    }

    @Test
    void topLevelCodeThatFailsRefusesThatRoomOnly() {
        engine.script(PING + """
                if citadel.store.get("break") then error("broken") end
                citadel.on_room_create(function(ctx, name) citadel.store.set("break", name == "bad") end)
                """);
        Client client = engine.start().guest();
        client.enter("good");
        assertThat(client.send(Wire.create("bad")).next().refusal()).isEqualTo("game script failed to start");
        assertThat(engine.log()).contains("main.lua:2: broken");
        assertThat(client.rpc("ping", "")).isEqualTo("pong");
        assertThat(client.enter("good")).isEqualTo(1);
        assertThat(client.send(Wire.join(2)).next().refusal()).isEqualTo("no such room");
        assertThat(client.enter("other")).isEqualTo(3);
    }

    @Test
    void aRoomThatKeepsGrowingIsClosedAndItsMembersCanGoElsewhere() {
        engine.set("runtime.tick_hz", 200).script(PING + """
                local hoard = {}
                citadel.on_match_tick(function(match)
                  while match.name == "greedy" do hoard[#hoard + 1] = ("x"):rep(60000) .. #hoard end
                end)
                """);
        Client client = engine.start().guest();
        client.enter("greedy");
        assertThat(client.expect(Kinds.ROOM_CLOSED).id()).isEqualTo(1);
        assertThat(engine.log()).contains("the room is closed");
        assertThat(client.enter("modest")).isEqualTo(2);
        assertThat(client.rpc("ping", "")).isEqualTo("pong");
    }
}
