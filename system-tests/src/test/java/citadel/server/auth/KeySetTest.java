package citadel.server.auth;

import static citadel.server.auth.AuthenticatorTest.assertOutcome;
import static citadel.server.auth.AuthenticatorTest.authenticator;
import static citadel.server.auth.MockIssuer.EC;
import static citadel.server.auth.MockIssuer.OTHER_RSA;
import static citadel.server.auth.MockIssuer.RSA;
import static citadel.server.auth.MockIssuer.keySet;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.server.config.Settings;
import citadel.server.run.Credentials;
import citadel.system.TestServer;
import citadel.testing.OpenSsl;
import citadel.testing.Page;
import citadel.testing.RecordedLog;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeySetTest {
    private static final String CLAIMS = "{'sub':'ana','exp':2000}";
    private static final Login ANA = new Login.User("ana", "");

    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @RegisterExtension
    final TestServer server = new TestServer();

    @AutoClose
    final MockIssuer issuer = new MockIssuer();

    @TempDir
    Path folder;

    private Instant now = Instant.EPOCH;

    KeySetTest() throws IOException {}

    /** The settings come from the manual's table, and the claims follow each service's own format. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Auth0    | 'alg':'RS256','use':'sig','x5t':'NjVBRjY5MDlC' | arena | 'iss':'https://DOMAIN/','aud':['@','https://DOMAIN/userinfo'],'azp':'c1','scope':'openid'
            Cognito  | 'alg':'RS256','use':'sig' | 1example | 'iss':'https://cognito-idp.REGION.amazonaws.com/POOL','aud':'@','token_use':'id','cognito:username':'a'
            Epic     | 'use':'sig'               | xyza789  | 'iss':'https://api.epicgames.dev/auth/v1/oauth','aud':'@','pfpid':'p','act':{'eat':'steam','eaid':'7'}
            Firebase | 'alg':'RS256','use':'sig' | PROJECT  | 'iss':'https://securetoken.google.com/PROJECT','aud':'@','auth_time':900,'firebase':{'identities':{}}
            Keycloak | 'alg':'RS256','use':'sig' | arena    | 'iss':'https://HOST/realms/REALM','aud':['@','account'],'typ':'Bearer','realm_access':{'roles':[]}
            Supabase | 'alg':'ES256','use':'sig','key_ops':['verify'],'ext':true | authenticated | 'iss':'https://PROJECT.supabase.co/auth/v1','aud':'@','role':'authenticated'
            Unity    | 'alg':'RS256','use':'sig' | upid:PROJECT | 'iss':'https://player-auth.services.api.unity.com','aud':['idd:1','envName:production','@'],'nbf':990
            """)
    void aServicesTokenIsAcceptedOnlyForThisGame(String service, String keyMembers, String audience, String claims)
            throws Exception {
        String[] row = Page.read("access.md")
                .text()
                .lines()
                .filter(line -> line.startsWith("| " + service))
                .findFirst()
                .orElseThrow()
                .split("`", -1);
        String settings = "transport.auth.jwt = { jwks_url = '%s', issuer = '%s', audience = '%s' }";
        assertThat(Settings.parse(settings.formatted(row[1], row[3], audience))
                        .transport()
                        .auth()
                        .login()
                        .takesTokens())
                .isTrue();
        MockIssuer.SigningKey key = keyMembers.contains("ES256") ? EC : RSA;
        issuer.publish(OTHER_RSA.jwk("older"), key.jwk("public:k/1=", keyMembers));
        String payload = "{'sub':'ana','iat':990,'exp':2000," + claims + "}";

        try (Authenticator logins = authenticator(settings.formatted(issuer.url(), row[3], audience))) {
            assertThat(logIn(logins, key.sign("public:k/1=", payload.replace("@", audience))))
                    .isEqualTo(ANA);
            assertOutcome(logIn(logins, key.sign("public:k/1=", payload.replace("@", "other"))), "another audience");
        }
    }

    @Test
    void theKeyIdChoosesTheKeyAndUnusableKeysAreSkipped() throws Exception {
        MockIssuer.SigningKey weak = MockIssuer.SigningKey.generate("RSA", 1024);
        String secret = "s".repeat(32);
        String settings = jwksFile("\uFEFF"
                + keySet(
                        "{'kty':'RSA','kid':'broken'}",
                        "{'kty':'oct','k':'" + AuthenticatorTest.base64(secret.getBytes(UTF_8)) + "'}",
                        weak.jwk("weak"),
                        RSA.jwk("encryption", "'use':'enc'"),
                        RSA.jwk("wrapping", "'alg':'RSA-OAEP'"),
                        RSA.jwk("pss", "'alg':'PS256'"),
                        RSA.jwk("a"),
                        OTHER_RSA.jwk("b"),
                        EC.jwk("c")));

        try (Authenticator logins = authenticator(settings)) {
            assertThat(logIn(logins, OTHER_RSA.sign("b", CLAIMS))).isEqualTo(ANA);
            assertThat(logIn(logins, OTHER_RSA.sign(null, CLAIMS))).isEqualTo(ANA);
            assertThat(logIn(logins, EC.sign("c", CLAIMS))).isEqualTo(ANA);
            assertOutcome(logIn(logins, OTHER_RSA.sign("a", CLAIMS)), "signature is wrong");
            assertOutcome(logIn(logins, RSA.sign("pss", CLAIMS)), "not signed with PS256");
            assertOutcome(logIn(logins, weak.sign("weak", CLAIMS)), "not in the key set");
            assertOutcome(logIn(logins, RSA.sign("encryption", CLAIMS)), "not in the key set");
            assertOutcome(logIn(logins, RSA.sign("wrapping", CLAIMS)), "not in the key set");
            assertOutcome(logIn(logins, AuthenticatorTest.hmac("HS256", CLAIMS, secret)), "not signed with");
        }
        assertOutcome(
                AuthenticatorTest.logIn(settings + "transport.auth.jwt.algorithm = 'RS256'", EC.sign("c", CLAIMS)),
                "not in the key set");
        assertOutcome(AuthenticatorTest.logIn(jwksFile(copies(5)), RSA.sign(null, CLAIMS)), "it must name one (kid)");
    }

    @Test
    void aKeySetFileThatCannotBeUsedStopsStartUp() throws Exception {
        assertThatThrownBy(() -> authenticator(jwksFile(keySet()))).hasMessageContaining("no key that can check");
        assertThatThrownBy(() -> authenticator(jwksFile(copies(101)))).hasMessageContaining("limit of 100 keys");
        assertThatThrownBy(() -> authenticator(jwksFile(copies(1) + " ".repeat(256 << 10))))
                .hasMessageContaining("limit of 256 KiB");
        for (String text : List.of("", "null", "{}", "[".repeat(100_000), RSA.pem())) {
            assertThatThrownBy(() -> authenticator(jwksFile(text)))
                    .hasMessageContaining("keys.json (transport.auth.jwt.jwks_file) is not a JSON Web Key Set");
        }
        String settings = jwksFile("");
        Files.writeString(folder.resolve("keys.json"), copies(1), UTF_16);
        assertThatThrownBy(() -> authenticator(settings)).hasMessageContaining("UTF-8");
    }

    @Test
    void keyFilesReloadAndABrokenOneLeavesTheOldKeysInUse() throws Exception {
        Path pem = Files.writeString(folder.resolve("key.pem"), RSA.pem());
        String before = RSA.sign("a", CLAIMS);
        String after = EC.sign("b", CLAIMS);
        try (Authenticator byPem = authenticator("transport.auth.jwt.public_key_file = '" + pem + "'");
                Authenticator bySet = authenticator(jwksFile(keySet(RSA.jwk("a"))))) {
            Files.writeString(pem, EC.pem().substring(0, 60));
            jwksFile("{\"keys\": [");
            await().until(() ->
                    log.text().contains("public_key_file") && log.text().contains("jwks_file"));
            assertThat(List.of(logIn(byPem, before), logIn(bySet, before))).containsOnly(ANA);

            Files.writeString(pem, EC.pem());
            jwksFile(keySet(EC.jwk("b")));
            await().until(() ->
                    logIn(byPem, after).equals(ANA) && logIn(bySet, after).equals(ANA));
            assertThat(List.of(logIn(byPem, before), logIn(bySet, before))).doesNotContain(ANA);
        }
    }

    @Test
    void unknownKeyIdsCauseAtMostTwoDownloadsInHalfAMinute() throws Exception {
        issuer.publish(RSA.jwk("a"));
        try (Authenticator logins = authenticator("transport.auth.jwt.jwks_url = '" + issuer.url() + "'")) {
            for (int i = 0; i < 20; i++) {
                assertOutcome(logIn(logins, EC.sign("unknown" + i, CLAIMS)), "not in the key set");
            }

            assertThat(logIn(logins, RSA.sign("a", CLAIMS))).isEqualTo(ANA);
            assertThat(issuer.requests()).isEqualTo(2);
        }
    }

    @Test
    void aRemovedKeyLastsFiveMinutesAndAnOutageADay() {
        JwksCache cache = new JwksCache(new JwksClient(issuer.url(), JwksClient.TIMEOUT), null, () -> now);
        issuer.publish(RSA.jwk("a"));
        assertThat(keyIdsAt(cache, "PT0S")).containsExactly("a");
        issuer.publish(RSA.jwk("b"));
        assertThat(keyIdsAt(cache, "PT4M59S")).containsExactly("a");
        assertThat(keyIdsAt(cache, "PT5M1S")).containsExactly("b");

        issuer.answer(503, "");
        assertThat(keyIdsAt(cache, "PT1H")).containsExactly("b");
        assertThat(cache.refresh()).hasSize(1);
        assertThat(keyIdsAt(cache, "PT24H")).containsExactly("b");
        assertThat(keyIdsAt(cache, "PT24H6M")).isEmpty();
        assertThat(log.warnings()).singleElement().asString().contains("status 503");

        issuer.publish(RSA.jwk("c"));
        assertThat(keyIdsAt(cache, "PT24H7M")).containsExactly("c");
        issuer.publish();
        assertThat(keyIdsAt(cache, "PT25H")).isEmpty();
    }

    @Test
    void anIssuerThatIsDownDoesNotStopStartUpButFailsACheck() throws Exception {
        issuer.answer(404, "");
        String settings = "transport.auth.jwt.jwks_url = '" + issuer.url() + "?key=hunter2'";

        try (Authenticator logins = authenticator(settings)) {
            assertOutcome(logIn(logins, RSA.sign("a", CLAIMS)), "no key to check tokens with now");
        }
        assertThat(Credentials.problems(Settings.parse(settings), null))
                .containsExactly("transport.auth.jwt.jwks_url cannot be fetched:"
                        + " the issuer answered with status 404; check the URL");
        assertThat(log.text()).contains("status 404").doesNotContain("hunter2");
    }

    @Test
    void aDownloadIsLimitedInSizeAndTimeAndFollowsNoRedirect() {
        JwksClient client = new JwksClient(issuer.url(), JwksClient.TIMEOUT);
        issuer.answer(302, copies(1));
        assertThatThrownBy(client::fetch).hasMessageContaining("status 302");
        assertThat(issuer.requests()).isEqualTo(1);

        issuer.answer(200, copies(1) + " ".repeat(256 << 10)).stall();
        assertThatThrownBy(client::fetch).hasMessageContaining("limit of 256 KiB");
        issuer.resume();

        issuer.answer(200, copies(1)).stall();
        assertThatThrownBy(new JwksClient(issuer.url(), Duration.ofMillis(200))::fetch)
                .hasMessageContaining("took more than 200 ms");
    }

    @Test
    @Integration
    void anIssuerWithAnUntrustedCertificateGivesNoKeys() throws Exception {
        OpenSsl ssl = new OpenSsl(folder).identity("a", OpenSsl.EC);
        server.set("http.tls.certificate_file", ssl.toml("a.crt"))
                .set("http.tls.private_key_file", ssl.toml("a.key"))
                .start();
        URI url = URI.create("https://127.0.0.1:" + server.httpAddress().getPort() + "/health");

        assertThatThrownBy(new JwksClient(url, JwksClient.TIMEOUT)::fetch).hasMessageContaining("certification path");
    }

    private List<String> keyIdsAt(JwksCache cache, String time) {
        now = Instant.EPOCH.plus(Duration.parse(time));
        return cache.get().stream().map(TokenKey::id).toList();
    }

    private static String copies(int count) {
        return keySet(Collections.nCopies(count, RSA.jwk("a")).toArray(String[]::new));
    }

    private String jwksFile(String text) throws IOException {
        return "transport.auth.jwt.jwks_file = '" + Files.writeString(folder.resolve("keys.json"), text) + "'\n";
    }

    private static Login logIn(Authenticator logins, String token) {
        byte[] bytes = token.getBytes(UTF_8);
        Executor executor = Objects.requireNonNullElse(logins.executorFor(bytes), Runnable::run);
        return CompletableFuture.supplyAsync(() -> AuthenticatorTest.withoutClaims(logins.logIn(bytes)), executor)
                .join();
    }
}
