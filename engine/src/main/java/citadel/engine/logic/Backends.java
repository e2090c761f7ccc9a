package citadel.engine.logic;

import org.jspecify.annotations.Nullable;

/**
 * What a game reaches outside the engine, which itself has no files or sockets.
 *
 * @param sharedStore the cluster's store, or null for one in this process
 */
public record Backends(@Nullable StoreBackend sharedStore) {
    /** For a game that is to reach nothing outside this process. */
    public static final Backends NONE = new Backends(null);
}
