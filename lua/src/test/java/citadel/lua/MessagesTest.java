package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Messages, RPCs, ticks and {@code ctx}. */
class MessagesTest {
    private static final String SYNC = "citadel.on_rpc('sync', function() return '' end)\n";

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void broadcastAndSendStayInTheirScope() {
        engine.script(SYNC + """
                citadel.on_message(100, function(ctx, body) citadel.broadcast(101, body) end)
                citadel.on_message(102, function(ctx, body) citadel.send(tonumber(body), 103, ctx.sender) end)
                """);
        Client sender = engine.start().guest();
        Client mate = engine.guest();
        Client elsewhere = engine.guest();
        Client roomless = engine.guest();
        sender.enter("a");
        mate.enter("a");
        elsewhere.enter("b");
        roomless.rpc("sync", "");

        byte[] everyByte = new byte[256];
        IntStream.range(0, 256).forEach(i -> everyByte[i] = (byte) i);
        sender.send(Wire.frame(100, everyByte), Wire.frame(102, "3"), Wire.frame(102, "99"), Wire.frame(102, "2"));
        assertThat(mate.expect(101).body()).isEqualTo(everyByte);
        assertThat(mate.expect(103).text()).isEqualTo("1");
        List.of(sender, elsewhere, roomless).forEach(client -> client.rpc("sync", ""));

        roomless.send(Wire.frame(100, "all"), Wire.frame(102, "3")).rpc("sync", "");
        List.of(sender, mate, elsewhere)
                .forEach(client -> assertThat(client.expect(101).text()).isEqualTo("all"));
        assertThat(elsewhere.expect(103).text()).isEqualTo("4");
    }

    @Test
    void exactlyTheUnreservedKindsReachAScript() {
        engine.script("""
                local seen = {}
                for kind = 0, 45 do citadel.on_message(kind, function(ctx) seen[#seen + 1] = ctx.kind end) end
                citadel.on_message(65535, function(ctx) seen[#seen + 1] = ctx.kind end)
                citadel.on_rpc("seen", function() return table.concat(seen, " ") end)
                """);
        Client client = engine.start().guest();
        IntStream.rangeClosed(0, 46).forEach(kind -> client.send(Wire.frame(kind)));
        client.expect(Kinds.HELLO);
        assertThat(client.send(Wire.frame(65535)).rpc("seen", ""))
                .isEqualTo("0 1 2 4 8 11 12 15 17 18 19 26 27 28 30 32 33 40 41 42 43 44 45 65535");
        assertThat(engine.log()).contains("kind 5 is reserved");
    }

    @Test
    void anRpcGetsItsReplyOrAFixedError() {
        engine.script("""
                citadel.on_rpc("écho", function() return "replaced" end)
                citadel.on_rpc("écho", function(ctx, body) return ctx.method .. body .. (ctx.room_id or "") end)
                citadel.on_rpc("number", function() return 7 end)
                citadel.on_rpc("table", function() return {} end)
                citadel.on_rpc("secret", function(ctx) citadel.send(ctx.sender, 100, "unsent") error("hunter2") end)
                """);
        Client client = engine.start().guest();
        assertThat(client.rpc("écho", "🙂")).isEqualTo("écho🙂");
        assertThat(client.send(Wire.rpc(-1, "number", ""))
                        .expect(Kinds.RPC_REPLY)
                        .hex())
                .isEqualTo("ffffffffffffffff0037");
        assertThat(client.failingRpc("other", "")).isEqualTo("unknown RPC method: other");
        assertThat(client.failingRpc("table", "")).isEqualTo("RPC handler error");
        assertThat(client.failingRpc("secret", "")).isEqualTo("RPC handler error");
        assertThat(engine.log())
                .contains(
                        "main.lua:5: hunter2",
                        "main.lua:4: an RPC handler must return a string, not table; encode it with citadel.json.encode");
        client.enter("a");
        assertThat(client.rpc("écho", " in ")).isEqualTo("écho in 1");
    }

    @Test
    void theLobbyAndEachRoomTickInTheirOwnState() {
        engine.set("runtime.tick_hz", 40).script("""
                local order, ticks = "", 0
                citadel.on_match_tick(function(match) order = order .. "m" .. match.tick end)
                citadel.on_tick(function(dt, room_id)
                  ticks = ticks + 1
                  order = order .. "t"
                  if ticks == 3 and room_id then citadel.broadcast(100, order .. " " .. dt .. " " .. room_id) end
                  if ticks == 3 and not room_id then print(order, dt) end
                end)
                """);
        Client client = engine.start().guest();
        client.enter("a");
        assertThat(client.expect(100).text()).isEqualTo("m1tm2tm3t 0.025 1");
        engine.await(() -> engine.printed().equals(List.of("ttt\t0.025")));
    }

    @Test
    void ctxDataFollowsAConnectionThroughEveryState() {
        engine.script("""
                local function mark(ctx, letter) ctx.data.trail = ctx.data.trail .. letter end
                citadel.on_join(function(ctx) ctx.data = {trail = "J", bag = {1, {deep = true}}} end)
                citadel.on_room_create(function(ctx) mark(ctx, "C") end)
                citadel.on_room_join(function(ctx) mark(ctx, "?") return false end)
                local kept
                citadel.on_match_join(function(match, ctx) mark(ctx, "+") kept = ctx.data end)
                citadel.on_match_leave(function(match, ctx) mark(ctx, "-") end)
                citadel.on_rpc("show", function(ctx)
                  ctx.data.unfit = print
                  return ctx.data.trail .. " " .. tostring(ctx.data.bag[2].deep) .. " " .. tostring(kept == ctx.data)
                end)
                citadel.on_leave(function(ctx) print(ctx.data.trail) end)
                """);
        engine.start().guest().enter("guarded");
        Client client = engine.guest();
        client.enter("a");
        client.send(Wire.create("guarded")).expect(Kinds.REJECTED);
        assertThat(client.rpc("show", "")).isEqualTo("JC+? true true");
        client.enter("b");
        client.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(client.rpc("show", "")).isEqualTo("JC+?C-+- true false");
        assertThat(engine.log()).contains("ctx.data.unfit");
        client.enter("c");
        client.close();
        engine.await(() -> engine.printed().equals(List.of("JC+?C-+-C+-")));
    }

    @Test
    void logWritesAtTheLevelAsked() {
        engine.script("""
                citadel.on_match_created(function()
                  citadel.log("plain")
                  citadel.log("loud", "WARN")
                  citadel.log(42, "nonsense")
                  citadel.log("quiet", "debug")
                  citadel.log.write("error", "combat", "hit {}", '{"hp":3}')
                  for i = 1, 5000 do citadel.log("again") end
                end)
                """);
        engine.start().guest().enter("a");
        assertThat(engine.log())
                .contains("INFO plain room=1", "WARN loud room=1", "INFO 42 room=1")
                .contains("ERROR hit {} room=1 tag=combat payload={\"hp\":3}")
                .containsOnlyOnce("the rest are dropped")
                .doesNotContain("quiet");
        assertThat(engine.log().lines().filter(line -> line.contains("again"))).hasSizeBetween(990, 1000);
    }

    @Test
    void theManualsChatRoomWorks() throws IOException {
        String manual = Files.readString(Corpus.page("scripts.md"));
        Client speaker = engine.script(manual.split("```(lua)?", -1)[1]).start().guest();
        Client listener = engine.guest();
        assertThat(speaker.rpc("set_name", "Red")).isEqualTo("ok");
        speaker.enter("hall");
        listener.enter("hall");
        speaker.send(Wire.frame(100, "hello"));
        assertThat(listener.expect(100).text()).isEqualTo("Red: hello");
    }

    @Test
    void aKeptDataTableLosesNothingWhenAnotherStateChangesOtherFields() {
        engine.script("""
                local kept
                citadel.on_join(function(ctx) ctx.data = {bag = {}, ticket = true} end)
                citadel.on_match_join(function(match, ctx) kept = kept or ctx.data end)
                citadel.on_room_create(function(ctx, name)
                  if name == "shut" then ctx.data.ticket, ctx.data.tried = nil, true return {open = false} end
                end)
                citadel.on_rpc("award", function() kept.score, kept.bag[1] = 10, "sword" return "" end)
                citadel.on_rpc("show", function(ctx)
                  return string.format("%s %s %s %s", ctx.data.score, ctx.data.bag[1], ctx.data.ticket, ctx.data.tried)
                end)
                """);
        Client player = engine.start().guest();
        Client referee = engine.guest();
        player.enter("a");
        referee.enter("a");
        player.send(Wire.create("shut")).expect(Kinds.REJECTED);
        referee.rpc("award", "");
        player.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(player.rpc("show", "")).isEqualTo("10 sword nil true");
    }
}
