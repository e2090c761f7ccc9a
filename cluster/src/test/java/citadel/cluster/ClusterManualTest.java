package citadel.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.server.config.ClusterSettings;
import citadel.server.config.Settings;
import citadel.testing.Page;
import org.junit.jupiter.api.Test;

class ClusterManualTest {
    @Test
    void theGuidesSettingsLackOnlyTheAddressOfRedis() throws Exception {
        String example = Page.read("cluster.md").examples("toml").get(0);

        ClusterSettings cluster = Settings.parse(example.replace("[cluster]", "[cluster]\nredis_url = 'redis://redis'"))
                .cluster();

        assertThat(cluster.bind().getPort()).isEqualTo(7354);
        assertThat(cluster.publicUrl()).startsWith("wss://");
    }

    @Test
    void theTlsExampleNamesAnAuthorityAndAClientCertificate() throws Exception {
        String example = Page.read("cluster.md").examples("toml").get(1);

        ClusterSettings cluster = Settings.parse(example).cluster();

        assertThat(cluster.redisCa()).hasFileName("redis-ca.crt");
        assertThat(cluster.redisIdentity().privateKey()).hasFileName("node.key");
    }
}
