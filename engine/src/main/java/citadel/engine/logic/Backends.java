package citadel.engine.logic;

import citadel.engine.db.DatabaseBackend;
import citadel.engine.outbound.HttpTransport;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a game reaches outside the engine, which itself has no files or sockets.
 *
 * @param sharedStore the cluster's store, or null for one in this process
 * @param database null for an empty one in memory
 * @param secrets the values of those that the settings list. One that is missing gets a stand-in.
 */
public record Backends(
        @Nullable StoreBackend sharedStore,
        @Nullable DatabaseBackend database,
        HttpTransport http,
        Map<String, String> secrets) {
    /** For a game that is to reach nothing outside this process. */
    public static final Backends NONE = offline(Map.of());

    /** As {@link #NONE}, for a trial of a game whose start may depend on the values of its secrets. */
    public static Backends offline(Map<String, String> secrets) {
        return new Backends(null, null, HttpTransport.OFFLINE, secrets);
    }

    /** The default would show the secrets. */
    @Override
    public String toString() {
        return "Backends";
    }
}
