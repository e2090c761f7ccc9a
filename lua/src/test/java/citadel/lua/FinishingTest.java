package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.api.RpcReply;
import citadel.fixtures.Corpus;
import citadel.testing.LuaExamples;
import citadel.testkit.FakePlayer;
import citadel.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What becomes of a hook that waits for the database when its room ends, or its script is reloaded. */
class FinishingTest {
    @RegisterExtension
    final ScriptedEngine server = new ScriptedEngine();

    private TestDatabase db;

    private FakePlayer start(String script) {
        db = server.script("local db = citadel.db\n" + script).start().kit().db();
        return server.player().join("a");
    }

    private void advance(int seconds) {
        server.kit().advance(Duration.ofSeconds(seconds));
    }

    /** The watcher goes by the real clock. The game's time stands nearly still, so that no call times out meanwhile. */
    private void reload(String script) {
        server.script(script + "\ncitadel.on_reload(function(match) if match then print('reloaded') end end)\n");
        await().pollInSameThread().atMost(Duration.ofSeconds(30)).until(() -> {
            server.tick();
            return server.printed().contains("reloaded");
        });
    }

    @Test
    void theLastLeaveHookReadsAndThenWritesWhileItsNameServesANewRoom() {
        FakePlayer player = start("""
                citadel.on_match_leave(function(match) db.put("left", (db.get("left") or 0) + match.match_id) end)
                """);
        db.pause();
        player.leave();
        advance(3);
        server.player().join("a");
        db.recover();
        server.tick();

        assertThat(db.get("left").asLong()).isEqualTo(1);
        assertThat(server.kit().errors()).isEmpty();
    }

    @Test
    void anEndedRoomKeepsItsSlotUntilItHasFinished() {
        server.set("limits.rooms", 1);
        FakePlayer player = start("citadel.on_match_ended(function() db.put('ended', true) end)");
        db.pause();
        player.leave();
        assertThat(player.tryJoin("b")).contains("too many rooms");

        db.recover();
        server.tick();
        assertThat(player.tryJoin("b")).isNull();
    }

    @Test
    void theEndHookMayPauseBetweenTriesButNoTimerOrTickRuns() {
        FakePlayer player = start("""
                local ended
                citadel.on_tick(function() if ended then print("tick") end end)
                citadel.on_match_ended(function()
                  ended = citadel.now()
                  citadel.after(0, function() print("timer") end)
                  while not pcall(db.put, "after", citadel.now() - ended) do citadel.wait(2) end
                end)
                """);
        db.fail();
        player.leave();
        advance(3);
        db.recover();
        advance(3);

        assertThat(db.get("after").asDouble()).isEqualTo(4);
        assertThat(server.printed()).isEmpty();
    }

    @Test
    void theManualsEndHookSavesOnceTheDatabaseIsBack() throws IOException {
        FakePlayer player = start(String.join("", LuaExamples.in(Files.readString(Corpus.page("hooks.md")))));
        advance(1);
        db.fail();
        player.leave();
        advance(3);
        db.recover();
        advance(1);

        assertThat(db.get("ticks:a").asLong()).as("one second at 20 Hz").isEqualTo(20);
    }

    @Test
    void aLoopThatWasCaughtInACallEndsAtItsNextPause() {
        FakePlayer player = start("""
                citadel.on_match_started(function()
                  local guard <close> = setmetatable({}, {__close = function() print("closed") end})
                  while true do
                    citadel.wait(1)
                    db.add("first", 1)
                    db.add("second", 1)
                  end
                end)
                """);
        db.pause();
        advance(2);
        player.leave();
        db.recover();
        server.tick();
        assertThat(server.printed()).containsExactly("closed");

        advance(30);
        assertThat(db.get("second").asLong()).isEqualTo(1);
        assertThat(server.kit().errors()).isEmpty();
    }

    @Test
    void aHookThatNeverFinishesIsStoppedAfterTwentySeconds() {
        start("""
                citadel.on_match_ended(function()
                  local guard <close> = setmetatable({}, {__close = function() print("closed") end})
                  while true do citadel.wait(1) end
                end)
                """).leave();

        advance(19);
        assertThat(server.printed()).isEmpty();
        advance(1);
        assertThat(server.printed()).containsExactly("closed");
        assertThat(server.kit().errors()).singleElement().asString().contains("still at work 20 s after the end");
    }

    @Test
    void aReloadLetsAnRpcFinishOnItsOldCode() {
        server.reloadPoll(Duration.ofMillis(10));
        String script = """
                citadel.on_rpc("pay", function()
                  db.put("gold", (db.get("gold") or 0) + 5)
                  print("paid by the %s code")
                  return ""
                end)
                """;
        FakePlayer player = start(script.formatted("old"));
        db.pause();
        var reply = player.startRpc("pay", new byte[0]);
        reload(script.formatted("new"));
        db.recover();
        server.tick();

        assertThat(reply.reply()).isEqualTo(RpcReply.of(""));
        assertThat(server.printed()).containsExactly("reloaded", "paid by the old code");
        assertThat(db.get("gold").asLong()).isEqualTo(5);
    }

    @Test
    void aReloadEndsATaskOfTheTopLevelWhichTheNewCodeStartsAgain() {
        server.reloadPoll(Duration.ofMillis(10));
        String script = "citadel.task(function() citadel.wait(0); citadel.db.get('k'); print('%s') end)";
        start(script.formatted("old"));
        db.pause();
        server.tick();
        reload(script.formatted("new"));
        advance(1);
        db.recover();
        server.tick();

        assertThat(server.printed()).contains("new").doesNotContain("old");
    }
}
