package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.system.Resumer;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UserIdTest {
    private static final String SECRET = "s".repeat(32);

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void everyHookWithAContextKnowsTheUserAlsoAfterAResume() throws JOSEException {
        server.set("transport.auth.jwt.secret", "'" + SECRET + "'").script("""
                local function note(hook, ctx)
                  if ctx.sender == 2 then print(hook .. " " .. ctx.user_id) else assert(ctx.user_id == nil) end
                  return true
                end
                for hook in ("on_join on_leave on_room_create on_room_join before_realtime after_realtime"):gmatch("%S+") do
                  citadel[hook](function(ctx) return note(hook, ctx) end)
                end
                citadel.on_match_join(function(match, ctx) note("on_match_join", ctx) end)
                citadel.on_match_leave(function(match, ctx) note("on_match_leave", ctx) end)
                citadel.on_message(100, function(ctx) note("on_message", ctx) end)
                citadel.on_rpc("me", function(ctx) return ctx.user_id or "guest" end)
                """);
        TestClient guest = server.start().guest();
        guest.enter("a");
        JWSObject jwt =
                new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload("{\"sub\":\"zoë\",\"exp\":4102444800}"));
        jwt.sign(new MACSigner(SECRET));
        TestClient user = server.connect().send(Wire.frame(Kinds.LOGIN, jwt.serialize()));
        assertThat(user.expect(Kinds.LOGIN_RESULT).body()).isEqualTo("\0zoë".getBytes(UTF_8));
        user.enter("b");
        Resumer.resume(user, Resumer.optIn(user));
        user.enter("a");

        assertThat(user.send(Wire.frame(100)).rpc("me", "")).isEqualTo("zoë");
        assertThat(guest.rpc("me", "")).isEqualTo("guest");
        user.socket().sendClose(1000, "").join();
        await().until(() -> server.printed().contains("on_leave zoë"));
        assertThat(server.printed().stream().distinct()).hasSize(9).allMatch(line -> line.endsWith(" zoë"));
        assertThat(server.log()).doesNotContain("ERROR");
    }
}
