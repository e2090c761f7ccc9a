package citadel.cluster;

import citadel.server.config.ClusterSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;

/** The settings of test nodes. */
public final class TestSettings {
    private TestSettings() {}

    /** For a node of the cluster with that name. Tests that share a Redis use different names. */
    public static ClusterSettings of(String redisUrl, String name, int leaseMillis) {
        try {
            return Settings.parse("[cluster]\nredis_url = '%s'\nname = '%s'\nlease_ms = %d"
                            .formatted(redisUrl, name, leaseMillis))
                    .cluster();
        } catch (ConfigException e) {
            throw new AssertionError(e);
        }
    }
}
