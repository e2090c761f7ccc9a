package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.system.Resumer;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Hooks that wait on a real server, through resumes and reloads. They wait until a client calls {@code open}. */
class WaitingOverSocketsTest {
    private static final String SCRIPT = """
            local function pass_gate(who)
              local guard <close> = setmetatable({}, {__close = function() print("closed " .. who) end})
              print("waiting " .. who)
              while not citadel.store.get("open") do citadel.wait(0) end
            end
            citadel.on_rpc("open", function() citadel.store.set("open", true) return "" end)
            citadel.on_rpc("slow", function() pass_gate("rpc") return "passed" end)
            citadel.on_room_join(function() pass_gate("guard") return true end)
            citadel.on_match_join(function() citadel.state.has_players = true end)
            citadel.on_message(100, function(ctx) citadel.send(ctx.sender, 100, "in " .. ctx.room_id) end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer().script(SCRIPT);

    private TestClient caller;
    private TestClient joiner;

    @Test
    void aClientThatResumesGetsItsReplyAndItsSeat() {
        caller = server.start().guest();
        joiner = server.guest();
        caller.enter("a");
        String callersToken = Resumer.optIn(caller);
        String joinersToken = Resumer.optIn(joiner);
        beginToWait();
        caller.close();
        joiner.close();
        Resumer.resume(caller, callersToken);
        joiner.reconnect().send(Resumer.request(joiner.lastNumber(), joinersToken));
        server.guest().rpc("open", "");

        assertThat(caller.expect(Kinds.RPC_REPLY).textFrom(9)).isEqualTo("passed");
        assertThat(joiner.expect(Resumer.RESUME).hex()).startsWith("00");
        joiner.expect(Kinds.JOINED);
        assertThat(joiner.expect(100).text()).isEqualTo("in 1");
    }

    @Test
    void aReloadEndsWhatWaitsAndStartsTheNewTasks() {
        startWithReload();
        server.script("citadel.task(function() citadel.wait(0) print('new task') end)\n" + SCRIPT);

        assertThat(caller.expect(Kinds.RPC_REPLY).textFrom(9)).isEqualTo("the script was reloaded");
        assertThat(joiner.next().refusal()).isEqualTo("join refused");
        await().untilAsserted(() -> assertThat(server.printed())
                .containsExactlyInAnyOrder(
                        "waiting rpc", "waiting guard", "closed rpc", "closed guard", "new task", "new task"));
        assertThat(server.log()).contains("the reload ended tasks or hooks that were waiting");
    }

    @Test
    void aReloadThatFailsInARoomLeavesItsHooksWaiting() {
        startWithReload();
        server.script("""
                if citadel.state.has_players then
                  citadel.task(print, "never")
                  error("not here")
                end
                """ + SCRIPT);
        await().until(() -> server.log().contains("the old script stays here"));
        server.guest().rpc("open", "");

        assertThat(caller.expect(Kinds.RPC_REPLY).textFrom(9)).isEqualTo("passed");
        joiner.expect(Kinds.JOINED);
        assertThat(server.printed()).doesNotContain("never");
    }

    @Test
    void aWaitOfOneTickTakesOneTickHoweverLateTheTicksAre() {
        TestClient client = server.script("""
                local room
                citadel.on_match_created(function(match) room = match end)
                citadel.on_rpc("ticks", function()
                  citadel.wait(0)
                  local first = room.tick
                  for _ = 1, 10 do citadel.wait(0.05) end
                  return room.tick - first
                end)
                """).start().guest();
        client.enter("a");

        assertThat(client.rpc("ticks", "")).isEqualTo("10");
    }

    private void startWithReload() {
        server.set("runtime.hot_reload", true).set("runtime.hot_reload_poll_ms", 20);
        caller = server.start().guest();
        joiner = server.guest();
        caller.enter("a");
        beginToWait();
    }

    private void beginToWait() {
        caller.send(Wire.rpc(9, "slow", ""));
        joiner.send(Wire.create("a"), Wire.frame(100, ""));
        await().until(() -> server.printed().size() == 2);
    }
}
