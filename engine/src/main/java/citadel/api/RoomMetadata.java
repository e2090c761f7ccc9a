package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rules for a room's {@linkplain RoomSpec#metadata metadata}, which every client can read in the room list. */
public final class RoomMetadata {
    /** How many keys it may have. */
    public static final int MAX_KEYS = 16;

    /** How large its keys and strings may be together, in UTF-8. A number or a Boolean counts as 8 bytes. */
    public static final int MAX_BYTES = 1024;

    private static final String PARAMETER = "metadata";

    private RoomMetadata() {}

    /**
     * A read-only copy, sorted by key. Each value is a {@code String}, a {@code Boolean}, a {@code Long} if it is a whole
     * number, or else a {@code Double}. So values that are equal in Lua or in JSON are equal here.
     *
     * @throws ArgumentException for a key or a value of another kind, or past a limit
     */
    public static Map<String, Object> copyOf(Map<?, ?> metadata) {
        if (metadata.isEmpty()) {
            return Map.of();
        }
        if (metadata.size() > MAX_KEYS) {
            throw new ArgumentException(PARAMETER, "metadata may have " + MAX_KEYS + " keys");
        }
        SortedMap<String, Object> copy = new TreeMap<>();
        long bytes = 0;
        for (Map.Entry<?, ?> entry : metadata.entrySet()) {
            if (!(entry.getKey() instanceof String key)) {
                throw new ArgumentException(PARAMETER, "the keys of metadata must be strings");
            }
            Object value = normalize(entry.getValue());
            bytes += key.getBytes(UTF_8).length + (value instanceof String text ? text.getBytes(UTF_8).length : 8);
            copy.put(wellFormed(key), value);
        }
        if (bytes > MAX_BYTES) {
            throw new ArgumentException(PARAMETER, "metadata may have " + MAX_BYTES + " bytes");
        }
        return Collections.unmodifiableMap(copy);
    }

    /** As {@link #copyOf(Map)}, for a table. Nil counts as an empty one. */
    public static Map<String, Object> copyOf(PlainValue table) {
        if (!table.isNil()
                && (table.type() != PlainValue.Type.TABLE || !table.items().isEmpty())) {
            throw new ArgumentException(PARAMETER, "metadata must be a table whose keys are strings");
        }
        return table.toJava() instanceof Map<?, ?> fields ? copyOf(fields) : Map.of();
    }

    private static Object normalize(@Nullable Object value) {
        if (value instanceof CharSequence text) {
            return wellFormed(text.toString());
        } else if (value instanceof Boolean || value instanceof Long) {
            return value;
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            double real = number.doubleValue();
            if (real == Math.rint(real) && Math.abs(real) < 0x1p63) {
                return (long) real;
            }
            return real;
        }
        throw new ArgumentException(PARAMETER, "the values of metadata must be strings, finite numbers or Booleans");
    }

    /** Half of a surrogate pair would not come back the same from another node. */
    private static String wellFormed(String text) {
        return new String(text.getBytes(UTF_8), UTF_8);
    }
}
