package citadel.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.fixtures.Corpus;
import citadel.testing.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessSettingsTest {
    private static final String SECRET = "Zq9Zq9Zq9Zq9Zq9Zq9Zq9Zq9Zq9Zq9Zq9";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            transport.auth.jwt.secret = 'Zq9Zq9'                           | at least 32 bytes
            transport.auth.jwt.secret = "@\\n"                             | on one line
            transport.auth.jwt.secret = ['@']                              | UTF-8 text
            transport.auth.jwt.secret = @                                  | not valid TOML at column 29
            transport.auth.jwt.secret = "ab"@"                             | not valid TOML
            transport.auth.jwt.secret = "\\@"                              | not valid TOML
            transport.auth.jwt = '@'                                       | must be a table
            transport.auth.secret = '@'                                    | did you mean transport.auth.jwt.secret
            transport.auth.jwt = { secret = '@', algorithm = 'none' }      | HS, RS, PS or ES
            transport.auth.jwt = { secret = '@', algorithm = 'HS512' }     | at least 64 bytes
            transport.auth.jwt = { secret = '@', algorithm = 'RS256' }     | not a secret
            transport.auth.jwt = { secret = '@', public_key_file = 'a' }   | one of the two
            transport.auth.jwt = { public_key_file = 'a', algorithm = 'HS256' } | not a public key
            transport.auth.jwt.issuer = 'us'                               | no key to check tokens with
            transport.auth.jwt.user_claim = 'uid'                          | no key to check tokens with
            transport.auth.jwt = { secret = '@', audience = [] }           | not blank
            transport.auth.jwt = { secret = '@', jwks_url = 'https://a.example' } | one of the two
            transport.auth.jwt.jwks_url = 'http://a.example/?key=@'        | an https:// URL
            transport.auth.jwt.jwks_url = 'http://127.0.0.1.example/@'     | an https:// URL
            transport.auth.jwt.jwks_url = 'https://a.example:99999/@'     | an https:// URL
            transport.auth.jwt.jwks_file = 'https://a.example/@'           | the path of a JSON file
            authentication.required = true                                 | unknown key authentication.required
            authentication.jwt.secret = '@'                                | unknown table authentication.jwt
            database.require_auth = true                                   | did you mean transport.auth.require_auth?
            cluster.allow_guests = false                                   | did you mean transport.auth.allow_guests?
            runtime.capabilities.events.require_script = true              | did you mean runtime.require_script?
            transport.quic.certificate_file = 'a'                          | did you mean transport.tls.certificate_file
            console.token = '@'                                            | did you mean http.token?
            limits.trusted_proxies = ['0.0.0.0/0']                         | list only the proxies
            http.token = '@ @'                                             | no spaces
            http = { token = '@', bind = '0.0.0.0:7350' }                  | in the clear
            http.allowed_hosts = ['https://example.com']                   | no scheme or port
            http.tls = { certificate_file = 'a', private_key_file = '-----BEGIN PRIVATE KEY-----@' } | the path of a PEM file
            """)
    void aBadSettingIsExplainedWithoutItsSecret(String line, String message) {
        assertThatThrownBy(() -> Settings.parse(line.replace("@", SECRET)))
                .hasMessageContainingAll("citadel.toml:1: ", message)
                .hasMessageNotContaining("Z");
    }

    @Test
    void secretsFromTheEnvironmentWinAndNeverPrint() throws Exception {
        Path file = Files.writeString(folder.resolve("citadel.toml"), "http.token = 'the-one-in-the-file'");
        Settings settings =
                SettingsLoader.load(file, Map.of("CITADEL_JWT_SECRET", SECRET, "CITADEL_HTTP_TOKEN", SECRET), Map.of());

        assertThat(settings.http().token().matches(SECRET)).isTrue();
        assertThat(settings.transport().auth().login().secret().bytes())
                .asString()
                .isEqualTo(SECRET);
        assertThat(settings.toString()).doesNotContain("Zq9");
        assertThatThrownBy(() -> SettingsLoader.load(null, Map.of("CITADEL_JWT_SECRET", "Zq9"), Map.of()))
                .hasMessageStartingWith("CITADEL_JWT_SECRET is set, but must be")
                .hasMessageNotContaining("Zq9");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CITADEL_JWT_SECRET          | ``    | transport.auth.jwt.secret = '@'   | CITADEL_JWT_SECRET is "", but must be
            CITADEL_HTTP_TOKEN          | ``    | ``                                | CITADEL_HTTP_TOKEN is "", but must be
            CITADEL_REQUIRE_AUTH        | true  | ``                                | unset it, and set transport.auth.require_auth in the file
            CITADEL_AUTH_ALLOW_GUESTS   | false | ``                                | set transport.auth.allow_guests in the file
            CITADEL_BEHIND_TLS_PROXY    | true  | http.behind_tls_proxy = false     | set http.behind_tls_proxy in the file
            CITADEL_JWT_AUDIENCE        | a     | ``                                | set transport.auth.jwt.audience in the file
            CITADEL_TOKEN               | @     | ``                                |
            CITADEL_AUTH_SERVICE_HOST   | a     | ``                                |
            CITADEL_CONSOLE_PASSWORD    | @     | ``                                | does not protect this server's console
            CITADEL_NODE_ID             | a     | console.password = '@'            | does not protect this server's console
            CITADEL_HTTP_TOKEN          | @     | console.password = '@'            |
            CITADEL_NODE_ID             | a     | cluster.tls.certificate_file = 'a' |
            """)
    void aGuardThatWouldHaveNoEffectStopsStartUp(String variable, String value, String toml, String problem)
            throws Exception {
        Path file = Files.writeString(folder.resolve("citadel.toml"), toml.replace("@", SECRET));

        List<String> problems = SettingsLoader.examine(file, Map.of(variable, value.replace("@", SECRET)), Map.of())
                .problems();

        if (problem == null) {
            assertThat(problems).isEmpty();
        } else {
            assertThat(problems).singleElement().asString().contains(problem).doesNotContain("Zq9");
        }
    }

    @Test
    void aSettingsFolderThatCannotBeSearchedIsNotTakenForAnAbsentOne() throws Exception {
        Path config = Files.createFile(folder.resolve("config"));
        assertThat(SettingsLoader.findFile(folder)).isNull();

        Files.delete(config);
        // A link to itself fails for root too, unlike a folder without permissions.
        Files.createSymbolicLink(config, config);
        assertThatThrownBy(() -> SettingsLoader.load(SettingsLoader.findFile(folder), Map.of(), Map.of()))
                .hasMessageContaining("citadel.toml: cannot be read");
    }

    @Test
    void theDeploymentExamplesLoadAndTheUnitAllowsForThem() throws Exception {
        List<String> examples = Page.read("deployment.md").examples("toml");
        Settings direct = load(examples.get(0));
        Properties unit = new Properties();
        try (var in = Files.newBufferedReader(Corpus.projectRoot().resolve("deploy/citadel.service"))) {
            unit.load(in);
        }

        assertThat(direct.transport().auth().login().guests()).isFalse();
        assertThat(direct.transport().websocket().tls()).isNotNull();
        assertThat(load(examples.get(1)).http().exposed()).isTrue();
        assertThat(Long.parseLong(unit.getProperty("TimeoutStopSec")))
                .isGreaterThan(direct.server().drain().toSeconds());
        assertThat(Integer.parseInt(unit.getProperty("LimitNOFILE")))
                .isGreaterThan(direct.limits().connections());
    }

    @Test
    void theTlsExampleSecuresBothPorts() throws Exception {
        Settings settings = load(Page.read("access.md").examples("toml").get(1));

        assertThat(settings.http().tls().privateKey()).isEqualTo(Path.of("tls/privkey.pem"));
        assertThat(settings.transport().websocket().tls().certificate()).isEqualTo(Path.of("tls/fullchain.pem"));
    }

    private Settings load(String toml) throws Exception {
        return SettingsLoader.load(
                Files.writeString(folder.resolve("citadel.toml"), toml),
                Map.of("CITADEL_JWT_SECRET", SECRET),
                Map.of());
    }
}
