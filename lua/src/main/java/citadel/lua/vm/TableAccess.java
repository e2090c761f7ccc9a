package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.FLOAT;
import static citadel.lua.vm.Unboxed.INTEGER;
import static citadel.lua.vm.Unboxed.PENDING;
import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * Reads and writes tables for generated code. Values are {@linkplain Unboxed unboxed}.
 *
 * <p>The code first tries the simplest case, which is a value that is already there. Then it tries the general
 * method, which gives {@link Unboxed#PENDING} where a function must be called or an error is due.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class TableAccess {
    /** Longer chains of {@code __index} tables are left to {@link Operators}, which finds loops. */
    private static final int MAX_HOPS = 16;

    private TableAccess() {}

    /** The value at an entry if that has the key, and else nil. */
    static LuaValue fieldAt(LuaValue target, LuaValue key, int entry) {
        if (target instanceof Table table && entry < table.entries.length && table.entries[entry] == key) {
            return table.entries[entry + 1];
        }
        return NIL;
    }

    /** Whether an entry has the key and can simply be written. It may be one that a constructor has reserved. */
    static boolean isWritable(LuaValue target, LuaValue key, int entry) {
        return target instanceof Table table
                && entry < table.entries.length
                && table.entries[entry] == key
                && (table.entries[entry + 1] != NIL || table.takesAnyEntry());
    }

    /** The item of the list that has the key, or nil. */
    static LuaValue itemAt(LuaValue target, LuaValue key, long number) {
        if (target instanceof Table table && key == INTEGER && number > 0 && number <= table.size) {
            return table.item((int) number - 1);
        }
        return NIL;
    }

    static LuaValue getField(LuaState state, LuaValue start, Field field) {
        LuaValue target = start instanceof LuaString ? state.stringMetatable.field(Metamethod.INDEX.key) : start;
        for (int hops = 0; hops < MAX_HOPS && target instanceof Table table; hops++) {
            state.limiter.touch(field.key);
            int entry = field.findIn(table);
            if (entry >= 0 && table.entries[entry + 1] != NIL) {
                return Unboxed.result(state, table.entries[entry + 1], table.entryNumber(entry));
            }
            target = Metamethod.INDEX.of(table);
            if (target == NIL) {
                return NIL;
            }
        }
        return PENDING;
    }

    static LuaValue get(LuaState state, LuaValue start, LuaValue key, long number) {
        LuaValue target = start;
        for (int hops = 0; hops < MAX_HOPS && target instanceof Table table; hops++) {
            state.limiter.touch(key);
            int position = table.positionOf(key, number);
            if (position >= 0 && table.valueAt(position) != NIL) {
                return Unboxed.result(state, table.valueAt(position), table.numberAt(position));
            }
            target = Metamethod.INDEX.of(table);
            if (target == NIL) {
                return NIL;
            }
        }
        return PENDING;
    }

    static LuaValue setField(LuaState state, LuaValue target, Field field, LuaValue value, long number) {
        if (target instanceof Table table) {
            // This corrects the hint.
            field.findIn(table);
        }
        return set(state, target, field.key, 0, value, number);
    }

    static LuaValue set(LuaState state, LuaValue target, LuaValue key, long keyNumber, LuaValue value, long number) {
        if (!(target instanceof Table table)
                || key == NIL
                || (key == FLOAT && Double.isNaN(Double.longBitsToDouble(keyNumber)))) {
            return PENDING;
        }
        state.limiter.touch(key);
        if (Metamethod.NEWINDEX.isIn(table) && isNil(table.rawget(Unboxed.box(key, keyNumber)))) {
            return PENDING;
        }
        table.put(key, keyNumber, value, number);
        return NIL;
    }

    /** Stores the next item of a constructor, or all the values of a list. */
    static void setItems(LuaState state, LuaValue target, LuaValue value, long number, int key) {
        Table table = (Table) target;
        if (value instanceof Tuple tuple) {
            state.limiter.charge(tuple.values.length);
            for (int i = 0; i < tuple.values.length; i++) {
                table.putInList(key + i, Unboxed.valueOf(tuple.values[i]), Unboxed.numberOf(tuple.values[i]));
            }
        } else {
            table.putInList(key, value, number);
        }
    }

    static LuaValue length(LuaState state, LuaValue value) {
        if (value instanceof Table table && !Metamethod.LEN.isIn(table)) {
            return Unboxed.result(state, INTEGER, table.size);
        }
        return value instanceof LuaString string ? Unboxed.result(state, INTEGER, string.m_length) : PENDING;
    }
}
