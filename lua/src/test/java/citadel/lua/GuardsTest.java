package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A hook that decides what a client may do refuses when it fails. */
class GuardsTest {
    private static final String FAILED = "game script failed to create the room";

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void noRoomIsMadeUnlessOnRoomCreateClearlyAllowsIt() {
        Map<String, String> logByResult = Map.of(
                "error('oops')", "oops",
                "(function() while true do end end)()", "time budget",
                "('x'):rep(1e9)", "out of memory",
                "{open = false, max_players = -1}", "max_players must be",
                "{opne = false}", "unknown field",
                "{open = 0}", "open must be true or false",
                "{listed = 'false'}", "listed must be true or false",
                "setmetatable({}, {__index = {open = false}})", "metatable",
                "{bridge_mode = 'authoritative'}", "unknown field",
                "403", "not a number");
        List<String> results = List.copyOf(logByResult.keySet());
        StringBuilder script = new StringBuilder("citadel.on_room_create(function(ctx, name)\n");
        results.forEach(result ->
                script.append("if name == '%d' then return %s end\n".formatted(results.indexOf(result), result)));
        script.append("if name == 'no' then return false end end)");
        Client client = engine.set("runtime.deadline_ms", 300)
                .script(script.toString())
                .start()
                .guest();

        for (int i = 0; i < results.size(); i++) {
            assertThat(client.send(Wire.create("" + i)).next().refusal())
                    .as(results.get(i))
                    .isEqualTo(FAILED);
        }
        assertThat(client.send(Wire.create("no")).next().refusal()).isEqualTo("room is closed");

        assertThat(engine.log()).contains(logByResult.values());
        assertThat(engine.metric("citadel_rooms")).isZero();
        assertThat(engine.guest().send(Wire.join(1)).next().refusal()).isEqualTo("no such room");
        assertThat(client.enter("nil gives the defaults")).isEqualTo(1);
    }

    @Test
    void aLobbyThatCannotStartAgainRefusesRoomsUntilItCan() {
        engine.set("limits.script_memory_bytes", 1 << 20)
                .set("runtime.tick_hz", 200)
                .script("""
                citadel.on_rpc("mend", function() citadel.store.set("broken", nil) return "" end)
                assert(not citadel.store.get("broken"), "cannot start")
                citadel.on_room_create(function(ctx, name) return name == "allowed" end)
                citadel.on_rpc("leak", function()
                  citadel.store.set("broken", true)
                  local kept = {}
                  citadel.every(0.001, function() for i = 1, 20 do kept[#kept + 1] = ("x"):rep(10000) end end)
                  return ""
                end)
                """);
        Client client = engine.start().guest();
        client.rpc("leak", "");
        engine.await(() -> engine.log().contains("cannot start"));

        assertThat(client.send(Wire.create("forbidden")).next().refusal()).isEqualTo(FAILED);

        client.rpc("mend", "");
        engine.await(() -> client.send(Wire.create("allowed")).next().kind() == Kinds.JOINED);
    }

    @Test
    void aLongValueDoesNotPushAFlagOutOfCtxData() {
        engine.script("""
                citadel.on_rpc("name", function(ctx, length)
                  ctx.data.name = ("x"):rep(tonumber(length))
                  ctx.data.banned = true
                  return ""
                end)
                citadel.on_room_join(function(ctx) return not ctx.data.banned end)
                """);
        engine.start().guest().enter("a");

        for (int spare = 0; spare <= 240; spare += 30) {
            Client stranger = engine.guest();
            stranger.rpc("name", "" + ((1 << 20) - spare));
            assertThat(stranger.send(Wire.create("a")).next().refusal()).isEqualTo("join refused");
        }
    }
}
