package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * The bytes of a {@link PlainValue}: a tag, then big-endian numbers. Redis keeps them across releases, so a tag never
 * changes its meaning.
 */
final class PlainCodec {
    private static final byte NIL = 'n';
    private static final byte FALSE = 'f';
    private static final byte TRUE = 't';
    /** 8 bytes. */
    private static final byte INTEGER = 'i';
    /** 8 bytes of IEEE 754. */
    private static final byte FLOAT = 'd';
    /** A length of 4 bytes, and that many bytes. */
    private static final byte STRING = 's';
    /** A count of items in 4 bytes, the items, keys and values by turns, and a nil. */
    private static final byte TABLE = 'T';
    /** As a table, with a shape for JSON. */
    private static final byte ARRAY = 'A';

    private static final byte OBJECT = 'O';

    private final ByteBuffer input;
    /** Less than {@link PlainValue} counts, so this stops only what that would refuse. */
    private long heapBytes;

    private PlainCodec(ByteBuffer input) {
        this.input = input;
    }

    static byte[] encode(LuaValue value) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        write(value, output);
        return output.toByteArray();
    }

    static LuaValue decode(byte[] bytes) {
        PlainCodec codec = new PlainCodec(ByteBuffer.wrap(bytes));
        try {
            LuaValue value = codec.read(0);
            require(!codec.input.hasRemaining(), "bytes follow its end");
            return value;
        } catch (BufferUnderflowException e) {
            throw malformed("it is cut short");
        }
    }

    static IllegalArgumentException malformed(String cause) {
        return new IllegalArgumentException("not a plain value: " + cause);
    }

    private static void write(LuaValue value, ByteArrayOutputStream output) {
        if (value instanceof Table table) {
            output.write(
                    switch (table.shape) {
                        case UNKNOWN -> TABLE;
                        case ARRAY -> ARRAY;
                        case OBJECT -> OBJECT;
                    });
            writeNumber(table.rawlen(), Integer.BYTES, output);
            for (int position = 0; position < table.positionCount(); position++) {
                if (position < table.rawlen()) {
                    write(table.valueAt(position), output);
                } else if (!isNil(table.valueAt(position))) {
                    write(table.keyAt(position), output);
                    write(table.valueAt(position), output);
                }
            }
            output.write(NIL);
        } else if (value instanceof LuaString string) {
            output.write(STRING);
            writeNumber(string.m_length, Integer.BYTES, output);
            output.write(string.m_bytes, string.m_offset, string.m_length);
        } else if (Lua.isInteger(value)) {
            output.write(INTEGER);
            writeNumber(value.tolong(), Long.BYTES, output);
        } else if (Lua.isNumber(value)) {
            output.write(FLOAT);
            writeNumber(Double.doubleToLongBits(value.todouble()), Long.BYTES, output);
        } else {
            output.write(isNil(value) ? NIL : value.toboolean() ? TRUE : FALSE);
        }
    }

    private static void writeNumber(long number, int bytes, ByteArrayOutputStream output) {
        for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
            output.write((int) (number >> shift));
        }
    }

    private LuaValue read(int depth) {
        byte tag = input.get();
        count(tag == NIL ? 0 : 16);
        return switch (tag) {
            case NIL -> LuaValue.NIL;
            case FALSE -> LuaValue.FALSE;
            case TRUE -> LuaValue.TRUE;
            case INTEGER -> Lua.integer(input.getLong());
            case FLOAT -> Lua.number(input.getDouble());
            case STRING -> {
                byte[] text = new byte[readLength(1)];
                input.get(text);
                yield LuaString.valueUsing(text);
            }
            case TABLE -> readTable(Table.Shape.UNKNOWN, depth + 1);
            case ARRAY -> readTable(Table.Shape.ARRAY, depth + 1);
            case OBJECT -> readTable(Table.Shape.OBJECT, depth + 1);
            default -> throw malformed("it has an unknown tag");
        };
    }

    private Table readTable(Table.Shape shape, int depth) {
        require(depth <= PlainValue.MAX_DEPTH, "its tables are nested too deep");
        count(96);
        LuaValue[] items = new LuaValue[readLength(4)];
        for (int i = 0; i < items.length; i++) {
            items[i] = read(depth);
        }
        Table table = Table.ofItems(items);
        table.shape = shape;
        for (LuaValue key = read(depth); !isNil(key); key = read(depth)) {
            table.rawset(key, read(depth));
        }
        return table;
    }

    private int readLength(int heapBytesEach) {
        int length = input.getInt();
        require(length >= 0 && length <= input.remaining(), "it is cut short");
        count((long) length * heapBytesEach);
        return length;
    }

    private void count(long more) {
        heapBytes += more;
        require(heapBytes <= PlainValue.MAX_BYTES, "it is too large");
    }

    private static void require(boolean condition, String cause) {
        if (!condition) {
            throw malformed(cause);
        }
    }
}
