package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Adds up the heap that a state can reach, and removes from weak tables what it cannot.
 *
 * <p>Sizes are those of a 64-bit JVM with compressed references. Compiled code is shared, and is not counted.
 */
final class HeapWalk {
    private static final AtomicInteger WALKS = new AtomicInteger();
    private static final int STRING_OVERHEAD = 52;
    private static final int LONG_STRING = 256;

    /** The mark of this walk. It is odd, so it never equals the 0 that new objects carry. */
    private final int id = 2 * WALKS.incrementAndGet() + 1;

    private final Deque<LuaValue> pending = new ArrayDeque<>();

    /** The visited objects that have no field to mark: long strings, and tables made with LuaJ's constructors. */
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Short strings are mostly the same few field names. One that has dropped out of here is counted again. */
    private final LuaString[] recentStrings = new LuaString[1024];

    /** The values that weak-keyed tables hold under a key which has not been reached so far. */
    private final IdentityHashMap<LuaValue, List<LuaValue>> awaitingKey = new IdentityHashMap<>();

    private final List<Table> toSweep = new ArrayList<>();

    /** Remembered so that a table filled with one constant counts it once. */
    private LuaValue recentNumber = NIL;

    private long bytes;

    void visit(LuaValue value) {
        if (value instanceof LuaString string) {
            count(string);
        } else if (value instanceof LuaNumber number) {
            count(number);
        } else if (isUnreached(value)) {
            if (value instanceof Table table) {
                table.visitedBy = id;
            } else if (value instanceof Closure closure) {
                closure.visitedBy = id;
            } else {
                seen.add(value);
            }
            pending.push(value);
        }
    }

    /** Follows everything from the visited roots, and gives the total in bytes. */
    long finish() {
        while (!pending.isEmpty()) {
            LuaValue value = pending.pop();
            if (value instanceof Table table) {
                scan(table);
            } else if (value instanceof Closure closure) {
                scan(closure);
            } else if (value instanceof LuaTable table) {
                scanForeign(table);
            } else {
                scan((StatefulIterator) ((Builtin) value).body);
            }
            List<LuaValue> released = awaitingKey.isEmpty() ? null : awaitingKey.remove(value);
            if (released != null) {
                released.forEach(this::visit);
            }
        }
        for (Table table : toSweep) {
            table.removeUnreachable(this::isUnreached);
        }
        return bytes;
    }

    private boolean isUnreached(LuaValue value) {
        if (value instanceof Table table) {
            return table.visitedBy != id;
        }
        if (value instanceof Closure closure) {
            return closure.visitedBy != id;
        }
        boolean holdsValues = value instanceof LuaTable
                || (value instanceof Builtin builtin && builtin.body instanceof StatefulIterator);
        return holdsValues && !seen.contains(value);
    }

    private void count(LuaNumber number) {
        boolean cachedByLuaJ = number instanceof LuaInteger integer && integer.v >= -256 && integer.v < 256;
        if (!cachedByLuaJ && !Values.identical(recentNumber, number)) {
            recentNumber = number;
            bytes += number instanceof LuaInteger ? 16 : 24;
        }
    }

    private void count(LuaString string) {
        if (string.m_bytes.length >= LONG_STRING) {
            bytes += seen.add(string.m_bytes) ? STRING_OVERHEAD + string.m_bytes.length : 0;
            return;
        }
        int slot = string.hashCode() & (recentStrings.length - 1);
        if (!Values.identical(recentStrings[slot], string)) {
            recentStrings[slot] = string;
            bytes += STRING_OVERHEAD + string.m_bytes.length;
        }
    }

    private void scan(Table table) {
        bytes += table.ownBytes();
        boolean weakKeys = false;
        boolean weakValues = false;
        LuaValue metatable = table.getmetatable();
        if (metatable != null) {
            visit(metatable);
            if (metatable.rawget(Metamethod.MODE.key()) instanceof LuaString mode && mode.m_length < LONG_STRING) {
                weakKeys = mode.indexOf((byte) 'k', 0) >= 0;
                weakValues = mode.indexOf((byte) 'v', 0) >= 0;
            }
        }
        boolean sweep = false;
        for (int position = 0; position < table.positionCount(); position++) {
            LuaValue key = position < table.rawlen() ? NIL : table.keyAt(position);
            LuaValue value = table.valueAt(position);
            boolean keyInDoubt = (weakKeys || isNil(value)) && isUnreached(key);
            boolean valueInDoubt = weakValues && isUnreached(value);
            sweep |= keyInDoubt || valueInDoubt;
            if (!keyInDoubt) {
                visit(key);
            }
            if (isNil(value) || valueInDoubt) {
                continue;
            }
            if (keyInDoubt) {
                awaitingKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(value);
            } else {
                visit(value);
            }
        }
        if (sweep) {
            toSweep.add(table);
        }
    }

    private void scan(Closure closure) {
        bytes += 48 + 4L * closure.upvalues.length;
        for (Upvalue upvalue : closure.upvalues) {
            if (upvalue.visitedBy != id) {
                upvalue.visitedBy = id;
                bytes += 32;
                visit(upvalue.value);
            }
        }
    }

    private void scan(StatefulIterator iterator) {
        bytes += 400;
        iterator.held().forEach(this::visit);
    }

    private void scanForeign(LuaTable table) {
        bytes += 64;
        if (table.getmetatable() != null) {
            visit(table.getmetatable());
        }
        for (Varargs pair = table.next(NIL); !isNil(pair.arg1()); pair = table.next(pair.arg1())) {
            bytes += 32;
            visit(pair.arg1());
            visit(pair.arg(2));
        }
    }
}
