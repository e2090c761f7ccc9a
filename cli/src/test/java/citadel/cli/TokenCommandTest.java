package citadel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Integration;
import citadel.testing.OpenSsl;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.nimbusds.jose.jwk.JWK;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Integration
class TokenCommandTest {
    @TempDir
    Path folder;

    @Test
    void openSslAcceptsTheToken() throws Exception {
        OpenSsl ssl = new OpenSsl(folder).identity("a", "rsa:2048").run("rsa -in a.key -RSAPublicKey_out -out a.pub");
        Path config = config("{ public_key_file = " + ssl.toml("a.pub") + ", issuer = 'us', audience = 'arena' }");

        String[] parts = Commands.run(
                        "token",
                        "zoë",
                        "--config",
                        config,
                        "--private-key",
                        folder.resolve("a.key"),
                        "--claim=steam=76561198000000001",
                        "--claim=roles=[\"a\"]",
                        "--claim=name=7 dwarfs",
                        "--expires-in=600")
                .succeeded()
                .out()
                .strip()
                .split("\\.", -1);

        ssl.write("input", parts[0] + "." + parts[1]);
        Files.write(folder.resolve("signature"), Base64.getUrlDecoder().decode(parts[2]));
        ssl.run("dgst -sha256 -prverify a.key -signature signature input");
        JsonNode claims =
                new ObjectMapper().readTree(new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8));
        assertThat(claims.get("sub").asText()).isEqualTo("zoë");
        assertThat(claims.get("steam").longValue()).isEqualTo(76561198000000001L);
        assertThat(claims.get("roles").get(0).textValue()).isEqualTo("a");
        assertThat(claims.get("name").textValue()).isEqualTo("7 dwarfs");
        assertThat(claims.get("iss").asText()).isEqualTo("us");
        assertThat(claims.get("aud").asText()).isEqualTo("arena");
        assertThat(claims.get("exp").asLong()).isCloseTo(Instant.now().getEpochSecond() + 600, Offset.offset(60L));
    }

    @Test
    void printsNoTokenThatTheServerWouldRefuse() throws Exception {
        OpenSsl ssl = new OpenSsl(folder).identity("a", OpenSsl.EC).identity("b", OpenSsl.EC);
        ssl.identity("c", "ed25519");
        Path config = config("{}");
        assertThat(Commands.run("token", "ana", "--config", config).failedWith(1))
                .contains("CITADEL_JWT_SECRET");

        config("{ public_key_file = " + ssl.toml("a.pub") + " }");
        assertThat(Commands.run("token", "ana", "--config", config).failedWith(1))
                .contains("--private-key");
        for (String key : new String[] {"b.key", "c.key"}) {
            assertThat(Commands.run("token", "ana", "--config", config, "--private-key", folder.resolve(key))
                            .failedWith(1))
                    .contains("does not belong");
        }
        assertThat(Commands.run("token", "", "--config", config, "--private-key", folder.resolve("a.key"))
                        .failedWith(1))
                .contains("user id");
    }

    @Test
    void itNamesItsKeyInAKeySetAndNeedsOnlyTheSettingsForLogins() throws Exception {
        OpenSsl ssl = new OpenSsl(folder).identity("a", "rsa:2048").identity("b", OpenSsl.EC);
        ssl.write("keys.json", "{\"keys\": [%s, %s]}".formatted(jwk(ssl, "a"), jwk(ssl, "b")));
        Path config = config("{ jwks_file = " + ssl.toml("keys.json") + ", user_claim = 'uid' }\n"
                + "runtime.static_data_dir = 'absent'");

        String[] parts = Commands.run("token", "ana", "--config", config, "--private-key", folder.resolve("b.key"))
                .succeeded()
                .out()
                .split("\\.", -1);

        assertThat(Base64.getUrlDecoder().decode(parts[0])).asString().contains("\"kid\":\"b\"", "ES256");
        assertThat(Base64.getUrlDecoder().decode(parts[1])).asString().contains("\"uid\":\"ana\"");
    }

    private static String jwk(OpenSsl ssl, String name) throws Exception {
        return JWK.parseFromPEMEncodedObjects(ssl.read(name + ".pub"))
                .toJSONString()
                .replace("{", "{\"kid\":\"" + name + "\",");
    }

    @Test
    void checkReportsEveryKeyAndCertificate() throws Exception {
        Path cut = Files.writeString(folder.resolve("cut.pem"), "-----BEGIN CERTIFICATE-----\nMIIB\n");
        Path config = config("""
                { public_key_file = 'absent.pub' }
                transport.tls = { certificate_file = '@', private_key_file = '@' }
                http.tls = { certificate_file = 'absent.crt', private_key_file = '@' }
                """.replace("@", cut.toString()));

        assertThat(Commands.run("check", "--config", config, "--maps-dir", folder, "--scripts-dir", folder)
                        .failedWith(1))
                .contains(
                        "absent.pub (transport.auth.jwt.public_key_file) cannot be read",
                        "cut.pem (transport.tls.certificate_file) has a PEM block (number 1) that is cut short",
                        "absent.crt (http.tls.certificate_file) cannot be read");
    }

    private Path config(String jwtTable) throws Exception {
        return Files.writeString(folder.resolve("citadel.toml"), "transport.auth.jwt = " + jwtTable);
    }
}
