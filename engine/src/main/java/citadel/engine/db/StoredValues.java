package citadel.engine.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.ArgumentException;
import citadel.api.Database;
import citadel.api.DatabaseException;
import citadel.api.PlainValue;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Keys and values in the form that every database keeps. Files hold this form, so it must never change. */
public final class StoredValues {
    /** What stands for the value of a key that does not exist. */
    @SuppressWarnings("MutablePublicArray") // It is empty.
    public static final byte[] MISSING = {};

    private static final int NUMBER_BYTES = 1 + Long.BYTES;

    private StoredValues() {}

    /** Throws {@link ArgumentException} unless the key is one that a database takes. */
    public static String checkKey(String key) {
        if (key.isEmpty()) {
            throw new ArgumentException("key", "a key cannot be empty");
        }
        return checkText("key", key);
    }

    static String checkText(String parameter, String text) {
        if (text.length() > Database.MAX_KEY_BYTES || text.getBytes(UTF_8).length > Database.MAX_KEY_BYTES) {
            throw new ArgumentException(parameter, "a key may have " + Database.MAX_KEY_BYTES + " bytes");
        }
        // UTF-8 would turn half a pair into a question mark, and so into another key.
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new ArgumentException(parameter, "a key cannot have half of a surrogate pair");
        }
        return text;
    }

    /** Throws {@link ArgumentException} if the value is too large. */
    public static byte[] encode(PlainValue value) {
        if (value.sizeBytes() > PlainValue.MAX_SHARED_BYTES) {
            throw new ArgumentException("value", "a value may take " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB");
        }
        return value.isNil() ? MISSING : value.toBytes();
    }

    /** Throws {@link DatabaseException} if another program has damaged the bytes. */
    public static PlainValue decode(byte[] stored) {
        try {
            return stored.length == 0 ? PlainValue.NIL : PlainValue.fromBytes(stored);
        } catch (IllegalArgumentException e) {
            throw new DatabaseException(
                    DatabaseException.Reason.REJECTED, "a stored value is damaged (" + e.getMessage() + ")");
        }
    }

    /**
     * Bytes that sort as numbers do from the highest down, or null if the value is not a number or is NaN. They hold the
     * nearest float and the distance from it, so that they tell apart the integers that a float cannot.
     */
    public static byte @Nullable [] rank(byte[] stored) {
        PlainValue value = stored.length == NUMBER_BYTES ? decode(stored) : PlainValue.NIL;
        boolean isInteger = value.type() == PlainValue.Type.INTEGER;
        if (!isInteger && (value.type() != PlainValue.Type.FLOAT || Double.isNaN(value.asDouble()))) {
            return null;
        }
        // The addition turns -0.0 into 0.0.
        double nearest = value.asDouble() + 0.0;
        int distance = isInteger
                ? BigDecimal.valueOf(value.asLong())
                        .subtract(new BigDecimal(nearest))
                        .intValueExact()
                : 0;
        long bits = Double.doubleToLongBits(nearest);
        return ByteBuffer.allocate(Long.BYTES + Short.BYTES)
                .putLong(bits < 0 ? bits : bits ^ Long.MAX_VALUE)
                .putShort((short) (Short.MAX_VALUE - distance))
                .array();
    }

    /** The value that an addition stores: an integer only if both numbers are. */
    static PlainValue sum(byte[] stored, PlainValue amount) {
        PlainValue before = decode(stored);
        try {
            return before.plus(amount);
        } catch (IllegalStateException e) {
            throw new DatabaseException(DatabaseException.Reason.REJECTED, String.valueOf(e.getMessage()));
        }
    }
}
