package citadel.lua.bindings;

import citadel.api.PlainValue;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The Lua function of one {@code db.update}, as the Java API calls it. For its state's thread. */
final class UpdateFunction {
    /** A function, so that no table can be stored with it inside. */
    static final LuaValue DELETE = Lua.function("DELETE", args -> {
        throw new ScriptError("citadel.db.DELETE is a value for the function of db.update to return; call db.delete");
    });

    /** Carries the function's error to the hook that waits for the update. */
    static final class Raised extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final transient LuaValue value;

        Raised(LuaValue value) {
            super(null, null, false, false);
            this.value = value;
        }
    }

    private final Hook hook;
    private final boolean takesTable;
    private final BiFunction<Hook, LuaValue, Outcome> caller;
    /** What the function last returned after nil or false. */
    private LuaValue reason = LuaValue.NIL;

    private boolean isDropped;

    /** @param takesTable whether it works on a table of values by key, and not on one value */
    UpdateFunction(Hook hook, boolean takesTable, BiFunction<Hook, LuaValue, Outcome> caller) {
        this.hook = hook;
        this.takesTable = takesTable;
        this.caller = caller;
    }

    /** Gives the new values, or null to write nothing. */
    @Nullable
    Map<String, PlainValue> apply(Map<String, PlainValue> values) {
        if (isDropped) {
            return null;
        }
        String first = values.keySet().iterator().next();
        Outcome outcome = caller.apply(hook, takesTable ? table(values) : only(values));
        if (outcome instanceof Outcome.Failed failed) {
            throw new ScriptError(failed.message());
        }
        List<LuaValue> results = ((Outcome.Returned) outcome).values();
        if (!results.get(0).toboolean()) {
            throw new Raised(results.get(1));
        }
        if (results.size() == 1) {
            throw new ScriptError("its function returned nothing; return the new value, or nil to write nothing");
        }
        LuaValue result = results.get(1);
        reason = results.size() > 2 ? results.get(2) : LuaValue.NIL;
        if (result.isnil() || (!result.toboolean() && (takesTable || !reason.isnil()))) {
            return null;
        }
        return takesTable ? changes(result, values) : Map.of(first, plain(result));
    }

    /** What the call of {@code update} returns. */
    Varargs results(Optional<Map<String, PlainValue>> written) {
        if (written.isEmpty()) {
            return LuaValue.varargsOf(LuaValue.NIL, reason);
        }
        LuaValue value = takesTable ? table(written.get()) : only(written.get());
        return value.isnil() ? DELETE : value;
    }

    void drop() {
        isDropped = true;
    }

    void visit(Consumer<LuaValue> visitor) {
        visitor.accept(hook.function());
    }

    private static Map<String, PlainValue> changes(LuaValue result, Map<String, PlainValue> old) {
        if (!(result instanceof LuaTable table)) {
            throw new ScriptError("its function must return a table of the values by key, not a " + result.typename());
        }
        Map<String, PlainValue> changes = new LinkedHashMap<>();
        for (Varargs pair = table.next(LuaValue.NIL); !pair.arg1().isnil(); pair = table.next(pair.arg1())) {
            String key = Lua.text(pair.arg1());
            if (!(pair.arg1() instanceof LuaString) || !old.containsKey(key)) {
                throw new ScriptError("its function gave a value for '" + key + "', which is not one of its keys");
            }
            changes.put(key, plain(pair.arg(2)));
        }
        // To keep such a key could duplicate an item, and to remove it could lose one.
        old.forEach((key, value) -> {
            if (!value.isNil() && !changes.containsKey(key)) {
                throw new ScriptError(
                        "its function gave no value for '" + key + "'; to remove a key, give citadel.db.DELETE");
            }
        });
        return changes;
    }

    private static PlainValue plain(LuaValue value) {
        return value.raweq(DELETE) ? PlainValue.NIL : PlainValues.fromLua(value);
    }

    private static LuaValue only(Map<String, PlainValue> values) {
        return PlainValues.toLua(values.values().iterator().next());
    }

    private static LuaTable table(Map<String, PlainValue> values) {
        LuaTable table = Lua.table();
        values.forEach((key, value) -> Results.set(table, key, PlainValues.toLua(value)));
        return table;
    }
}
