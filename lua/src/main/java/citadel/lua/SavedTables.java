package citadel.lua;

import citadel.lua.vm.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A snapshot of a table and of all the tables that it leads to. A failed reload restores them in place. */
final class SavedTables {
    private record Saved(List<Varargs> fields, @Nullable LuaValue metatable) {}

    private final IdentityHashMap<LuaTable, Saved> tables = new IdentityHashMap<>();

    SavedTables(LuaTable root) {
        Deque<LuaValue> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            if (pending.pop() instanceof LuaTable table && !tables.containsKey(table)) {
                Saved saved = new Saved(fieldsOf(table), table.getmetatable());
                tables.put(table, saved);
                for (Varargs field : saved.fields()) {
                    pending.push(field.arg1());
                    pending.push(field.arg(2));
                }
                if (saved.metatable() != null) {
                    pending.push(saved.metatable());
                }
            }
        }
    }

    /** The whole numbers that appear as keys or values in the snapshot. */
    Set<Long> wholeNumbers() {
        return tables.values().stream()
                .flatMap(saved -> saved.fields().stream())
                .flatMap(field -> Stream.of(field.arg1(), field.arg(2)))
                .filter(Lua::isInteger)
                .map(LuaValue::tolong)
                .collect(Collectors.toSet());
    }

    void restore() {
        tables.forEach((table, saved) -> {
            fieldsOf(table).forEach(field -> table.rawset(field.arg1(), LuaValue.NIL));
            saved.fields().forEach(field -> table.rawset(field.arg1(), field.arg(2)));
            table.setmetatable(saved.metatable());
        });
    }

    /** The table's fields, each as a key and its value. */
    static List<Varargs> fieldsOf(LuaTable table) {
        List<Varargs> fields = new ArrayList<>();
        for (Varargs field = table.next(LuaValue.NIL); !field.arg1().isnil(); field = table.next(field.arg1())) {
            fields.add(field);
        }
        return fields;
    }
}
