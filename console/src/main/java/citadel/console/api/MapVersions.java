package citadel.console.api;

import citadel.engine.maps.LoadedMap;
import citadel.server.http.Response;
import citadel.spatial.Level;
import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Caches the answers for each version of a map, for as long as that version is in memory. Safe on any thread. */
final class MapVersions {
    private static final Cleaner CLEANER = Cleaner.create();

    /** Nothing in here may refer to the level, or the level would never be freed. */
    static final class Version {
        final String revision = UUID.randomUUID().toString();

        private final Map<String, Once<String>> texts = new ConcurrentHashMap<>();
        private final Map<String, Once<Response>> files = new ConcurrentHashMap<>();

        String text(String key, Supplier<String> maker) {
            return texts.computeIfAbsent(key, unused -> new Once<>()).get(maker);
        }

        Response file(String key, Supplier<Response> maker) {
            return files.computeIfAbsent(key, unused -> new Once<>()).get(maker);
        }

        private void clear() {
            texts.clear();
            files.clear();
        }
    }

    /** Each entry has its own lock, so a slow one delays only the requests for that entry. */
    private static final class Once<T> {
        private @Nullable T made;

        synchronized T get(Supplier<T> maker) {
            if (made == null) {
                made = maker.get();
            }
            return made;
        }
    }

    private final Map<Level, Version> versions = new WeakHashMap<>();

    synchronized Version of(LoadedMap map) {
        return versions.computeIfAbsent(map.level(), level -> {
            Version version = new Version();
            // A WeakHashMap frees its stale values only when it is next used, which may be never.
            CLEANER.register(level, version::clear);
            return version;
        });
    }
}
