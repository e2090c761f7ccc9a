package citadel.api;

import citadel.api.PlainValue.Shape;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The bytes of a {@link PlainValue}: a tag, then big-endian numbers. Databases and Redis keep them across releases, so a
 * tag never changes its meaning.
 */
final class PlainCodec {
    private static final byte NIL = 'n';
    private static final byte FALSE = 'f';
    private static final byte TRUE = 't';
    /** Followed by 8 bytes. */
    private static final byte INTEGER = 'i';
    /** Followed by 8 bytes of IEEE 754. */
    private static final byte FLOAT = 'd';
    /** Followed by a length of 4 bytes, and that many bytes. */
    private static final byte STRING = 's';
    /** Followed by a count of items in 4 bytes, the items, keys and values by turns, and a nil. */
    private static final byte TABLE = 'T';
    /** A table with the shape of a list. */
    private static final byte LIST = 'A';
    /** A table with the shape of a map. */
    private static final byte MAP = 'O';

    private static final String CUT_SHORT = "it is cut short";

    private final ByteBuffer input;
    /** Never more than {@link PlainValue#sizeBytes} will be. It stops a large value before all of it is in memory. */
    private long heapBytes;

    private PlainCodec(ByteBuffer input) {
        this.input = input;
    }

    static byte[] encode(PlainValue value) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        write(value, output);
        return output.toByteArray();
    }

    static PlainValue decode(byte[] bytes) {
        PlainCodec codec = new PlainCodec(ByteBuffer.wrap(bytes));
        try {
            PlainValue value = codec.read(0);
            require(!codec.input.hasRemaining(), "bytes follow its end");
            return value;
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            String cause = e instanceof BufferUnderflowException ? CUT_SHORT : e.getMessage();
            throw new IllegalArgumentException("not a plain value: " + cause, e);
        }
    }

    private static void write(PlainValue value, ByteArrayOutputStream output) {
        switch (value.type()) {
            case NIL -> output.write(NIL);
            case BOOLEAN -> output.write(value.isTrue() ? TRUE : FALSE);
            case INTEGER -> write(INTEGER, value.asLong(), Long.BYTES, output);
            case FLOAT -> write(FLOAT, Double.doubleToLongBits(value.asDouble()), Long.BYTES, output);
            case STRING -> {
                byte[] string = value.asBytes();
                write(STRING, string.length, Integer.BYTES, output);
                output.writeBytes(string);
            }
            case TABLE -> {
                byte tag = switch (value.shape()) {
                    case UNKNOWN -> TABLE;
                    case LIST -> LIST;
                    case MAP -> MAP;
                };
                List<PlainValue> items = value.items();
                write(tag, items.size(), Integer.BYTES, output);
                items.forEach(item -> write(item, output));
                for (Map.Entry<PlainValue, PlainValue> field : value.fields()) {
                    write(field.getKey(), output);
                    write(field.getValue(), output);
                }
                output.write(NIL);
            }
        }
    }

    private static void write(byte tag, long number, int bytes, ByteArrayOutputStream output) {
        output.write(tag);
        for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
            output.write((int) (number >> shift));
        }
    }

    private PlainValue read(int depth) {
        byte tag = input.get();
        count(tag == NIL ? 0 : 16);
        return switch (tag) {
            case NIL -> PlainValue.NIL;
            case FALSE, TRUE -> PlainValue.of(tag == TRUE);
            case INTEGER -> PlainValue.of(input.getLong());
            case FLOAT -> PlainValue.of(input.getDouble());
            case STRING -> {
                int length = readLength(1);
                ByteBuffer string = input.slice(input.position(), length);
                input.position(input.position() + length);
                yield PlainValue.of(string);
            }
            case TABLE -> readTable(Shape.UNKNOWN, depth + 1);
            case LIST -> readTable(Shape.LIST, depth + 1);
            case MAP -> readTable(Shape.MAP, depth + 1);
            default -> throw new IllegalArgumentException("it has an unknown tag");
        };
    }

    private PlainValue readTable(Shape shape, int depth) {
        PlainValue.requireDepth(depth);
        count(96);
        List<PlainValue> items = new ArrayList<>();
        for (int left = readLength(4); left > 0; left--) {
            items.add(read(depth));
        }
        List<Map.Entry<PlainValue, PlainValue>> fields = new ArrayList<>();
        for (PlainValue key = read(depth); !key.isNil(); key = read(depth)) {
            fields.add(Map.entry(key, read(depth)));
        }
        return PlainValue.table(shape, items, fields);
    }

    private int readLength(int heapBytesEach) {
        int length = input.getInt();
        require(length >= 0 && length <= input.remaining(), CUT_SHORT);
        count((long) length * heapBytesEach);
        return length;
    }

    private void count(long more) {
        heapBytes += more;
        PlainValue.requireSize(heapBytes);
    }

    private static void require(boolean condition, String cause) {
        if (!condition) {
            throw new IllegalArgumentException(cause);
        }
    }
}
