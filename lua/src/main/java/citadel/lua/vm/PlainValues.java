package citadel.lua.vm;

import citadel.api.PlainValue;
import citadel.api.PlainValue.Shape;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Copies Lua values to and from {@link PlainValue}s, which may cross states and threads. */
public final class PlainValues {
    private static final long EMPTY_STRING_BYTES = PlainValue.of("").sizeBytes();

    private final TablePath path = new TablePath("cannot copy", PlainValue.MAX_DEPTH);
    /** A running {@link PlainValue#sizeBytes}, so that a value that is too large is refused before it is all copied. */
    private long bytes;

    private PlainValues() {}

    /**
     * Copies a value, on the thread of its state. No Lua code runs. Metatables are left behind, and a table that appears
     * twice becomes two tables.
     *
     * @throws ScriptError naming the place of a function, a cycle, a table used as a key, or a limit that was passed
     */
    public static PlainValue fromLua(LuaValue value) {
        return new PlainValues().copy(value);
    }

    /** A fresh copy, for the calling thread's state to keep. */
    public static LuaValue toLua(PlainValue value) {
        return switch (value.type()) {
            case NIL -> LuaValue.NIL;
            case BOOLEAN -> LuaValue.valueOf(value.isTrue());
            case INTEGER -> Lua.integer(value.asLong());
            case FLOAT -> Lua.number(value.asDouble());
            case STRING -> LuaString.valueUsing(value.asBytes());
            case TABLE -> toTable(value);
        };
    }

    private static Table toTable(PlainValue value) {
        Table table =
                Table.ofItems(value.items().stream().map(PlainValues::toLua).toArray(LuaValue[]::new));
        table.shape = value.shape();
        value.fields().forEach(field -> table.rawset(toLua(field.getKey()), toLua(field.getValue())));
        return table;
    }

    private PlainValue copy(LuaValue value) {
        if (value instanceof LuaTable table) {
            return copyTable(table);
        }
        PlainValue copy;
        if (value instanceof LuaString string) {
            count(EMPTY_STRING_BYTES + string.m_length);
            return PlainValue.of(ByteBuffer.wrap(string.m_bytes, string.m_offset, string.m_length));
        } else if (Lua.isNumber(value)) {
            copy = Numbers.isInteger(value) ? PlainValue.of(value.tolong()) : PlainValue.of(value.todouble());
        } else if (value.isboolean() || value.isnil()) {
            copy = value.isnil() ? PlainValue.NIL : PlainValue.of(value.toboolean());
        } else {
            throw path.error("a " + value.typename(), "only nil, Booleans, numbers, strings and tables are plain");
        }
        count(copy.sizeBytes());
        return copy;
    }

    private PlainValue copyTable(LuaTable table) {
        path.enter(table);
        int length = table.rawlen();
        count(PlainValue.EMPTY_TABLE.sizeBytes() + 4L * length);
        PlainValue[] items = new PlainValue[length];
        Arrays.fill(items, PlainValue.NIL);
        List<Map.Entry<PlainValue, PlainValue>> fields = new ArrayList<>();
        for (Varargs pair = table.next(LuaValue.NIL); !pair.arg1().isnil(); pair = table.next(pair.arg1())) {
            LuaValue key = pair.arg1();
            path.at(key);
            if (!key.isboolean() && !Strings.isStringOrNumber(key)) {
                throw path.error("a " + key.typename() + " used as a key", "use strings or numbers as keys");
            }
            if (key instanceof LuaInteger index && index.v > 0 && index.v <= length) {
                items[index.v - 1] = copy(pair.arg(2));
            } else {
                fields.add(Map.entry(copy(key), copy(pair.arg(2))));
            }
        }
        path.leave();
        Shape shape = table instanceof Table ours ? ours.shape : Shape.UNKNOWN;
        return PlainValue.table(shape, Arrays.asList(items), fields);
    }

    private void count(long more) {
        bytes += more;
        if (bytes > PlainValue.MAX_BYTES) {
            throw new ScriptError("cannot copy a value of more than " + (PlainValue.MAX_BYTES >> 20) + " MiB");
        }
    }
}
