package citadel.cook.tiled.read;

import citadel.cook.io.Messages;
import citadel.map.MapException;

/** The attributes of an XML element or the members of a JSON object, which Tiled names alike. */
interface Fields {
    boolean has(String key);

    String text(String key, String fallback);

    double number(String key, double fallback) throws MapException;

    /** Puts the place in the file before the message. */
    MapException error(String message);

    /** How a message names a field. */
    String describe(String key);

    /** A count, a size or an id. */
    default int whole(String key, int fallback) throws MapException {
        return (int) whole(key, fallback, 0, Integer.MAX_VALUE);
    }

    default int positive(String key) throws MapException {
        if (!has(key)) {
            throw error(describe(key) + " is missing; save the file again from Tiled");
        }
        return (int) whole(key, 0, 1, Integer.MAX_VALUE);
    }

    /** A column, a row or a skew. The limit keeps sums of them exact, even in a float. */
    default int signed(String key) throws MapException {
        return (int) whole(key, 0, -(1 << 23), 1 << 23);
    }

    /** An unsigned 32-bit id. */
    default int gid() throws MapException {
        return (int) whole("gid", 0, 0, 0xFFFF_FFFFL);
    }

    /** Tiled 1.9 calls it the class, and every other version the type. */
    default String type(String fallback) {
        String type = text("type", "");
        String stated = type.isEmpty() ? text("class", "") : type;
        return stated.isEmpty() ? fallback : stated;
    }

    default MapException badValue(String key, String text, String expected) {
        return error(describe(key) + " is " + Messages.quote(text) + ", but must be " + expected);
    }

    private long whole(String key, int fallback, long min, long max) throws MapException {
        double value = number(key, fallback);
        if (value != Math.rint(value) || value < min || value > max) {
            throw badValue(key, text(key, ""), "a whole number from " + min + " to " + max);
        }
        return (long) value;
    }
}
