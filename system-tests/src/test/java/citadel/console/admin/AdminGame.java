package citadel.console.admin;

import citadel.system.ApiClient;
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
import java.util.Map;

/** A server with a token and logins, and a script that prints what the routes cause. */
final class AdminGame {
    static final String TOKEN = "0123456789abcdef";

    private static final String LOGIN_SECRET = "s".repeat(32);
    private static final String SCRIPT = """
            local room
            citadel.on_match_created(function(match) room = match end)
            citadel.on_match_leave(function(match, ctx) print(ctx.cause .. " " .. tostring(ctx.user_id) .. ": " .. tostring(ctx.reason)) end)
            citadel.on_match_ended(function(match) print("ended: " .. tostring(match.close_reason or match.termination_reason)) end)
            citadel.on_admin(function(value)
              if type(value) == "table" and value.lua then return load(value.lua, "=admin", "t", setmetatable({room = room}, {__index = _G}))() end
              return value
            end)
            """;

    private AdminGame() {}

    static TestServer setUp(TestServer server) {
        return server.set("http.token", "'" + TOKEN + "'")
                .set("transport.auth.jwt.secret", "'" + LOGIN_SECRET + "'")
                .script(SCRIPT);
    }

    static ApiClient api(TestServer server) {
        return new ApiClient(server.httpAddress().getPort(), TOKEN);
    }

    /** The body that has the script's {@code on_admin} run some code, in which {@code room} is the match. */
    static String lua(String code) {
        return ApiClient.JSON.createObjectNode().put("lua", code).toString();
    }

    static TestClient user(TestServer server, String userId) throws JOSEException {
        JWSObject jwt = new JWSObject(
                new JWSHeader(JWSAlgorithm.HS256), new Payload(Map.of("sub", userId, "exp", 4_102_444_800L)));
        jwt.sign(new MACSigner(LOGIN_SECRET));
        TestClient client = server.connect().send(Wire.frame(Kinds.LOGIN, jwt.serialize()));
        client.expect(Kinds.LOGIN_RESULT);
        return client;
    }
}
