package citadel.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    @Test
    void theVariableAloneMakesANodeAndItsPasswordIsNeverShown() throws ConfigException {
        Settings settings =
                SettingsLoader.load(null, Map.of("CITADEL_REDIS_URL", "rediss://me:hunter2@my_redis/2\n"), Map.of());

        assertThat(Settings.defaults().cluster()).isNull();
        assertThat(settings.cluster().redis())
                .isEqualTo(new RedisUrl(true, "my_redis", 6379, 2, "me", new Secret("hunter2")));
        assertThat(settings.cluster().lease()).isEqualTo(Duration.ofSeconds(6));
        assertThat(settings.toString()).contains("rediss://my_redis:6379/2").doesNotContain("hunter2");
        assertThat(SettingsLoader.examine(null, Map.of("CITADEL_REDIS_URL", ""), Map.of())
                        .warnings())
                .singleElement()
                .asString()
                .contains("runs alone, since CITADEL_REDIS_URL is empty");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            redis_url = 'http://:hunter2@host'       | cluster.redis_url is set, but must be redis://
            redis_url = 'redis://:hunter2%@host'     | cluster.redis_url is set, but must be redis://
            redis_url = 'redis://:hunter2@host:70000'| cluster.redis_url is set, but must be redis://
            redis_url = redis://:hunter2@host        | not quoted, since the file may hold a secret
            redis_uri = 'redis://:hunter2@host'      | did you mean cluster.redis_url?
            redis = 'redis://:hunter2@host'          | unknown key cluster.redis;
            url = 'redis://:hunter2@host'            | unknown key cluster.url;
            lease = 5                                | unknown key cluster.lease;
            lease_ms = 6                             | must be a whole number from 100 to 600000
            name = 'a:b'                             | must be 1 to 64 letters
            advertise = '0.0.0.0'                    | as other nodes can dial it
            advertise = 'node-1:7354'                | set cluster.bind too
            public_url = 'https://game.example'      | must be a ws:// or wss:// URL
            redis_tls.certificate_file = 'node.crt'  | TLS needs both certificate_file and private_key_file
            redis_tls.ca = 'ca.crt'                  | unknown key cluster.redis_tls.ca;
            """)
    void aBadKeyIsNamedWithItsLine(String line, String message) {
        assertThatThrownBy(() -> Settings.parse("[cluster]\n" + line))
                .hasMessageContainingAll("citadel.toml:2", message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void tlsFilesNeedARedissUrl() throws ConfigException {
        String text = "[cluster]\nredis_url = 'rediss://host'\nredis_tls.ca_file = 'ca.crt'";

        assertThat(Settings.parse(text).cluster().redisCa()).hasFileName("ca.crt");
        assertThat(Settings.parse(text).ignoredKeys()).isEmpty();
        assertThatThrownBy(() -> Settings.parse(text.replace("rediss", "redis")))
                .hasMessageContainingAll("citadel.toml:3", "cluster.redis_tls.ca_file is set", "rediss://");
    }

    @Test
    void otherKeysOfTheTableAreTheRustCitadels() throws ConfigException {
        Settings settings = Settings.parse("[cluster]\nenabled = true\npeers = ['a']\n[cluster.tls]\nca = 'x'");

        assertThat(settings.cluster()).isNull();
        assertThat(settings.ignoredKeys()).containsExactly("cluster.enabled", "cluster.peers", "cluster.tls");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                            | 192.0.2.1 | 9
            bind = '0.0.0.0:9'                            | 192.0.2.1 | 9
            bind = '192.0.2.2:9'                          | 192.0.2.2 | 9
            advertise = 'node-1'                          | node-1    | 9
            bind = '0.0.0.0:9'; advertise = '[2001:db8::1]:10' | 2001:db8::1 | 10
            """)
    void theLinkIsAdvertisedWhereOthersCanReachIt(String keys, String host, int port) throws Exception {
        ClusterSettings cluster = Settings.parse("[cluster]\nredis_url = 'redis://host'\n" + keys.replace(';', '\n'))
                .cluster();
        InetAddress towardsRedis = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});
        InetSocketAddress bound =
                new InetSocketAddress(cluster.bindAddress(towardsRedis).getAddress(), 9);

        assertThat(cluster.advertisedAddress(bound, towardsRedis))
                .isEqualTo(InetSocketAddress.createUnresolved(host, port));
    }
}
