package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.testing.LuaExamples;
import citadel.testing.Wire;
import citadel.testkit.FakePlayer;
import citadel.testkit.PendingLogin;
import citadel.testkit.TestConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginHookTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            return                    |
            return true               |
            return true, "ignored"    |
            return false              | the game refused the login
            return false, 7           | the game refused the login
            return false, "banned"    | banned
            error("a secret")         | game script failed to check the login
            return "yes"              | game script failed to check the login
            return nil, "no backend"  | game script failed to check the login
            citadel.wait(11)          | game logic took too long to check the login
            """)
    void onlyNothingOrTrueAdmits(String body, String refusal) {
        engine.script("""
                citadel.on_login(function(ctx)
                  if ctx.user_id then citadel.wait(1) end
                  %s
                end)
                citadel.on_join(function() print("join") end)
                citadel.on_leave(function() print("leave") end)
                """.formatted(body)).start();

        assertThat(logIn(null).await()).isEqualTo(refusal);
        assertThat(logIn("waits").await()).isEqualTo(refusal);
        engine.stop();
        assertThat(engine.printed()).isEqualTo(refusal == null ? List.of("join", "join", "leave", "leave") : List.of());
    }

    @Test
    void theManualsExampleRefusesAndPassesARoleOnToRooms() throws IOException {
        String example =
                LuaExamples.in(Files.readString(Corpus.page("access.md"))).get(0);
        engine.script(example + "citadel.on_rpc('role', function(ctx) return ctx.data.role end)")
                .start();

        assertThat(logIn(null).await()).isEqualTo("this server is for testers");
        assertThat(engine.kit()
                        .connect("ana", Map.of("tester", true, "role", "admin"))
                        .join("a")
                        .rpc("role", ""))
                .isEqualTo("admin");
    }

    @Test
    void anUndecidedClientGetsNothingAndItsFramesWait() {
        engine.script("""
                citadel.on_login(function(ctx)
                  citadel.send(ctx.sender, 100, "early")
                  if ctx.user_id then citadel.wait(1) end
                end)
                citadel.on_message(100, function(ctx, body) print(body) citadel.broadcast(100, body) end)
                """).start();
        FakePlayer guest = engine.kit().connect();
        TestConnection slow = engine.kit().openConnection("ana");

        slow.send(Wire.frame(100, "from ana"));
        guest.send(100, "from the guest");
        assertThat(engine.printed()).containsExactly("from the guest");

        engine.kit().advance(Duration.ofSeconds(1));
        assertThat(guest.takeTexts(100)).containsExactly("from ana");
        assertThat(slow.poll()).isNull();
    }

    @Test
    void aClientThatHangsUpWhileItWaitsCausesNoHook() {
        engine.script("""
                citadel.on_login(function() citadel.wait(1) end)
                citadel.on_join(function() print("join") end)
                citadel.on_leave(function() print("leave") end)
                """).start();

        logIn("ana").disconnect();
        engine.kit().advance(Duration.ofSeconds(2));
        assertThat(engine.refusals("login_refused")).isOne();
        assertThat(engine.printed()).isEmpty();
    }

    @Test
    void theHookWaitsForTheDatabaseAndRefusesWhileThatIsDown() {
        engine.script("citadel.on_login(function(ctx) return not citadel.db.get('ban/' .. ctx.user_id), 'banned' end)")
                .start();
        engine.kit().db().put("ban/eve", true);

        assertThat(logIn("ana").await()).isNull();
        assertThat(logIn("eve").await()).isEqualTo("banned");
        engine.kit().db().fail();
        assertThat(logIn("ana").await()).isEqualTo("game script failed to check the login");
    }

    @Test
    void aThousandLoginsMayWait() {
        engine.script("citadel.on_login(function() citadel.wait(1) end)").start();
        List<PendingLogin> waiting =
                IntStream.range(0, 1000).mapToObj(i -> logIn(null)).toList();

        assertThat(logIn(null).await()).isEqualTo("too many logins are waiting; try again later");
        assertThat(engine.refusals("waiting_logins")).isOne();
        assertThat(waiting).allMatch(login -> login.await() == null);
        assertThat(logIn(null).await()).isNull();
    }

    @Test
    void aScriptThatCannotStartAgainRefusesEveryLogin() {
        engine.set("limits.script_memory_bytes", 1 << 20).script("""
                assert(not citadel.store.get("broken"))
                citadel.on_login(function(ctx) if ctx.user_id then citadel.wait(9) end end)
                citadel.on_message(100, function()
                  citadel.store.set("broken", true)
                  local hoard = {}
                  citadel.every(0, function() for i = 1, 20 do hoard[#hoard + 1] = ("x"):rep(10000) end end)
                end)
                """).start();
        engine.kit().connect().send(100, "");

        assertThat(logIn("ana").await()).isEqualTo("the script was restarted");
        assertThat(logIn(null).await()).isEqualTo("game script failed to check the login");
    }

    private PendingLogin logIn(String user) {
        return engine.kit().startLogin(user, Map.of());
    }
}
