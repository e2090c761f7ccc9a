package citadel.lua.bindings;

import citadel.api.ArgumentException;
import citadel.api.Database;
import citadel.api.DatabaseException;
import citadel.api.PlainValue;
import citadel.api.Scope;
import citadel.api.runtime.Futures;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** One state's {@code citadel.db}. A call that fails raises an error, so that nil only ever means a missing key. */
public final class DatabaseCalls {
    /** The name under which the function of an update runs. */
    public static final String UPDATE = "db.update";

    private static final List<String> LIST_OPTIONS = List.of("after", "limit");

    private final Scope scope;
    private final Waits waits;
    private final BiFunction<Hook, LuaValue, Outcome> caller;
    private final Set<UpdateFunction> updates = new HashSet<>(0);

    /** @param caller runs a function with one argument, and gives the results that {@code pcall} would */
    public DatabaseCalls(Scope scope, Waits waits, BiFunction<Hook, LuaValue, Outcome> caller) {
        this.scope = scope;
        this.waits = waits;
        this.caller = caller;
    }

    public void install(LuaTable citadel) {
        /*lua-topic db storage.md The database */
        /*lua db {}
         * Keys and values that outlast the server. Each call waits, and raises an error if it fails.
         * @class citadel.db
         * @field DELETE function What the function of `update` gives as a key's value to remove that key.
         */
        LuaTable calls = Lua.table();
        Results.set(calls, "DELETE", UpdateFunction.DELETE);
        /*lua db.get
         * Gives a copy of the value, or nil if there is no such key.
         * @param key string
         * @return any
         */
        Lua.define(calls, "get", args -> {
            String key = args.text(1);
            return call(args, "get", db -> db.get(key), PlainValues::toLua);
        });
        /*lua db.put
         * Sets a key's value. Once it has returned, the value survives a crash.
         * @param key string
         * @param value boolean|number|string|table
         */
        Lua.define(calls, "put", args -> {
            String key = args.text(1);
            PlainValue value = args.plain(2);
            return call(args, "put", db -> db.put(key, value), none -> LuaValue.NONE);
        });
        /*lua db.delete
         * Removes a key, if it exists.
         * @param key string
         */
        Lua.define(calls, "delete", args -> {
            String key = args.text(1);
            return call(args, "delete", db -> db.delete(key), none -> LuaValue.NONE);
        });
        /*lua db.add
         * Adds to a number atomically. A missing key counts as 0.
         * @param key string
         * @param amount number
         * @return number sum
         */
        Lua.define(calls, "add", args -> {
            String key = args.text(1);
            Number amount = StoreCalls.amount(args);
            return call(args, "add", db -> db.add(key, amount), PlainValues::toLua);
        });
        /*lua db.update
         * Replaces a value with what `f` makes of it, atomically. With a list of keys, `f` takes and returns a table of
         * their values by key. `f` cannot wait, and may run again. If it returns `nil, reason`, nothing is written.
         * @param key string|string[]
         * @param f fun(value: any): any, any?
         * @return any value What was written, or nil.
         * @return any reason What `f` gave after nil.
         */
        Lua.define(calls, "update", this::update);
        /*lua
         * @class citadel.DbEntry
         * @field key string
         * @field value any
         */
        /*lua
         * @class (exact) citadel.ListOptions
         * @field after? string Only keys that sort after this one are given.
         * @field limit? integer The most entries to give, up to 1,000. By default 100.
         */
        /*lua db.list
         * Gives a page of the entries whose keys begin with the prefix, in the order of their keys.
         * @param prefix string
         * @param options? citadel.ListOptions
         * @return citadel.DbEntry[] entries
         * @return string? next What to pass as `after` for the next page, or nil after the last.
         */
        Lua.define(calls, "list", this::list);
        /*lua db.top
         * Gives the highest numbers among the keys that begin with the prefix. Equal ones are in the order of their keys.
         * @param prefix string
         * @param count integer Up to 1,000.
         * @return citadel.DbEntry[] entries
         */
        Lua.define(calls, "top", args -> {
            String prefix = args.text(1);
            int count = args.integer(2, 1, Database.MAX_ENTRIES);
            return call(args, "top", db -> db.top(prefix, count), DatabaseCalls::entries);
        });
        citadel.rawset(Lua.string("db"), calls);
    }

    /** Makes the updates that have yet to run their functions write nothing, for a script that starts again. */
    public void dropUpdates() {
        updates.forEach(UpdateFunction::drop);
        updates.clear();
    }

    public void visit(Consumer<LuaValue> visitor) {
        updates.forEach(update -> update.visit(visitor));
    }

    private Varargs update(Args args) {
        boolean takesTable = args.get(1).istable();
        List<String> keys = takesTable ? keys(args) : List.of(args.text(1));
        UpdateFunction function = new UpdateFunction(new Hook(UPDATE, args.function(2)), takesTable, caller);
        return call(
                args,
                "update",
                db -> {
                    var written = db.update(keys, function::apply);
                    updates.add(function);
                    return written.whenComplete((values, failure) -> updates.remove(function));
                },
                function::results);
    }

    private static List<String> keys(Args args) {
        PlainValue list = args.plain(1);
        if (!list.fields().isEmpty()) {
            throw args.error(1, "a key, or a list of keys, expected");
        }
        return list.items().stream().map(key -> text(args, 1, key)).toList();
    }

    private Varargs list(Args args) {
        String prefix = args.text(1);
        Fields options = Fields.optional(args, 2, LIST_OPTIONS);
        String after = options != null && options.has("after")
                ? text(args, 2, args.plain(2).get("after"))
                : null;
        int limit = options == null
                ? Database.DEFAULT_ENTRIES
                : options.integer("limit", Database.DEFAULT_ENTRIES, 1, Database.MAX_ENTRIES);
        return call(
                args,
                "list",
                db -> db.list(prefix, after, limit),
                page -> LuaValue.varargsOf(
                        entries(page.entries()), page.next() == null ? LuaValue.NIL : Lua.string(page.next())));
    }

    private static String text(Args args, int position, PlainValue key) {
        if (key.type() != PlainValue.Type.STRING || !key.equals(PlainValue.of(key.asString()))) {
            throw args.error(position, "a key must be a string of valid UTF-8");
        }
        return key.asString();
    }

    private static LuaValue entries(List<Database.Entry> entries) {
        return Results.list(entries, entry -> {
            LuaTable table = Lua.table();
            Results.set(table, "key", Lua.string(entry.key()));
            Results.set(table, "value", PlainValues.toLua(entry.value()));
            return table;
        });
    }

    private <T> Varargs call(
            Args args, String name, Function<Database, CompletableFuture<T>> start, Function<T, Varargs> results) {
        Supplier<CompletionStage<Varargs>> work = () -> {
            try {
                // The database completes its futures on this state's thread.
                return start.apply(scope.db())
                        .handle((value, failure) -> failure == null
                                ? LuaValue.varargsOf(LuaValue.TRUE, results.apply(value))
                                : error(name, Futures.cause(failure)));
            } catch (ArgumentException e) {
                int position = Set.of("key", "keys", "prefix").contains(e.parameter()) ? 1 : 2;
                String message = "bad argument #" + position + " to '" + name + "' (" + e.getMessage() + ")";
                return CompletableFuture.completedFuture(LuaValue.varargsOf(LuaValue.FALSE, Lua.string(message)));
            }
        };
        return args.raiseOnFailure(waits.awaitWork(args, work, Function.identity()));
    }

    private static Varargs error(String name, @Nullable Throwable failure) {
        if (failure instanceof UpdateFunction.Raised raised) {
            return LuaValue.varargsOf(LuaValue.NIL, raised.value);
        }
        String message = failure == null ? null : failure.getMessage();
        String ending = failure instanceof DatabaseException ? "" : "; nothing was written";
        return LuaValue.varargsOf(LuaValue.FALSE, Lua.string("db." + name + " failed: " + message + ending));
    }
}
