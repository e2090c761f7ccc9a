package citadel.server;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.run.Credentials;
import citadel.testing.RecordedLog;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClearTokensTest {
    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @ParameterizedTest
    @CsvSource({
        "0.0.0.0, '', 1",
        "127.0.0.1, '', 0",
        "0.0.0.0, limits.trusted_proxies = [\"10.0.0.1\"], 0",
        "0.0.0.0, transport.websocket.enabled = false, 0"
    })
    void tokensOnAnOpenPortWithNothingInFrontGetOneWarning(String host, String more, int warnings)
            throws ConfigException {
        Credentials.problems(
                Settings.parse("transport.auth.jwt.secret = '%s'\ntransport.websocket.bind = '%s:7352'\n%s"
                        .formatted("s".repeat(32), host, more)),
                null);

        assertThat(log.warnings())
                .filteredOn(line -> line.contains("in the clear"))
                .hasSize(warnings);
    }

    @Test
    void anEmbeddedServerWarnsOfKeysThatHaveNoEffect(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("citadel.toml"), "chat.enabled = true\ncluster.name = 'game'");

        Citadel.builder().config(file).httpPort(0).webSocketPort(0).start().close();

        assertThat(log.text()).contains("ignoring settings", "keys=chat", "runs alone, in spite of cluster.name");
    }
}
