package citadel.engine.maps;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps by name. */
public interface MapNames {
    /** Sorted. */
    List<String> names();

    /** Letter case matters; how an accent is encoded does not. */
    @Nullable
    LoadedMap find(String name);
}
