package citadel.cook.floptle;

import citadel.cook.io.Value;
import citadel.map.MapException;
import org.joml.Vector3d;

/** Floptle's types, read from the values that {@link RonParser} gives. */
final class Ron {
    /** The tag that tells a map in { } from a record. */
    static final String MAP = "{ }";

    static final long MAX_ID = 0xFFFF_FFFFL;

    private Ron() {}

    static boolean isMap(Value value) {
        return value.tag().equals(MAP);
    }

    /** The name of an enum's variant, with or without fields. */
    static String variant(Value value) throws MapException {
        if (value.tag().isEmpty() || isMap(value)) {
            throw value.expected("a name such as Empty or Cube");
        }
        return value.tag();
    }

    /** An id or an index, which the engine keeps in 32 bits with no sign. */
    static long id(Value value) throws MapException {
        return value.whole(0, MAX_ID);
    }

    /** Three numbers, each of which is {@code fallback} if the value is absent. */
    static Vector3d vector(Value value, double fallback) throws MapException {
        return new Vector3d(value.vector(fallback, fallback, fallback));
    }
}
