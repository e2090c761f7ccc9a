package citadel.server.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.server.config.LoginSettings;
import citadel.server.config.Settings;
import citadel.system.TestServer;
import citadel.testing.OpenSsl;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginOverWebSocketTest {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";

    @RegisterExtension
    final TestServer server = new TestServer();

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, false"})
    void whereGuestsAreBarredOnlyAUserGetsIn(boolean required, boolean guests) throws Exception {
        withSecret()
                .set("transport.auth.require_auth", required)
                .set("transport.auth.allow_guests", guests)
                .start();

        assertThat(server.connect().send(Wire.login()).expect(6).hex()).isEqualTo("0201");
        assertThat(server.connect().send(Wire.create("a")).expect(6).hex()).isEqualTo("0201");
        assertThat(server.refusals("login_required")).isEqualTo(2);
        TestClient user = server.connect().send(logIn(4_000_000_000L));
        assertThat(user.expect(6).hex()).isEqualTo("00616e61");
        assertThat(user.enter("a")).isEqualTo(1);
    }

    @Test
    void aBadTokenNeverMakesAGuest() throws Exception {
        withSecret().start().guest();

        TestClient late = server.connect().send(logIn(1000), Wire.create("a"));
        assertThat(late.expect(6).hex()).isEqualTo("0200");
        assertThat(late.awaitClose()).isEqualTo("1008 the token has expired");
        assertThat(late.unread()).isEmpty();
        assertThat(server.refusals("bad_token")).isEqualTo(1);
    }

    @Test
    @Integration
    void framesBehindALoginWaitForASlowKeyAndKeepTheirOrder(@TempDir Path folder) throws Exception {
        OpenSsl ssl = new OpenSsl(folder).identity("a", OpenSsl.EC);
        String key = "transport.auth.jwt.public_key_file";
        server.set(key, ssl.toml("a.pub"))
                .script("citadel.on_rpc('echo', function(ctx, text) return text .. tostring(ctx.user_id) end)")
                .start();
        LoginSettings settings = Settings.parse(key + " = " + ssl.toml("a.pub"))
                .transport()
                .auth()
                .login();
        String token = TokenMinter.mint(
                settings, folder.resolve("a.key"), "ana", Map.of(), Instant.now(), Duration.ofHours(1));

        TestClient user = server.connect().send(Wire.frame(5, token), Wire.rpc(1, "echo", "1"));
        for (int i = 2; i <= 20; i++) {
            user.send(Wire.rpc(i, "echo", "" + i));
        }
        assertThat(user.expect(6).textFrom(1)).isEqualTo("ana");
        for (int i = 1; i <= 20; i++) {
            assertThat(user.expect(4).textFrom(9)).isEqualTo(i + "ana");
        }
        assertThat(user.rpc("echo", "later ")).isEqualTo("later ana");
        assertThat(server.guest().rpc("echo", "")).isEqualTo("nil");

        TestClient forger = server.connect().send(Wire.frame(5, token + "AA")).send(Wire.create("a"));
        assertThat(forger.expect(6).hex()).isEqualTo("0200");
        assertThat(forger.awaitClose()).startsWith("1008");
        assertThat(forger.unread()).isEmpty();
        assertThat(server.refusals("bad_token")).isEqualTo(1);
    }

    @Test
    void aTokenWithAnAudienceIsRefusedAndTheLogNamesTheSettingOnce() throws Exception {
        withSecret().start();
        String token = AuthenticatorTest.hmac("HS256", "{'sub':'ana','exp':4000000000,'aud':'other-game'}", SECRET);

        for (int i = 0; i < 2; i++) {
            assertThat(server.connect().send(Wire.frame(5, token)).expect(6).hex())
                    .isEqualTo("0200");
        }
        assertThat(server.log())
                .containsOnlyOnce("WARN refusing a login: the token has an audience (aud), but"
                        + " transport.auth.jwt.audience is not set");
    }

    @Test
    void aLoginWithANewKeyWaitsForTheIssuerAndNoOtherDoes() throws Exception {
        try (MockIssuer issuer = new MockIssuer().publish(MockIssuer.RSA.jwk("rsa"), MockIssuer.EC.jwk("ec"))) {
            server.set("transport.auth.jwt.jwks_url", "'" + issuer.url() + "'")
                    .set("transport.auth.handshake_timeout_ms", 60_000)
                    .start();
            await().until(() -> server.log().contains("loaded new login keys"));
            issuer.publish(MockIssuer.OTHER_RSA.jwk("new")).stall();

            TestClient waiting = server.connect().send(logIn(MockIssuer.OTHER_RSA, "new"), Wire.create("a"));
            await().until(() -> issuer.requests() == 2);
            assertThat(server.connect()
                            .send(logIn(MockIssuer.RSA, "rsa"))
                            .expect(6)
                            .textFrom(1))
                    .isEqualTo("ana");
            assertThat(server.connect()
                            .send(logIn(MockIssuer.EC, "ec"))
                            .expect(6)
                            .textFrom(1))
                    .isEqualTo("ana");
            assertThat(server.guest().enter("b")).isEqualTo(1);
            assertThat(waiting.unread()).isEmpty();

            issuer.resume();
            assertThat(waiting.expect(6).textFrom(1)).isEqualTo("ana");
            assertThat(server.connect().send(logIn(MockIssuer.RSA, "rsa")).awaitClose())
                    .contains("not in the key set");
        }
    }

    private static byte[] logIn(MockIssuer.SigningKey key, String keyId) throws Exception {
        return Wire.frame(5, key.sign(keyId, "{'sub':'ana','exp':4000000000}"));
    }

    @Test
    void theHookSeesEveryClaimAsItWasSigned() throws Exception {
        withSecret().script("""
                citadel.on_login(function(ctx)
                  local c = ctx.claims
                  print(ctx.user_id, c.steam, math.type(c.steam), c.huge, c.rate, c.roles[2], c.shop.vip, c.none, c.exp)
                end)
                """).start();
        String claims = "{'sub':'zoë','exp':4000000000,'steam':76561198000000001,'huge':18446744073709551615,"
                + "'rate':0.5,'roles':['a','b'],'shop':{'vip':false},'none':null}";

        server.connect()
                .send(Wire.frame(5, AuthenticatorTest.hmac("HS256", claims, SECRET)))
                .expect(6);
        assertThat(server.printed())
                .containsExactly(
                        "zoë\t76561198000000001\tinteger\t18446744073709551615\t0.5\tb\tfalse\tnil\t4000000000");

        String deep = "{'sub':'ana','exp':4000000000,'x':" + "[".repeat(100) + "]".repeat(100) + "}";
        assertThat(server.connect()
                        .send(Wire.frame(5, AuthenticatorTest.hmac("HS256", deep, SECRET)))
                        .awaitClose())
                .isEqualTo("1008 the token's claims cannot be read: it is nested more than 100 deep");
    }

    @Test
    void aClientThatTheHookRefusesGetsOnlyTheRefusalAndAsMuchOfTheReasonAsFits() {
        server.script("""
                citadel.on_login(function(ctx)
                  citadel.send(ctx.sender, 100, "early")
                  citadel.wait(0)
                  return false, ("é"):rep(100)
                end)
                citadel.on_room_create(function() print("create") end)
                """).start();

        for (byte[] first : new byte[][] {Wire.login(), Wire.create("a")}) {
            TestClient client = server.connect().send(first, Wire.rpc(1, "citadel.resumable", ""), Wire.create("a"));
            assertThat(client.next().hex()).isEqualTo("0200");
            assertThat(client.awaitClose()).isEqualTo("1008 " + "é".repeat(61));
            assertThat(client.unread()).isEmpty();
        }
        assertThat(server.printed()).isEmpty();
        assertThat(server.rooms().sessionCount()).isZero();
        assertThat(server.refusals("login_refused")).isEqualTo(2);
    }

    @Test
    void theHandshakeTimeoutEndsALoginThatWaitsAndALateYesAdmitsNobody() throws Exception {
        withSecret()
                .set("transport.auth.handshake_timeout_ms", 1000)
                .script("""
                citadel.on_login(function(ctx)
                  while ctx.user_id and not go do citadel.wait(0) end
                end)
                citadel.on_join(function(ctx) print("join", ctx.user_id) end)
                citadel.on_rpc("go", function() go = true return "" end)
                """)
                .start();
        TestClient guest = server.guest();

        TestClient slow = server.connect().send(logIn(4_000_000_000L), Wire.create("a"));
        assertThat(slow.next().hex()).isEqualTo("0200");
        assertThat(slow.awaitClose()).isEqualTo("1008 login timed out");
        guest.rpc("go", "");

        await().until(() -> server.rooms().sessionCount() == 1);
        assertThat(server.printed()).containsExactly("join\tnil");
        assertThat(server.rooms().roomCount()).isZero();
    }

    @Test
    void aReloadRefusesTheLoginThatWaits() {
        String script = "citadel.on_login(function() print('waits') citadel.wait(9) end)";
        server.set("runtime.hot_reload", true)
                .set("runtime.hot_reload_poll_ms", 20)
                .set("transport.auth.handshake_timeout_ms", 60_000)
                .script(script)
                .start();
        TestClient waiting = server.connect().send(Wire.login());
        await().until(() -> server.printed().contains("waits"));

        server.script(script + " citadel.on_login(function() end)");
        assertThat(waiting.awaitClose()).isEqualTo("1008 the script was reloaded");
        assertThat(server.guest().enter("a")).isEqualTo(1);
    }

    private TestServer withSecret() {
        return server.set("transport.auth.jwt.secret", "'" + SECRET + "'");
    }

    private static byte[] logIn(long expiry) throws Exception {
        return Wire.frame(5, AuthenticatorTest.hmac("HS256", "{'sub':'ana','exp':" + expiry + "}", SECRET));
    }
}
