package citadel.console.api;

import citadel.engine.maps.LoadedMap;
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

        private final Map<String, Once> answers = new ConcurrentHashMap<>();

        /** Makes an answer at most once. A key must always be used with the same type. */
        @SuppressWarnings("unchecked")
        <T> T cached(String key, Supplier<T> maker) {
            return (T) answers.computeIfAbsent(key, unused -> new Once()).get(maker);
        }
    }

    /** Each entry has its own lock, so a slow one delays only the requests for that entry. */
    private static final class Once {
        private @Nullable Object made;

        synchronized Object get(Supplier<?> maker) {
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
            CLEANER.register(level, version.answers::clear);
            return version;
        });
    }
}
