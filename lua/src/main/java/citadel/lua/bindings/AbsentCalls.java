package citadel.lua.bindings;

import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * The Rust Citadel's calls that this server does not have. Each raises an error that says what to do, which "attempt to
 * call a nil value" would not. They are made only when a script asks for one, so a state pays for just a metatable.
 */
public final class AbsentCalls {
    /** The advice for each call, by its path under {@code citadel}. */
    private static final SortedMap<String, String> ADVICE = new TreeMap<>();

    private static final int LONGEST_NAME = 64;
    private static final LuaString INDEX = Lua.string("__index");
    private static final LuaValue LOOK_UP = Lua.function("__index", AbsentCalls::lookUp);

    static {
        add("on_input", "use citadel.on_message, citadel.on_shot and citadel.on_move_rejected");
        add("rewind_query", "use citadel.raycast_actors with as_seen_by");
        add("cache.get", "use citadel.store.get");
        add("cache.set cache.delete", "use citadel.store.set, where nil removes a key and nothing expires");
        add("cache.cas", "use citadel.db.update, or for a counter citadel.store.add");
        add("storage_read storage_write storage_delete", "use citadel.db.get, citadel.db.put and citadel.db.delete");
        add(
                "storage_index_query register_storage_index_filter",
                "find keys by their prefix, with citadel.db.list and citadel.db.top");
        add("events.emit events.subscribe", "use citadel.send_to_room and citadel.on_room_message");
        add("http.fetch http.start http.poll http.cancel", "use citadel.http.request, which waits for the response");
        add(
                "http.register",
                "use citadel.on_rpc for calls from clients, and citadel.on_admin for those from a backend");
        add("match.set_result", "write the result with citadel.log.write, or keep it in citadel.store");
        add("metrics.counter metrics.gauge metrics.timer", "write the value with citadel.log.write");
        add("telemetry.begin telemetry.mark telemetry.finish", "time the code with os.clock");
        add(
                "text_policy.load_json text_policy.scan text_policy.sanitize",
                "load a word list with citadel.static_data.load_json, and search it with string.find");
        add("notifications_send", "reach a connected player with citadel.send");
        add("notifications_list notifications_mark_read", "it keeps no notifications");
        add("chat_call", "pass chat on with citadel.on_message and citadel.broadcast");
        add("friends_add friends_remove friends_block friends_list", "it keeps no friend lists");
        add("groups_call", "it keeps no groups");
        add(
                "leaderboards_call on_leaderboard_reset",
                "keep scores with citadel.db.add, and rank them with citadel.db.top");
        add("tournaments_call", "it keeps no tournaments");
        add("wallet_call", "keep balances with citadel.db.update");
    }

    private AbsentCalls() {}

    public static void install(LuaTable citadel) {
        install(citadel, LOOK_UP);
    }

    /** Makes a table find its absent calls with that function, and returns the table. */
    static LuaTable install(LuaTable calls, LuaValue lookUp) {
        LuaTable metatable = Lua.table();
        metatable.rawset(INDEX, lookUp);
        calls.setmetatable(metatable);
        return calls;
    }

    /** Finds the absent calls of a table that this server has too, such as {@code citadel.http}. All states can share it. */
    static LuaValue lookUpIn(String table) {
        return Lua.function("__index", args -> {
            boolean isName = args.isString(2) && args.string(2).length() <= LONGEST_NAME;
            String path = isName ? table + "." + Lua.text(args.get(2)) : "";
            return ADVICE.containsKey(path) ? failingCall(path) : LuaValue.NIL;
        });
    }

    private static void add(String paths, String advice) {
        for (String path : paths.split(" ", -1)) {
            ADVICE.put(path, advice);
        }
    }

    /** Gives a call, a table of calls, or nil for a name that the Rust Citadel does not have either. */
    private static LuaValue lookUp(Args args) {
        if (!args.isString(2) || args.string(2).length() > LONGEST_NAME) {
            return LuaValue.NIL;
        }
        String name = Lua.text(args.get(2));
        if (ADVICE.containsKey(name)) {
            return failingCall(name);
        }
        // A slash is the character after a dot.
        Map<String, String> members = ADVICE.subMap(name + ".", name + "/");
        if (members.isEmpty() || !(args.table(1).getmetatable() instanceof LuaTable made)) {
            return LuaValue.NIL;
        }
        // The table is kept, so that a script can put its own calls in it. The metatable hides it from rawget and
        // pairs.
        if (made.rawget(args.get(2)) instanceof LuaTable known) {
            return known;
        }
        LuaTable table = Lua.table();
        made.rawset(args.get(2), table);
        members.keySet().forEach(path -> Results.set(table, path.substring(name.length() + 1), failingCall(path)));
        return table;
    }

    private static LuaValue failingCall(String path) {
        return Lua.function(path, args -> {
            throw new ScriptError("citadel." + path + " is a call of the Rust Citadel that this server does not have; "
                    + ADVICE.get(path));
        });
    }
}
