package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * An immutable copy of nil, a Boolean, a number, a string, or a table of those. It may cross states and threads.
 *
 * <p>Metatables are left behind, and a table that appears twice becomes two tables.
 */
public final class PlainValue {
    public static final PlainValue NIL = new PlainValue(LuaValue.NIL, 0);

    static final int MAX_DEPTH = 100;
    static final long MAX_BYTES = 16L << 20;

    /** Never handed out, and never changed. */
    private final LuaValue value;

    private final long sizeBytes;

    private PlainValue(LuaValue value, long sizeBytes) {
        this.value = value;
        this.sizeBytes = sizeBytes;
    }

    /**
     * Copies a value, on the thread of its state. No Lua code runs.
     *
     * @throws ScriptError naming the place of a function, a cycle, a table used as a key, or a limit that was passed
     */
    public static PlainValue copyOf(LuaValue value) {
        Copier copier = new Copier();
        return new PlainValue(copier.copy(value), copier.bytes);
    }

    /**
     * Reads what {@link #toBytes} wrote, on any thread and within the limits of {@link #copyOf}.
     *
     * @throws IllegalArgumentException for any other bytes
     */
    public static PlainValue fromBytes(byte[] bytes) {
        try {
            return copyOf(PlainCodec.decode(bytes));
        } catch (ScriptError e) {
            throw PlainCodec.malformed(String.valueOf(e.getMessage()));
        }
    }

    /** The value for another node. Never empty and, but for nil's one byte, never longer than {@link #sizeBytes}. */
    public byte[] toBytes() {
        return PlainCodec.encode(value);
    }

    /** A fresh copy, for the calling thread's state to keep. */
    public LuaValue toLua() {
        return duplicate(value);
    }

    /** Roughly the heap that this takes, for a host's own limits. */
    public long sizeBytes() {
        return sizeBytes;
    }

    /** The {@link #sizeBytes} of a plain value, and 0 for anything else. */
    public static long sizeOf(@Nullable Object value) {
        return value instanceof PlainValue plain ? plain.sizeBytes : 0;
    }

    private static LuaValue duplicate(LuaValue original) {
        if (original instanceof LuaString string && string.m_length >= Table.SHORT_STRING) {
            // A shared string would be memory that a state holds without ever having been seen to allocate it.
            return LuaString.valueUsing(Lua.bytes(string));
        }
        if (!(original instanceof Table table)) {
            return original;
        }
        LuaValue[] items = new LuaValue[table.rawlen()];
        Arrays.setAll(items, position -> duplicate(table.valueAt(position)));
        Table copy = Table.ofItems(items);
        copy.shape = table.shape;
        for (int position = items.length; position < table.positionCount(); position++) {
            if (!isNil(table.valueAt(position))) {
                copy.rawset(duplicate(table.keyAt(position)), duplicate(table.valueAt(position)));
            }
        }
        return copy;
    }

    private static final class Copier {
        private final TablePath path = new TablePath("cannot copy", MAX_DEPTH);
        private long bytes;

        LuaValue copy(LuaValue value) {
            count(value instanceof LuaString string ? 48L + string.m_length : 16);
            if (value instanceof LuaTable table) {
                return copyTable(table);
            }
            if (!isScalar(value)) {
                throw path.error("a " + value.typename(), "only nil, Booleans, numbers, strings and tables are plain");
            }
            return value;
        }

        private Table copyTable(LuaTable table) {
            path.enter(table);
            int length = table.rawlen();
            count(96 + 4L * length);
            LuaValue[] items = new LuaValue[length];
            Arrays.fill(items, LuaValue.NIL);
            Table copy = new Table();
            copy.shape = table instanceof Table ours ? ours.shape : Table.Shape.UNKNOWN;
            for (Varargs pair = table.next(LuaValue.NIL); !pair.arg1().isnil(); pair = table.next(pair.arg1())) {
                LuaValue key = pair.arg1();
                path.at(key);
                if (!isScalar(key)) {
                    throw path.error("a " + key.typename() + " used as a key", "use strings or numbers as keys");
                }
                if (key instanceof LuaInteger index && index.v > 0 && index.v <= length) {
                    items[index.v - 1] = copy(pair.arg(2));
                } else {
                    copy.rawset(copy(key), copy(pair.arg(2)));
                }
            }
            copy.setRange(0, items, 0, length);
            path.leave();
            return copy;
        }

        private void count(long more) {
            bytes += more;
            if (bytes > MAX_BYTES) {
                throw new ScriptError("cannot copy a value of more than " + (MAX_BYTES >> 20) + " MiB");
            }
        }

        private static boolean isScalar(LuaValue value) {
            return value.isnil() || value.isboolean() || Strings.isStringOrNumber(value);
        }
    }
}
