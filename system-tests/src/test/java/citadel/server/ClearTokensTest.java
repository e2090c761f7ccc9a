package citadel.server;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.logging.CapturedLog;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClearTokensTest {
    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    @ParameterizedTest
    @CsvSource({
        "0.0.0.0, '', 1",
        "127.0.0.1, '', 0",
        "0.0.0.0, limits.trusted_proxies = [\"10.0.0.1\"], 0",
        "0.0.0.0, transport.websocket.enabled = false, 0"
    })
    void tokensOnAnOpenPortWithNothingInFrontGetOneWarning(String host, String more, int warnings)
            throws ConfigException {
        Citadel.builder()
                .settings(Settings.parse("transport.auth.jwt.secret = '%s'\ntransport.websocket.bind = '%s:7352'\n%s"
                        .formatted("s".repeat(32), host, more)))
                .checkKeys();

        assertThat(log.warnings())
                .filteredOn(line -> line.contains("in the clear"))
                .hasSize(warnings);
    }
}
