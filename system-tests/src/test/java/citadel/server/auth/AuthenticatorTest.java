package citadel.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.metrics.Metrics;
import citadel.fixtures.Integration;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.testing.OpenSsl;
import citadel.testing.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Random;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tokens are put together here and signed by openssl or the JDK, never by the library that checks them. */
class AuthenticatorTest {
    private static final String SECRET = "0123456789abcdef0123456789abcdef-é";
    private static final String WITH_SECRET = "transport.auth.jwt.secret = '" + SECRET + "'\n";
    private static final String CLAIMS = "{'sub':'ana','exp':2000}";
    private static final Login ANA = new Login.User("ana", "");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'sub':'ana','exp':971}                |
            {'sub':'ana','exp':2000.5,'nbf':1030}  |
            {'sub':'ana','exp':970}                | has expired
            {'sub':'ana','exp':2000,'nbf':1031}    | not valid yet
            {'sub':'ana','exp':3155761000}         |
            {'sub':'ana','exp':3155761001}         | milliseconds
            {'sub':'ana'}                          | no expiry
            {'sub':'ana','exp':null}               | no expiry
            {'sub':'ana','exp':'2000'}             | well-formed
            {'exp':2000}                           | user id
            {'sub':'','exp':2000}                  | user id
            {'sub':'\\ud800','exp':2000}           | user id
            {'sub':['ana'],'exp':2000}             | well-formed
            {'uid':'ana','exp':2000}               | transport.auth.jwt.user_claim
            {'sub':110169484474386276334,'exp':2000} | send it as text
            {'sub':1.5,'exp':2000}                 | send it as text
            {'sub':'ana','exp':2000,'aud':'other'} | transport.auth.jwt.audience is not set
            {'sub':'ana','exp':2000,'aud':[]}      | transport.auth.jwt.audience is not set
            [1]                                    | well-formed
            """)
    void checksTheClaimsAtTime1000(String claims, String refusal) throws Exception {
        assertOutcome(logIn(WITH_SECRET, hmac("HS256", claims, SECRET)), refusal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'iss':'https://accounts.example.com','aud':'arena'           |
            'iss':'https://accounts.example.com','aud':['chat','arena']  |
            'iss':'https://accounts.example.com','aud':'chat'            | another audience
            'iss':'https://accounts.example.com'                         | another audience
            'iss':'https://example.com','aud':'arena'                    | another issuer
            'aud':'arena'                                                | another issuer
            """)
    void theManualsExampleChecksIssuerAndAudience(String claims, String refusal) throws Exception {
        String settings = Page.read("access.md")
                .examples("toml")
                .get(0)
                .replaceFirst("jwks_url = .*", "secret = '" + SECRET + "'");

        assertOutcome(logIn(settings, hmac("HS256", "{'sub':'ana','exp':2000," + claims + "}", SECRET)), refusal);
    }

    @ParameterizedTest
    @CsvSource({
        "RS256, rsa:2048, '', 0",
        "PS384, rsa:2048, -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:48, 0",
        "ES256, ec -pkeyopt ec_paramgen_curve:P-256, '', 32",
        "ES384, ec -pkeyopt ec_paramgen_curve:P-384, '', 48",
        "ES512, ec -pkeyopt ec_paramgen_curve:P-521, '', 66"
    })
    @Integration
    void acceptsWhatOpenSslSigns(String algorithm, String kind, String options, int numberBytes) throws Exception {
        OpenSsl ssl = new OpenSsl(folder).identity("a", kind).identity("other", kind);
        String input = signingInput(algorithm, CLAIMS);
        ssl.write("input", input);
        ssl.run("dgst -sha%s -sign a.key -out signature %s input"
                .formatted(algorithm.substring(2), options)
                .replace("  ", " "));
        byte[] signature = Files.readAllBytes(folder.resolve("signature"));
        String token = input + "." + base64(numberBytes == 0 ? signature : joinedNumbers(signature, numberBytes));
        String chosen = algorithm.startsWith("PS") ? "transport.auth.jwt.algorithm = '" + algorithm + "'" : "";
        ssl.write("both.pub", "\uFEFF" + (ssl.read("other.pub").strip() + ssl.read("a.pub")).replace("\n", "\r\n"));

        assertThat(logIn(keyFile("a.pub") + chosen, token)).isEqualTo(ANA);
        assertThat(logIn(keyFile("a.crt") + chosen, token)).isEqualTo(ANA);
        assertThat(logIn(keyFile("both.pub") + chosen, token)).isEqualTo(ANA);
        assertOutcome(logIn(keyFile("other.pub") + chosen, token), "signature is wrong");
        assertOutcome(
                logIn(keyFile("a.pub") + chosen, input + "." + base64(new byte[Math.max(1, 2 * numberBytes)])),
                "signature is wrong");
    }

    @Test
    void aNumericUserIdKeepsItsDigits() throws Exception {
        assertThat(logIn(WITH_SECRET, hmac("HS256", "{'sub':9223372036854775807,'exp':2000}", SECRET)))
                .isEqualTo(new Login.User("9223372036854775807", ""));
    }

    @Test
    void theUserClaimCanBeNakamas() throws Exception {
        String settings = WITH_SECRET + "transport.auth.jwt.user_claim = 'uid'";
        String session = "{'tid':'5f0c','uid':'ana','usn':'Ana','vrs':{'a':'b'},'exp':2000,'iat':990}";

        assertThat(logIn(settings, hmac("HS256", session, SECRET))).isEqualTo(ANA);
        assertOutcome(logIn(settings, hmac("HS256", CLAIMS, SECRET)), "user_claim");
    }

    @Test
    void aTokenMayBeForAnyOfSeveralAudiences() throws Exception {
        String settings = WITH_SECRET + "transport.auth.jwt.audience = ['pc', 'phone']";

        assertThat(logIn(settings, hmac("HS256", "{'sub':'ana','exp':2000,'aud':'phone'}", SECRET)))
                .isEqualTo(ANA);
        assertOutcome(
                logIn(settings, hmac("HS256", "{'sub':'ana','exp':2000,'aud':'tv'}", SECRET)), "another audience");
    }

    @Test
    @Integration
    void everyCertificateInTheFileCountsButNotTheAuthorityOfAChain() throws Exception {
        OpenSsl ssl = new OpenSsl(folder).identity("authority", "rsa:2048");
        String request = "req -x509 -nodes -days 2 -newkey rsa:2048 -subj /CN=tokens ";
        ssl.run(request + "-keyout a.key -out a.crt")
                .run(request + "-keyout b.key -out b.crt")
                .run(request + "-keyout c.key -out c.crt -CA authority.crt -CAkey authority.key");
        ssl.write("all.pem", ssl.read("a.crt") + ssl.read("b.crt") + ssl.read("c.crt") + ssl.read("authority.crt"));

        for (String signer : new String[] {"a", "b", "c"}) {
            assertThat(logIn(keyFile("all.pem"), rs256(ssl, signer))).isEqualTo(ANA);
        }
        assertOutcome(logIn(keyFile("all.pem"), rs256(ssl, "authority")), "signature is wrong");
    }

    private String rs256(OpenSsl ssl, String signer) throws Exception {
        String input = signingInput("RS256", CLAIMS);
        ssl.write("input", input);
        ssl.run("dgst -sha256 -sign " + signer + ".key -out signature input");
        return input + "." + base64(Files.readAllBytes(folder.resolve("signature")));
    }

    @Test
    @Integration
    void theTokenCannotChooseTheAlgorithm() throws Exception {
        OpenSsl ssl = new OpenSsl(folder).identity("a", "rsa:2048");
        String longSecret = SECRET.repeat(2);
        String settings = "transport.auth.jwt.secret = '" + longSecret + "'\n";

        assertOutcome(logIn(keyFile("a.pub"), hmac("HS256", CLAIMS, ssl.read("a.pub"))), "not signed with RS256");
        assertOutcome(logIn(settings, signingInput("none", CLAIMS) + "."), "well-formed");
        assertOutcome(logIn(settings, hmac("HS512", CLAIMS, longSecret)), "not signed with HS256");
        assertThat(logIn(settings + "transport.auth.jwt.algorithm = 'hs512'", hmac("HS512", CLAIMS, longSecret)))
                .isEqualTo(ANA);
    }

    @Test
    void sizesAreLimited() throws Exception {
        String longest = "é".repeat(128);

        assertThat(logIn(WITH_SECRET, hmac("HS256", CLAIMS.replace("ana", longest), SECRET)))
                .isEqualTo(new Login.User(longest, ""));
        assertOutcome(logIn(WITH_SECRET, hmac("HS256", CLAIMS.replace("ana", longest + "x"), SECRET)), "user id");
        assertOutcome(logIn(WITH_SECRET, hmac("HS256", CLAIMS + " ".repeat(6200), SECRET)), "longer than 8192");
        assertOutcome(logIn(WITH_SECRET, base64("[".repeat(6000).getBytes(UTF_8)) + ".e30.AA"), "well-formed");
    }

    @Test
    void aChangeToAnySignedByteIsRefused() throws Exception {
        Authenticator authenticator = authenticator(WITH_SECRET);
        String token = hmac("HS256", CLAIMS, SECRET);
        Random random = new Random(7);
        for (int i = 0; i < 3000; i++) {
            byte[] damaged = token.getBytes(UTF_8);
            damaged[random.nextInt(token.lastIndexOf('.'))] ^= (byte) (1 + random.nextInt(255));
            assertOutcome(authenticator.logIn(damaged), "the token");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "rsa:1024, a.pub, '', too weak",
        "ed25519, a.pub, '', cannot check tokens",
        "ec -pkeyopt ec_paramgen_curve:secp256k1, a.pub, '', cannot check tokens",
        OpenSsl.EC + ", a.pub, transport.auth.jwt.algorithm = \"ES384\", a key for ES256",
        OpenSsl.EC + ", a.key, '', openssl pkey -in KEY -pubout",
        OpenSsl.EC + ", absent.pub, '', no such file"
    })
    @Integration
    void anUnusableKeyStopsStartUp(String kind, String file, String more, String message) throws Exception {
        new OpenSsl(folder).identity("a", kind);

        assertThatThrownBy(() -> authenticator(keyFile(file) + more))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll(file, "public_key_file", message);
    }

    static void assertOutcome(Login login, String refusal) {
        if (refusal == null) {
            assertThat(login).isEqualTo(ANA);
        } else {
            assertThat(login).isInstanceOfSatisfying(Login.Refused.class, refused -> {
                assertThat(refused.reason()).isZero();
                assertThat(refused.detail()).contains(refusal);
            });
        }
    }

    private String keyFile(String name) {
        return "transport.auth.jwt.public_key_file = '" + folder.resolve(name) + "'\n";
    }

    static Login logIn(String settings, String token) throws ConfigException {
        try (Authenticator authenticator = authenticator(settings)) {
            return withoutClaims(authenticator.logIn(token.getBytes(UTF_8)));
        }
    }

    /** {@link LoginOverWebSocketTest} checks the claims. */
    static Login withoutClaims(Login login) {
        return login instanceof Login.User user ? new Login.User(user.id(), "") : login;
    }

    static Authenticator authenticator(String settings) throws ConfigException {
        return new Authenticator(
                Settings.parse(settings).transport().auth().login(),
                new Metrics(),
                InstantSource.fixed(Instant.ofEpochSecond(1000)));
    }

    static String hmac(String algorithm, String claims, String secret) throws Exception {
        String input = signingInput(algorithm, claims);
        Mac mac = Mac.getInstance("HmacSHA" + algorithm.substring(2));
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
        return input + "." + base64(mac.doFinal(input.getBytes(UTF_8)));
    }

    private static String signingInput(String algorithm, String claims) {
        return base64(("{\"alg\":\"" + algorithm + "\"}").getBytes(UTF_8)) + "."
                + base64(claims.replace('\'', '"').getBytes(UTF_8));
    }

    /** openssl gives an EC signature in DER, and a JWT holds its two numbers side by side. */
    private static byte[] joinedNumbers(byte[] der, int numberBytes) {
        byte[] joined = new byte[2 * numberBytes];
        for (int i = 0; i < 2; i++) {
            ASN1Integer number = (ASN1Integer) ASN1Sequence.getInstance(der).getObjectAt(i);
            BigIntegers.asUnsignedByteArray(number.getValue(), joined, i * numberBytes, numberBytes);
        }
        return joined;
    }

    static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
