package citadel.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cli.logging.CapturedLog;
import citadel.cluster.redis.Redis;
import citadel.engine.metrics.Metrics;
import citadel.fixtures.Integration;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.logging.LogFormat;
import citadel.testing.TestRedis;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Integration
class RedisPasswordLogTest {
    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    @Test
    void theCommandLinesLogNeverShowsThePasswordEvenAtTrace() throws ConfigException {
        log.setUp("trace,io.lettuce=trace", LogFormat.PRETTY);
        try (TestRedis server = TestRedis.start("--requirepass", "another")) {
            Settings settings =
                    Settings.parse("[cluster]\nredis_url = 'redis://:hunter2@127.0.0.1:" + server.port() + "'");
            try (Redis redis = new Redis(settings.cluster(), new Metrics())) {
                assertThatThrownBy(redis::connect).hasMessageContaining("it refuses the user or the password");
            }
        }
        assertThat(log.text()).contains("AUTH").doesNotContain("hunter2");
    }
}
