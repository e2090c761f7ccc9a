package citadel.lua;

import citadel.engine.room.Session;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValue;
import citadel.lua.vm.ScriptError;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * One state's {@code ctx.data} tables. Each is an ordinary table while its session is here, and is copied only when the
 * session is handed on. On its return, just the fields that another state changed are taken over, so a script that
 * kept the table loses nothing that it wrote in the meantime.
 */
final class ConnectionData {
    /** A failed copy may be slow, and no deadline watches it. */
    private static final int MAX_FAILED_FIELDS = 16;

    private static final long EMPTY_TABLE_BYTES = PlainValue.copyOf(Lua.table()).sizeBytes();

    private static final class Entry {
        LuaTable table = Lua.table();
        /** The session's data when this state last read or wrote it. */
        @Nullable
        PlainValue seen;
    }

    private final Map<Session, Entry> entries = new HashMap<>();
    private final Consumer<String> errors;

    ConnectionData(Consumer<String> errors) {
        this.errors = errors;
    }

    LuaTable tableOf(Session session) {
        Entry entry = entries.computeIfAbsent(session, unseen -> new Entry());
        if (session.data() instanceof PlainValue latest && latest != entry.seen) {
            LuaTable before = entry.seen == null ? Lua.table() : (LuaTable) entry.seen.toLua();
            applyChanges(before, (LuaTable) latest.toLua(), entry.table);
            entry.seen = latest;
        }
        return entry.table;
    }

    /** For a hook that has assigned to {@code ctx.data}. Nil stands for an empty table. */
    void replace(Session session, LuaValue value) {
        Entry entry = entries.get(session);
        if (entry != null && (value.istable() || value.isnil())) {
            entry.table = value instanceof LuaTable table ? table : Lua.table();
        } else {
            errors.accept("ctx.data must be a table, not a " + value.typename() + "; it keeps its old value");
        }
    }

    void release(Session session) {
        Entry entry = entries.get(session);
        if (entry != null) {
            entry.seen = PlainValue.copyOf(plainFields(tableOf(session)));
            session.setData(entry.seen);
        }
    }

    void forget(Session session) {
        entries.remove(session);
    }

    /** Each connection falls back to what it had when it was last handed on. */
    void forgetAll() {
        entries.clear();
    }

    /** The copies that only this state holds, since their sessions have newer ones. */
    long outdatedBytes() {
        return entries.entrySet().stream()
                .filter(each -> each.getValue().seen != each.getKey().data())
                .mapToLong(each -> PlainValue.sizeOf(each.getValue().seen))
                .sum();
    }

    void visit(Consumer<LuaValue> visitor) {
        entries.values().forEach(entry -> visitor.accept(entry.table));
    }

    private LuaTable plainFields(LuaTable data) {
        LuaTable kept = Lua.table();
        long room = Limits.VALUE_BYTES;
        int failures = 0;
        // Short values first, so that a client cannot push out a flag such as "muted" with a long name.
        List<Varargs> fields = SavedTables.fieldsOf(data);
        fields.sort(Comparator.comparingInt(field -> roughSize(field.arg(2))));
        for (int i = 0; i < fields.size() && failures < MAX_FAILED_FIELDS; i++) {
            Varargs field = fields.get(i);
            try {
                room -= sizeWithin(room, field.arg1(), field.arg(2));
                kept.rawset(field.arg1(), field.arg(2));
            } catch (ScriptError e) {
                failures++;
                errors.accept("ctx.data." + Lua.text(field.arg1()) + " is left behind: " + e.getMessage());
            }
        }
        return kept;
    }

    private static int roughSize(LuaValue value) {
        if (value instanceof LuaString string) {
            return string.length();
        }
        return value.istable() || value.isfunction() ? Integer.MAX_VALUE : 0;
    }

    private static long sizeWithin(long room, LuaValue key, LuaValue value) {
        LuaTable alone = Lua.table();
        alone.rawset(key, value);
        long size = PlainValue.copyOf(alone).sizeBytes() - EMPTY_TABLE_BYTES;
        if (size > room) {
            throw new ScriptError("ctx.data may take " + (Limits.VALUE_BYTES >> 20) + " MiB");
        }
        return size;
    }

    private static void applyChanges(LuaTable before, LuaTable after, LuaTable target) {
        forEachField(before, (key, value) -> {
            if (after.rawget(key).isnil()) {
                target.rawset(key, LuaValue.NIL);
            }
        });
        forEachField(after, (key, value) -> {
            if (!same(value, before.rawget(key))) {
                target.rawset(key, value);
            }
        });
    }

    private static boolean same(LuaValue a, LuaValue b) {
        if (!(a instanceof LuaTable first && b instanceof LuaTable second)) {
            return a.raweq(b);
        }
        Varargs left = first.next(LuaValue.NIL);
        Varargs right = second.next(LuaValue.NIL);
        while (!left.arg1().isnil() && !right.arg1().isnil() && same(left.arg(2), second.rawget(left.arg1()))) {
            left = first.next(left.arg1());
            right = second.next(right.arg1());
        }
        return left.arg1().isnil() && right.arg1().isnil();
    }

    private static void forEachField(LuaTable table, BiConsumer<LuaValue, LuaValue> action) {
        for (Varargs field = table.next(LuaValue.NIL); !field.arg1().isnil(); field = table.next(field.arg1())) {
            action.accept(field.arg1(), field.arg(2));
        }
    }
}
