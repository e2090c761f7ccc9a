package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.api.PlainValue;
import citadel.api.RpcReply;
import citadel.fixtures.Corpus;
import citadel.testing.LuaExamples;
import citadel.testkit.FakePlayer;
import citadel.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What becomes of a hook that waits for the database when its room ends, at a reload and at a stop. */
class FinishingTest {
    @RegisterExtension
    final ScriptedEngine server = new ScriptedEngine();

    private TestDatabase db;

    private FakePlayer start(String script) {
        db = server.script("local db = citadel.db\n" + script).start().kit().db();
        return server.player().join("a");
    }

    private static String manualsExample(String part) throws IOException {
        return LuaExamples.in(Files.readString(Corpus.page("hooks.md"))).stream()
                .filter(example -> example.contains(part))
                .findFirst()
                .orElseThrow();
    }

    private void advance(int seconds) {
        server.kit().advance(Duration.ofSeconds(seconds));
    }

    /** The watcher goes by the real clock. The game's time stands nearly still, so that no call times out meanwhile. */
    private void reload(String script) {
        String edited = script + "\ncitadel.on_reload(function(match) if match then print('reloaded') end end)\n";
        server.script(edited);
        AtomicBoolean isSavedAgain = new AtomicBoolean();
        await().pollInSameThread().atMost(Duration.ofSeconds(30)).until(() -> {
            // The watcher would otherwise hold such a file back for ten seconds.
            if (server.log().contains("still being copied") && !isSavedAgain.getAndSet(true)) {
                server.script(edited);
            }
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
        FakePlayer player = start(manualsExample("ticks:"));
        advance(1);
        db.fail();
        player.leave();
        advance(3);
        db.recover();
        advance(1);

        assertThat(db.get("ticks:a").asLong()).as("one second at 20 Hz").isEqualTo(20);
    }

    @Test
    void theLastLeaveHookMayPauseBetweenTriesThatBeganBeforeTheEnd() {
        FakePlayer first = start("""
                citadel.on_match_leave(function(match, ctx)
                  while not pcall(db.add, "left", 1) do citadel.wait(2) end
                end)
                """);
        FakePlayer last = server.player().join("a");
        db.fail();
        first.leave();
        advance(1);
        last.leave();
        advance(3);
        db.recover();
        advance(3);

        assertThat(db.get("left")).isEqualTo(PlainValue.of(2));
        assertThat(server.kit().errors()).isEmpty();
    }

    @Test
    void aLeaveHookThatSavesNothingOrPausesForLongDoesNotKeepItsRoom() {
        server.set("limits.rooms", 1);
        FakePlayer player = start("""
                citadel.on_match_leave(function()
                  citadel.task(function() db.put("k", 1) citadel.wait(60) end)
                  citadel.wait(1)
                end)
                """);
        player.leave();

        assertThat(player.tryJoin("b")).isNull();
    }

    @Test
    void aStopWaitsForTheTriesOfTheRoomAndThenOfTheLobby() {
        start("""
                local function save(key)
                  local start = citadel.now()
                  while not pcall(db.put, key, citadel.now() - start) or citadel.now() - start < 15 do citadel.wait(1) end
                end
                citadel.on_match_ended(function() save("room") end)
                citadel.on_leave(function() save("lobby") end)
                """);

        server.stop();

        assertThat(server.kit().errors()).isEmpty();
        assertThat(db.get("room").asDouble()).isEqualTo(15);
        assertThat(db.get("lobby").asDouble()).isEqualTo(15);
        assertThat(server.kit().elapsed()).hasSeconds(30);
    }

    /** The lobby's unfinished calls may have 16 MiB. */
    @Test
    void playersWhoLeaveAtOnceSaveMoreThanTheLobbyMayQueue() {
        start("""
                local bag = ("x"):rep(1000000)
                citadel.on_leave(function(ctx) db.put("bag:" .. ctx.sender, bag) end)
                """);
        db.pause();
        IntStream.range(0, 20).forEach(i -> server.player().disconnect());
        advance(1);
        db.recover();
        advance(1);

        assertThat(server.kit().errors()).isEmpty();
        assertThat(db.keys("bag:")).hasSize(20);
    }

    @Test
    void aLogoutWaitsForABusyLobbyForTwentySecondsAtMost() {
        start("""
                citadel.on_leave(function(ctx)
                  print("left")
                  for i = 1, 600 do citadel.task(db.get, "k") end
                end)
                """);
        db.pause();
        IntStream.range(0, 3).forEach(i -> server.player().disconnect());

        advance(19);
        assertThat(server.printed()).hasSize(2);
        advance(1);
        assertThat(server.printed()).hasSize(3);
    }

    @Test
    void theManualsRecipeSavesThoseWhoLeaveAndThoseWhoStayUntilTheServerStops() throws IOException {
        start(manualsExample("progress:") + "citadel.on_match_join(function(_, ctx) ctx.data.id = ctx.sender end)");
        FakePlayer ann = server.kit().connect("ann").join("a");
        FakePlayer bob = server.kit().connect("bob").join("a");
        ann.leave();
        server.stop();

        assertThat(db.get("progress:ann").get("id").asLong()).isEqualTo(ann.id());
        assertThat(db.get("progress:bob").get("id").asLong()).isEqualTo(bob.id());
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
    void oldCodeEndsAtItsNextPauseOrWithAnErrorAfterTwentySeconds() {
        server.reloadPoll(Duration.ofMillis(10));
        String script = """
                citadel.on_rpc("pause", function() db.get("k") citadel.wait(1) return "" end)
                citadel.on_match_leave(function() while true do db.get("k") citadel.wait(1) end end)
                """;
        FakePlayer player = start(script);
        db.pause();
        server.player().join("a").leave();
        var reply = player.startRpc("pause", new byte[0]);
        reload(script);
        db.recover();
        advance(19);
        assertThat(reply.reply()).isEqualTo(RpcReply.error("the script was reloaded"));
        assertThat(server.kit().errors()).isEmpty();

        advance(3);
        assertThat(server.kit().errors())
                .singleElement()
                .asString()
                .contains("on_match_leave was still at work 20 s later");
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
