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
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * Adds up the heap that a state can reach, and removes from weak tables what it cannot.
 *
 * <p>Sizes are those of a 64-bit JVM with compressed references. Compiled code is shared, and is not counted.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class HeapWalk {
    private static final AtomicInteger WALKS = new AtomicInteger();
    private static final int STRING_OVERHEAD = 52;
    private static final int LONG_STRING = 256;

    /** The mark of this walk. It is odd, so it never equals the 0 that new objects carry. */
    private final int id = 2 * WALKS.incrementAndGet() + 1;

    private final Deque<LuaValue> pending = new ArrayDeque<>();

    /** The visited objects that have no field to mark: long strings and library functions. */
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Short strings are mostly the same few field names. One that has dropped out of here is counted again. */
    private final LuaString[] recentStrings = new LuaString[1024];

    /** The values that weak-keyed tables hold under a key which has not been reached so far. */
    private final IdentityHashMap<LuaValue, List<LuaValue>> awaitingKey = new IdentityHashMap<>();

    private final List<Table> toSweep = new ArrayList<>();

    private final @Nullable CallFrame running;
    private long bytes;

    HeapWalk(@Nullable CallFrame running) {
        this.running = running;
    }

    /** The buffer of the running function is not counted, since it is what that function is asking for. */
    boolean isRunning(CallFrame frame) {
        return frame == running;
    }

    void visit(LuaValue value) {
        if (value instanceof LuaString string) {
            count(string);
        } else if (value instanceof LuaNumber number) {
            bytes += number instanceof LuaInteger ? 16 : 24;
        } else if (isUnreached(value)) {
            if (value instanceof Table table) {
                table.visitedBy = id;
            } else if (value instanceof Closure closure) {
                closure.visitedBy = id;
            } else if (value instanceof MachineValue other) {
                other.visitedBy = id;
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
            } else if (value instanceof MachineValue other) {
                long own = other.scan(this);
                bytes += own;
            } else {
                scan((StatefulFunction) ((Builtin) value).body);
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
        if (value instanceof MachineValue other) {
            return other.visitedBy != id;
        }
        return value instanceof Builtin builtin && builtin.body instanceof StatefulFunction && !seen.contains(value);
    }

    private void count(LuaString string) {
        if (string.m_bytes.length >= LONG_STRING) {
            bytes += seen.add(string.m_bytes) ? STRING_OVERHEAD + string.m_bytes.length : 0;
            return;
        }
        int slot = string.hashCode() & (recentStrings.length - 1);
        if (recentStrings[slot] != string) {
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
            if (metatable.rawget(Metamethod.MODE.key) instanceof LuaString mode && mode.m_length < LONG_STRING) {
                weakKeys = mode.indexOf((byte) 'k', 0) >= 0;
                weakValues = mode.indexOf((byte) 'v', 0) >= 0;
            }
        }
        boolean sweep = false;
        for (int i = 0; i < table.size + table.entriesEnd / 2; i++) {
            int entry = 2 * (i - table.size);
            LuaValue key = entry < 0 ? NIL : table.entries[entry];
            LuaValue value = entry < 0 ? table.item(i) : table.entries[entry + 1];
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
        bytes += 40 + 4L * closure.upvalues.length;
        for (Cell upvalue : closure.upvalues) {
            visit(upvalue);
        }
        if (!closure.code.source.shared) {
            visit(closure.code.source);
        }
    }

    private void scan(StatefulFunction function) {
        bytes += 400;
        function.held().forEach(this::visit);
    }
}
