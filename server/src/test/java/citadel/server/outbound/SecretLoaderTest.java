package citadel.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.fixtures.Pages;
import citadel.server.Citadel;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretLoaderTest {
    @TempDir
    Path folder;

    private static Map<String, String> load(String toml, Map<String, String> environment) throws ConfigException {
        return SecretLoader.load(Settings.parse(toml).engine().outbound(), environment);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Wq8 é\nZk3", "Wq8 é\nZk3\n", "\uFEFFWq8 é\nZk3\r\n"})
    void theManualsExampleReadsAVariableAndAFileHoweverItIsSaved(String saved) throws Exception {
        Path file = Files.writeString(folder.resolve("web hook"), saved);
        String toml =
                Pages.examples("http-requests", "toml").get(1).replace("\"/run/secrets/webhook\"", "'" + file + "'");

        assertThat(load(toml, Map.of("GAME_API_KEY", "Jm5Tx9")))
                .isEqualTo(Map.of("api_key", "Jm5Tx9", "webhook", "Wq8 é\nZk3"));
    }

    @Test
    void everyProblemIsNamed() throws Exception {
        Files.writeString(folder.resolve("empty"), "\n");
        Files.writeString(folder.resolve("wide"), "key", UTF_16);
        Files.writeString(folder.resolve("large"), "x".repeat(65_537));
        String toml = """
                [runtime.secrets]
                a.env = "UNSET"
                b.env = "BLANK"
                c.file = '%1$s/absent'
                d.file = '%1$s/empty'
                e.file = '%1$s/wide'
                f.file = '%1$s/large'
                """.formatted(folder);

        assertThatThrownBy(() -> load(toml, Map.of("BLANK", ""))).hasMessage("""
                runtime.secrets.a: the environment variable UNSET is not set
                runtime.secrets.b: the environment variable BLANK is empty
                runtime.secrets.c: its file cannot be read: no such file or folder
                runtime.secrets.d: its file is empty
                runtime.secrets.e: its file is not UTF-8 text; save it as UTF-8, and write a binary key in Base64
                runtime.secrets.f: its file is above the limit of 64 KiB""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'pasted-key'",
                "{env = 'pasted-key'}",
                "{value = 'pasted-key'}",
                "{env = 'A', file = 'pasted-key'}"
            })
    void aValueInTheSettingsIsRefusedAndNotQuoted(String entry) {
        assertThatThrownBy(() -> Settings.parse("runtime.secrets.key = " + entry))
                .hasMessageContaining("runtime.secrets is set, but must be a table in which each name has {env=")
                .hasMessageNotContaining("pasted");
    }

    @Test
    void aMissingSecretStopsTheStart() {
        var builder = Citadel.builder()
                .httpPort(0)
                .set("transport.websocket.enabled", false)
                .set(
                        "runtime.secrets",
                        Map.of("key", Map.of("file", folder.resolve("absent").toString())));

        assertThatThrownBy(builder::start).hasMessageContaining("runtime.secrets.key: its file cannot be read");
    }
}
