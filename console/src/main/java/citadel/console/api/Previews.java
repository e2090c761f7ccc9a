package citadel.console.api;

import citadel.engine.maps.LoadedMap;
import org.jspecify.annotations.Nullable;

/** Maps that are in no catalog, and that the API serves like any other under ids that start with {@link #PREFIX}. */
public interface Previews {
    String PREFIX = "~";

    /** Null if there is none. It may throw an {@code HttpError} for one that is not ready. Called on any thread. */
    @Nullable
    LoadedMap find(String id);
}
