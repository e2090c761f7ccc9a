package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Hooks that wait, as their clients see them. */
class WaitingHooksTest {
    private static final long SECOND = 1_000_000_000L;
    private static final String PRELUDE = """
            local function on_close(text) return setmetatable({}, {__close = function() print(text) end}) end
            citadel.on_rpc("ping", function() return "pong" end)
            citadel.on_rpc("sleep", function(ctx, seconds)
              local guard <close> = on_close("closed " .. seconds)
              citadel.wait(tonumber(seconds))
              return "slept " .. seconds
            end)
            """;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void theManualsExamplesCountDownAndStopPayingAPlayerWhoHasLeft() throws IOException {
        String examples = String.join("", LuaExamples.in(Files.readString(Corpus.page("hooks.md"))));
        start(examples + "citadel.on_rpc('gold', function(ctx) return ctx.data.gold end)");
        member("a");
        Client client = member("a");

        client.send(Wire.rpc(7, "countdown", ""));
        for (int second = 0; second < 3; second++) {
            assertThat(client.expect(100).text()).isEqualTo("" + (3 - second));
            assertThat(engine.nanoTime()).isEqualTo(second * SECOND);
        }
        assertThat(reply(client)).isEqualTo("7 go");
        advanceTo(15);
        client.send(Wire.leave()).expect(Kinds.LEAVE);
        client.enter("a");
        advanceTo(24);
        assertThat(client.rpc("gold", "")).as("paid at 0, 10 and 15 seconds").isEqualTo("3");
    }

    @Test
    void aWaitOfWholeTicksIsNotLengthenedByRounding() {
        engine.set("runtime.tick_hz", 60);
        start("");

        assertThat(member("a").rpc("sleep", "0.5")).isEqualTo("slept 0.5");
        assertThat(Math.round(engine.nanoTime() * 60.0 / SECOND)).isEqualTo(30);
    }

    @Test
    void repliesComeInTheOrderInWhichTheHooksReturn() {
        start("""
                citadel.after_realtime(function(ctx) if ctx.kind == %d then print(ctx.delivered) end end)
                """.formatted(Kinds.RPC));
        Client client = member("a");
        client.send(Wire.rpc(1, "sleep", "2"), Wire.rpc(2, "sleep", "1"), Wire.rpc(3, "ping", ""));

        assertThat(reply(client)).isEqualTo("3 pong");
        assertThat(reply(client)).isEqualTo("2 slept 1");
        assertThat(reply(client)).isEqualTo("1 slept 2");
        assertThat(engine.printed()).containsExactly("1", "1", "1", "closed 1", "closed 2");
    }

    @Test
    void eachStretchHasItsOwnDeadlineAndItsOwnMessages() {
        engine.set("runtime.deadline_ms", 300);
        start("""
                citadel.on_rpc("fail", function(ctx, how)
                  citadel.send(ctx.sender, 100, "before")
                  citadel.task(print, "the task runs")
                  citadel.wait(0)
                  citadel.send(ctx.sender, 100, "dropped")
                  while how == "loop" do end
                  error("late")
                end)
                citadel.on_message(100, function(ctx)
                  citadel.wait(0)
                  citadel.broadcast(101, "from the hook")
                  citadel.task(function() citadel.broadcast(101, "from the task") end)
                end)
                """);
        Client client = member("a");

        assertThat(client.send(Wire.rpc(1, "fail", "error")).expect(100).text()).isEqualTo("before");
        assertThat(reply(client)).isEqualTo("1 error: RPC handler error");
        client.send(Wire.rpc(2, "fail", "loop")).expect(100);
        assertThat(reply(client)).isEqualTo("2 error: RPC handler timed out");
        assertThat(engine.log()).contains("main.lua:14: late", "time budget");
        assertThat(engine.printed()).containsExactly("the task runs", "the task runs");

        Client other = member("a");
        assertThat(client.send(Wire.frame(100, "")).expect(101).text()).isEqualTo("from the task");
        assertThat(other.expect(101).text()).isEqualTo("from the hook");
    }

    @Test
    void aHookGoesOnWhenItsPlayerLeavesAndKnowsOfIt() {
        start("""
                citadel.on_rpc("buy", function(ctx)
                  ctx.data.paid = true
                  citadel.wait(1)
                  ctx.data = {paid = false}
                  citadel.send(ctx.sender, 100, "never sent")
                  print("hook", ctx.left)
                  return "never sent"
                end)
                citadel.on_message(100, function(ctx)
                  citadel.task(function() citadel.wait(2) print("task", ctx.left) end)
                end)
                citadel.on_rpc("paid", function(ctx) return tostring(ctx.data.paid) end)
                """);
        member("a");
        Client client = member("a");
        client.send(Wire.frame(100, ""), Wire.rpc(1, "buy", ""), Wire.leave());

        assertThat(reply(client)).isEqualTo("1 error: you have left the room");
        client.expect(Kinds.LEAVE);
        advanceTo(3);
        assertThat(engine.printed()).containsExactly("hook\ttrue", "task\ttrue");
        assertThat(client.rpc("paid", "")).isEqualTo("true");
        assertThat(engine.metric("citadel_script_errors_total")).isZero();
    }

    @Test
    void ctxDataIsUpToDateAfterAWait() {
        start("""
                citadel.on_rpc("watch", function(ctx)
                  citadel.wait(1)
                  ctx.data.seen = ctx.data.name
                  return ctx.data.name
                end)
                citadel.on_rpc("name", function(ctx, name) ctx.data = {name = name} return "" end)
                citadel.on_rpc("seen", function(ctx) return ctx.data.seen end)
                """);
        Client client = engine.guest();
        client.send(Wire.rpc(9, "watch", "")).rpc("name", "replaced here");
        assertThat(reply(client)).isEqualTo("9 replaced here");

        client.send(Wire.rpc(9, "watch", "")).enter("a");
        client.rpc("name", "changed in a room");
        client.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(reply(client)).isEqualTo("9 changed in a room");
        client.enter("b");
        assertThat(client.rpc("seen", "")).isEqualTo("changed in a room");
    }

    @Test
    void aTaskSharesCtxDataWithTheHooksAboutItsClient() {
        start("""
                citadel.on_message(100, function(ctx)
                  citadel.task(function()
                    ctx.data = {name = "from the task"}
                    citadel.wait(1)
                    ctx.data.name = ctx.data.name .. " and the task"
                  end)
                end)
                citadel.on_rpc("name", function(ctx, name)
                  if name ~= "" then ctx.data = {name = name} end
                  return tostring(ctx.data.name)
                end)
                """);
        Client client = member("a").send(Wire.frame(100, ""));
        assertThat(client.rpc("name", "")).isEqualTo("from the task");

        client.rpc("name", "a hook");
        advanceTo(2);
        client.enter("b");
        assertThat(client.rpc("name", "")).isEqualTo("a hook and the task");
    }

    @Test
    void aClientCannotMakeItsLeaveHookFailByUsingUpItsShare() {
        start("""
                citadel.on_message(100, function() while true do citadel.task(citadel.wait, 60) end end)
                citadel.on_match_leave(function()
                  citadel.wait(0)
                  citadel.task(print, "saved")
                end)
                """);
        member("a");
        member("a").send(Wire.frame(100, "")).close();
        advanceTo(1);

        assertThat(engine.log()).contains("one client may have 1000 tasks");
        assertThat(engine.printed()).containsExactly("saved");
    }

    @Test
    void aLeaveHookCannotWaitOnceTheServerStops() {
        start("""
                citadel.on_leave(function()
                  local guard <close> = on_close("closed")
                  citadel.wait(0)
                end)
                """);
        engine.guest();
        engine.stop();

        assertThat(engine.printed()).containsExactly("closed");
        assertThat(engine.log())
                .contains("server is shutting down, so a hook can wait only for the database or a backend");
    }

    @Test
    void aRoomThatEndsClosesWhatWaitsBeforeItsLastHook() {
        start("""
                citadel.on_match_leave(function()
                  local guard <close> = on_close("closed the leave hook")
                  citadel.wait(0)
                  print("never")
                end)
                citadel.on_match_ended(function() print("ended") end)
                """);
        member("a").send(Wire.rpc(1, "sleep", "5")).close();
        advanceTo(6);

        assertThat(engine.printed()).containsExactly("closed 5", "closed the leave hook", "ended");
    }

    @Test
    void aServerThatStopsAnswersEveryoneWhoWaits() {
        start("citadel.on_room_create(function(ctx, name) if name == 'slow' then citadel.wait(5) end end)");
        Client inRoom = member("a").send(Wire.rpc(1, "sleep", "5"));
        Client inLobby = engine.guest().send(Wire.rpc(2, "sleep", "6"));
        Client creator = engine.guest().send(Wire.create("slow"));
        engine.stop();

        assertThat(reply(inRoom)).isEqualTo("1 error: the room has ended");
        assertThat(reply(inLobby)).isEqualTo("2 error: server is shutting down");
        assertThat(creator.next().refusal()).isEqualTo("server is shutting down");
        assertThat(engine.printed()).containsExactlyInAnyOrder("closed 5", "closed 6");
    }

    @Test
    void guardsDecideWhenTheyReturnAndCanPassDataOn() {
        start("""
                citadel.on_room_create(function(ctx, name)
                  citadel.wait(1)
                  ctx.data.role = "host"
                  return name == "a" and {max_players = 2}
                end)
                citadel.on_room_join(function(ctx)
                  citadel.wait(1)
                  ctx.data.role = "guest"
                  return ctx.sender ~= 2
                end)
                citadel.before_realtime(function(ctx, body)
                  if ctx.kind == 100 then citadel.wait(#body) end
                  return body ~= "no"
                end)
                citadel.on_message(100, function(ctx, body) citadel.send(ctx.sender, 100, body .. " " .. ctx.data.role) end)
                """);
        Client host = engine.guest();
        assertThat(host.send(Wire.create("b")).next().refusal()).isEqualTo("room is closed");
        host.enter("a");
        Client unwelcome = engine.guest().send(Wire.create("a"));
        Client guest = engine.guest().send(Wire.create("a"), Wire.frame(100, "x"));
        Client oneTooMany = engine.guest().send(Wire.create("a"));
        host.send(Wire.frame(100, "long"), Wire.frame(100, "no"), Wire.frame(100, "x"));

        assertThat(unwelcome.next().refusal()).isEqualTo("join refused");
        assertThat(oneTooMany.next().refusal()).isEqualTo("room is full");
        guest.expect(Kinds.JOINED);
        assertThat(guest.expect(100).text()).isEqualTo("x guest");
        assertThat(engine.nanoTime()).isEqualTo(4 * SECOND);
        assertThat(host.expect(100).text()).isEqualTo("long host");
        assertThat(host.expect(100).text()).isEqualTo("x host");
        assertThat(engine.nanoTime()).isEqualTo(9 * SECOND);
    }

    @Test
    void aHookThatKeepsItsClientWaitingTooLongIsEndedAndLogged() {
        start("""
                citadel.on_room_join(function()
                  local guard <close> = on_close("closed the guard")
                  while true do citadel.wait(1) end
                end)
                """);
        Client host = member("a").send(Wire.rpc(1, "sleep", "31"));

        assertThat(engine.guest().send(Wire.create("a")).next().refusal()).isEqualTo("join refused");
        assertThat(engine.nanoTime()).isEqualTo(10 * SECOND);
        assertThat(reply(host)).isEqualTo("1 error: RPC handler timed out");
        assertThat(engine.nanoTime()).isEqualTo(30 * SECOND);
        assertThat(engine.printed()).containsExactly("closed the guard", "closed 31");
        assertThat(engine.log())
                .contains(
                        "on_room_join",
                        "main.lua:10: the hook gave no answer within 10 s",
                        "on_rpc(sleep)",
                        "no answer within 30 s");
    }

    @Test
    void oneClientGetsOnlyItsShareEvenIfItComesBack() {
        start("""
                local waiting = {hooks = 0, tasks = 0}
                local function wait(kind)
                  waiting[kind] = waiting[kind] + 1
                  pcall(citadel.wait, 60)
                  waiting[kind] = waiting[kind] - 1
                end
                citadel.on_message(100, function() wait("hooks") end)
                citadel.on_message(101, function() for i = 1, 600 do citadel.task(wait, "tasks") end end)
                citadel.on_rpc("count", function() return waiting.hooks .. " " .. waiting.tasks end)
                citadel.on_match_leave(function() citadel.wait(0) print("saved") end)
                """);
        Client other = member("a");
        Client greedy = member("a");
        for (int stay = 0; stay < 2; stay++) {
            for (int i = 0; i < 120; i++) {
                greedy.send(Wire.frame(100, ""));
            }
            greedy.send(Wire.leave()).expect(Kinds.LEAVE);
            engine.tick();
            greedy.enter("a");
        }
        greedy.send(Wire.frame(101, ""), Wire.frame(101, ""));
        engine.await(() -> other.rpc("count", "").equals("100 1000"));
        assertThat(engine.printed()).containsExactly("saved", "saved");
        assertThat(engine.log()).contains("one client may have 1000 tasks");
        assertThat(other.rpc("sleep", "0")).isEqualTo("slept 0");

        for (int i = 0; i < 5; i++) {
            other.send(Wire.frame(100, new byte[400_000]));
        }
        assertThat(other.rpc("count", ""))
                .as("the third large frame passes 1 MiB")
                .isEqualTo("103 1000");
    }

    @Test
    void anErrorInWhatACancelledTaskClosesIsLoggedAndSparesTheCanceller() {
        start("""
                citadel.on_rpc("cancel", function()
                  local task = citadel.task(function()
                    local guard <close> = setmetatable({}, {__close = function() error("cannot undo") end})
                    citadel.wait(60)
                  end)
                  citadel.wait(0)
                  return tostring(citadel.cancel(task))
                end)
                """);

        assertThat(member("a").rpc("cancel", "")).isEqualTo("true");
        assertThat(engine.log()).contains("main.lua:10: cannot undo hook=task");
    }

    @Test
    void anEndlessChainOfTasksLetsTheRoomGoOn() {
        engine.set("runtime.deadline_ms", 20);
        start("""
                local function again() citadel.task(again) end
                citadel.on_match_created(again)
                """);
        Client client = member("a");

        assertThat(client.rpc("sleep", "0")).isEqualTo("slept 0");
    }

    @Test
    void whatAWaitingHookHoldsCountsAndALobbyThatStartsAgainAnswersItsClients() {
        engine.set("limits.script_memory_bytes", 1 << 20);
        start("""
                citadel.on_message(100, function()
                  citadel.every(0, function()
                    for i = 1, 20 do citadel.task(function() local held = ("x"):rep(10000) citadel.wait(60) print(#held) end) end
                  end)
                end)
                """);
        Client client = engine.guest().send(Wire.rpc(1, "sleep", "29"), Wire.frame(100, ""));

        assertThat(reply(client)).isEqualTo("1 error: the script was restarted");
        assertThat(client.rpc("sleep", "0")).isEqualTo("slept 0");
    }

    private void start(String script) {
        engine.script(PRELUDE + script).start();
    }

    private Client member(String room) {
        Client client = engine.guest();
        client.enter(room);
        return client;
    }

    private void advanceTo(int seconds) {
        engine.await(() -> engine.nanoTime() >= seconds * SECOND);
    }

    private static String reply(Client client) {
        Received frame = client.expect(Kinds.RPC_REPLY);
        return frame.id() + (frame.body()[8] == 0 ? " " : " error: ") + frame.textFrom(9);
    }
}
