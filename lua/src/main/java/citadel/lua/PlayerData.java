package citadel.lua;

import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * One state's {@code ctx.data} tables. Each is an ordinary table while its player is here, and is copied only when the
 * player moves to another state. If it returns, only the fields that were changed elsewhere are taken over, so a script that
 * kept the table loses nothing that it wrote in the meantime.
 */
final class PlayerData {
    /** A copy that fails may be slow, and no deadline applies here, so only this many failures are tried. */
    private static final int MAX_FAILED_FIELDS = 16;

    private static final long EMPTY_TABLE_BYTES = PlainValue.EMPTY_TABLE.sizeBytes();

    private static final class Entry {
        LuaTable table = Lua.table();
        /** The player's data when this state last read or wrote it. */
        PlainValue seen = PlainValue.EMPTY_TABLE;
    }

    private final Map<Player, Entry> entries = new HashMap<>();
    private final Consumer<String> errors;

    PlayerData(Consumer<String> errors) {
        this.errors = errors;
    }

    @SuppressWarnings("ReferenceEquality") // This runs for every hook, and comparing contents is slow.
    LuaTable tableOf(Player player) {
        Entry entry = entries.computeIfAbsent(player, unseen -> new Entry());
        PlainValue latest = player.data();
        if (latest != entry.seen) {
            applyChanges((LuaTable) PlainValues.toLua(entry.seen), (LuaTable) PlainValues.toLua(latest), entry.table);
            entry.seen = latest;
        }
        return entry.table;
    }

    /** For a hook that has assigned to {@code ctx.data}. Nil stands for an empty table. */
    void replace(Player player, LuaValue value) {
        Entry entry = entries.get(player);
        if (entry != null && (value.istable() || value.isnil())) {
            entry.table = value instanceof LuaTable table ? table : Lua.table();
        } else {
            errors.accept("ctx.data must be a table, not a " + value.typename() + "; it keeps its old value");
        }
    }

    void save(Player player) {
        Entry entry = entries.get(player);
        if (entry != null) {
            entry.seen = PlainValues.fromLua(plainFields(tableOf(player)));
            player.setData(entry.seen);
        }
    }

    void forget(Player player) {
        entries.remove(player);
    }

    /** Drops all the tables, so each player falls back to the data that was last saved. */
    void forgetAll() {
        entries.clear();
    }

    /** The size of the old copies that only this state still holds, because their players have newer ones. */
    @SuppressWarnings("ReferenceEquality") // An equal copy takes memory of its own.
    long outdatedBytes() {
        return entries.entrySet().stream()
                .filter(each -> each.getValue().seen != each.getKey().data())
                .mapToLong(each -> each.getValue().seen.sizeBytes())
                .sum();
    }

    void visit(Consumer<LuaValue> visitor) {
        entries.values().forEach(entry -> visitor.accept(entry.table));
    }

    private LuaTable plainFields(LuaTable data) {
        LuaTable kept = Lua.table();
        long bytesLeft = PlainValue.MAX_SHARED_BYTES;
        int failures = 0;
        // Short values first, so that a client cannot push out a flag such as "muted" with a long name.
        List<Varargs> fields = SavedTables.fieldsOf(data);
        fields.sort(Comparator.comparingInt(field -> roughSize(field.arg(2))));
        for (int i = 0; i < fields.size() && failures < MAX_FAILED_FIELDS; i++) {
            Varargs field = fields.get(i);
            try {
                bytesLeft -= sizeWithin(bytesLeft, field.arg1(), field.arg(2));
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

    private static long sizeWithin(long bytesLeft, LuaValue key, LuaValue value) {
        LuaTable alone = Lua.table();
        alone.rawset(key, value);
        long size = PlainValues.fromLua(alone).sizeBytes() - EMPTY_TABLE_BYTES;
        if (size > bytesLeft) {
            throw new ScriptError("ctx.data may take " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB");
        }
        return size;
    }

    private static void applyChanges(LuaTable before, LuaTable after, LuaTable target) {
        for (Varargs field : SavedTables.fieldsOf(before)) {
            if (after.rawget(field.arg1()).isnil()) {
                target.rawset(field.arg1(), LuaValue.NIL);
            }
        }
        for (Varargs field : SavedTables.fieldsOf(after)) {
            if (!same(field.arg(2), before.rawget(field.arg1()))) {
                target.rawset(field.arg1(), field.arg(2));
            }
        }
    }

    private static boolean same(LuaValue a, LuaValue b) {
        if (!(a instanceof LuaTable first && b instanceof LuaTable second)) {
            // The classes tell 5 from 5.0.
            return a.raweq(b) && a.getClass() == b.getClass();
        }
        Varargs left = first.next(LuaValue.NIL);
        Varargs right = second.next(LuaValue.NIL);
        while (!left.arg1().isnil() && !right.arg1().isnil() && same(left.arg(2), second.rawget(left.arg1()))) {
            left = first.next(left.arg1());
            right = second.next(right.arg1());
        }
        return left.arg1().isnil() && right.arg1().isnil();
    }
}
