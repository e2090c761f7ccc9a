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
 * <p>The code first asks for a slot, which is -1 in all but the simplest case. If there is none it tries the general
 * method, which gives {@link Unboxed#PENDING} where a function must be called or an error is due.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class TableAccess {
    /** Longer chains of {@code __index} tables are left to {@link Operators}, which finds loops. */
    private static final int MAX_HOPS = 16;

    private TableAccess() {}

    static int fieldSlot(LuaValue target, Field field) {
        int entry = field.hint;
        if (target instanceof Table table) {
            LuaValue[] entries = table.entries;
            if (entry + 1 < entries.length && entries[entry] == field.key && entries[entry + 1] != NIL) {
                return entry;
            }
        }
        return -1;
    }

    /** As {@link #fieldSlot}, but also for a key that a constructor has reserved. */
    static int writableFieldSlot(LuaValue target, Field field) {
        int entry = field.hint;
        if (target instanceof Table table) {
            LuaValue[] entries = table.entries;
            if (entry + 1 < entries.length
                    && entries[entry] == field.key
                    && (entries[entry + 1] != NIL || (table.firstLive == 0 && table.metatable() == null))) {
                return entry;
            }
        }
        return -1;
    }

    static LuaValue fieldValue(LuaValue table, int slot) {
        return ((Table) table).entries[slot + 1];
    }

    static long fieldNumber(LuaValue table, int slot) {
        return ((Table) table).entryNumber(slot);
    }

    static void setFieldSlot(LuaValue table, int slot, LuaValue value, long number) {
        ((Table) table).setEntry(slot, value, number);
    }

    static int itemSlot(LuaValue target, LuaValue key, long number) {
        return target instanceof Table table
                        && key == INTEGER
                        && number > 0
                        && number <= table.size
                        && table.item((int) number - 1) != NIL
                ? (int) number - 1
                : -1;
    }

    static LuaValue itemValue(LuaValue table, int slot) {
        return ((Table) table).item(slot);
    }

    static long itemNumber(LuaValue table, int slot) {
        return ((Table) table).itemNumber(slot);
    }

    /** The value must not be nil. */
    static void setItemSlot(LuaValue table, int slot, LuaValue value, long number) {
        ((Table) table).setItem(slot, value, number);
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
