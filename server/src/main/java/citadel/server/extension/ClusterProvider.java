package citadel.server.extension;

import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import java.io.IOException;

/** Makes a server a node of a cluster. The server calls it only if its settings have a {@code [cluster]} table. */
@FunctionalInterface
public interface ClusterProvider {
    /** Loads the keys and certificates that {@link #join} would need, without connecting to anything. */
    default void check(Settings settings) throws ConfigException {}

    /**
     * Enters the cluster as a node that takes no rooms yet. Called after the maps have loaded and before the game does.
     * If it throws, it must leave nothing open.
     */
    ClusterMember join(Settings settings, MapSource maps, Metrics metrics) throws IOException;
}
