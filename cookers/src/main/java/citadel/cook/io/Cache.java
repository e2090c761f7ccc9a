package citadel.cook.io;

import citadel.map.MapException;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps what one cook has already read or built, so that each part of a level is made once. Unlike {@link
 * Map#computeIfAbsent}, it lets a loader throw, and ask the same cache for other keys. Not thread-safe.
 */
public final class Cache<K, V> {
    private final Map<K, V> values = new HashMap<>();

    /** The value of the key, which the loader makes on the first call. A failure is not remembered. */
    public V get(K key, LevelFiles.Reading<V> loader) throws MapException {
        V value = values.get(key);
        if (value == null) {
            value = loader.run();
            values.put(key, value);
        }
        return value;
    }
}
