package citadel.engine.maps;

import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The maps as one room sees them: its own in the version it started with, and the newest of every other. For that
 * room's thread.
 */
public final class MapView {
    private final MapSource source;
    private final @Nullable LoadedMap own;
    private @Nullable MapCatalog held;

    public MapView(MapSource source, @Nullable LoadedMap own) {
        this.source = source;
        this.own = own;
    }

    public List<String> names() {
        List<String> names = catalog().names();
        return own == null || catalog().find(own.name()) != null
                ? names
                : Stream.concat(names.stream(), Stream.of(own.name())).sorted().toList();
    }

    public @Nullable LoadedMap find(String name) {
        return own != null && own.name().equals(Normalizer.normalize(name, Normalizer.Form.NFC))
                ? own
                : catalog().find(name);
    }

    /** Lets go of the catalog. Between two calls of this, every answer comes from the same one. */
    public void release() {
        held = null;
    }

    private MapCatalog catalog() {
        if (held == null) {
            held = source.current();
        }
        return held;
    }
}
