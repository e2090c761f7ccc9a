package citadel.cluster.redis;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cluster.RedisCluster;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.run.Credentials;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisTlsTest {
    @Test
    void checkReadsTheFiles(@TempDir Path folder) throws ConfigException {
        Settings settings = Settings.parse(
                "[cluster]\nredis_url = 'rediss://127.0.0.1'\nredis_tls.ca_file = '" + folder.resolve("ca.crt") + "'");

        assertThat(Credentials.problems(settings, new RedisCluster()))
                .singleElement()
                .asString()
                .contains("ca.crt (cluster.redis_tls.ca_file) cannot be read");
    }
}
