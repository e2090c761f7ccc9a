package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.Wire;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InterceptorsTest {
    private static final String PING = "citadel.on_rpc('ping', function() return 'pong' end)\n";

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void everyFrameAfterLoginIsSeenBeforeAndAfter() {
        Client client = engine.script(PING + """
                        citadel.before_realtime(function(ctx, body)
                          assert(body == ctx.body)
                          if ctx.sender == 2 then print("before", ctx.kind, ctx.room_id, #body) end
                          return ctx.kind ~= 101
                        end)
                        citadel.after_realtime(function(ctx, body)
                          if ctx.sender == 2 then print("after", ctx.kind, ctx.room_id, #body, ctx.dropped, ctx.delivered) end
                        end)
                        for kind = 100, 101 do
                          citadel.on_message(kind, function(ctx) citadel.broadcast(1, "") citadel.send(ctx.sender, 1, "") end)
                        end
                        """).start().guest();
        client.enter("a");
        engine.guest()
                .send(
                        Wire.create("a"),
                        Wire.frame(100, "abc"),
                        Wire.frame(101),
                        Wire.rpc(1, "ping", ""),
                        Wire.frame(Kinds.MOVE, new byte[44]),
                        Wire.join(99),
                        Wire.leave());

        assertThat(engine.printed())
                .map(line -> line.replace('\t', ' '))
                .containsExactly(
                        "before 21 nil 3",
                        "after 21 1 3 false 1",
                        "before 100 1 3",
                        "after 100 1 3 false 2",
                        "before 101 1 0",
                        "after 101 1 0 true 0",
                        "before 3 1 14",
                        "after 3 1 14 false 1",
                        "before 20 1 44",
                        "after 20 1 44 false 0",
                        "before 22 1 8",
                        "after 22 1 8 false 1",
                        "before 24 1 8",
                        "after 24 nil 8 false 1");
    }

    @Test
    void onlyNilAndTruePass() {
        Client client = engine.script(PING + """
                        citadel.before_realtime(function(ctx, body)
                          if ctx.kind == 100 then return citadel.json.decode(body) end
                          return ctx.kind == 3
                        end)
                        citadel.on_message(100, function(ctx, body) print(body) end)
                        """).start().guest();
        for (String code : new String[] {"false", "1", "null", "not JSON", "true", "[]"}) {
            client.send(Wire.frame(100, code));
        }
        client.send(Wire.create("a"), Wire.frame(Kinds.SUBSCRIBE), Wire.frame(Kinds.ANNOUNCE, new byte[42]));

        assertThat(client.rpc("ping", "")).as("the first answer of any kind").isEqualTo("pong");
        assertThat(engine.printed()).containsExactly("null", "true");
    }

    @Test
    void whatAnInterceptorSendsIsDiscardedWithAWarning() {
        Client client = engine.script(
                        PING + "citadel.before_realtime(function(ctx) citadel.send(ctx.sender, 1, '') end)")
                .start()
                .guest();

        assertThat(client.rpc("ping", "")).isEqualTo("pong");
        assertThat(engine.log()).contains("an interceptor's messages are not sent");
    }

    @Test
    void theManualsExampleMutesAClient() throws Exception {
        String example = LuaExamples.in(Files.readString(Corpus.page("scripts.md"))).stream()
                .filter(code -> code.contains("before_realtime"))
                .findFirst()
                .orElseThrow();
        Client client = engine.script(example + """
                        citadel.on_rpc("mute", function(ctx) ctx.data.muted = true return "" end)
                        citadel.on_message(100, function(ctx, body) print(body) end)
                        """).start().guest();
        client.send(Wire.frame(100, "heard")).rpc("mute", "");
        client.enter("a");
        client.send(Wire.frame(100, "unheard")).rpc("mute", "");

        assertThat(engine.printed()).containsExactly("heard");
    }
}
