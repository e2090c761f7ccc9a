package citadel.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.PlainValue;
import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The properties that one client has been told of. */
final class ClientProperties {
    /** By object id. The room's is 0. */
    private final Map<Integer, Map<String, PlainValue>> objects = new HashMap<>();

    /** A copy, in the order of the keys. */
    Map<String, PlainValue> of(int objectId) {
        return Collections.unmodifiableMap(new TreeMap<>(objects.getOrDefault(objectId, Map.of())));
    }

    void clear() {
        objects.clear();
    }

    void read(ByteBuffer body) {
        while (body.hasRemaining()) {
            int id = body.getInt();
            String key = new String(readCounted(body), UTF_8);
            PlainValue value = PlainValue.fromBytes(readCounted(body));
            if (key.isEmpty()) {
                objects.remove(id);
            } else {
                objects.computeIfAbsent(id, unused -> new HashMap<>())
                        .compute(key, (same, old) -> value.isNil() ? null : value);
            }
        }
    }

    private static byte[] readCounted(ByteBuffer body) {
        return Frames.read(body, Short.toUnsignedInt(body.getShort()));
    }
}
