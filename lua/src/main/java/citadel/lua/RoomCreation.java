package citadel.lua;

import citadel.api.ArgumentException;
import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Runs {@code on_room_create} and reads its result. The hook guards the room, so whatever is in doubt refuses it. */
final class RoomCreation {
    /*lua-topic hooks hooks.md#hooks Hooks */
    /*lua
     * What `on_room_create` decides.
     * @class (exact) citadel.RoomSpec
     * @field map? string By default the room's name.
     * @field mode? string Passed on to clients.
     * @field max_players? integer Up to 65535. 0, the default, is no limit.
     * @field open? boolean False refuses the creator, and no room is made.
     * @field listed? boolean False makes a private room, which is entered by its name only.
     * @field data? citadel.Plain Becomes `match.data`.
     */
    private static final List<String> FIELDS = List.of("map", "mode", "max_players", "open", "listed", "data");

    private RoomCreation() {}

    /**
     * Asks what the room is to be like.
     *
     * @param creator null in an {@link Evaluation}
     * @param sentName the name as the client sent it, which the hook gets
     * @return fails with a {@link GameException} if the hook fails or its result is not understood, which has then been
     *     reported
     */
    static CompletableFuture<RoomSpec> ask(ScriptState state, @Nullable Player creator, String name, byte[] sentName) {
        Hook hook = state.hooks.named(Hooks.ON_ROOM_CREATE);
        if (hook == null) {
            return CompletableFuture.completedFuture(RoomSpec.onMap(name));
        }
        HookCaller caller = state.caller;
        LuaTable context = creator == null ? HookCaller.context(0, Lua.table()) : caller.context(creator);
        context.rawset(ScopeScript.METHOD, Lua.string("room.create"));
        HookRun run = caller.runOf(hook, context, Lua.string(sentName));
        if (creator != null) {
            run.about(creator, context, Audience.ALL_BUT_SENDER);
        }
        return caller.ask(run, outcome -> {
            if (outcome instanceof Outcome.Returned returned) {
                try {
                    return read(returned.first(), name);
                } catch (ScriptError | ArgumentException e) {
                    caller.report(
                            Fault.error(hook.name(), "the result of on_room_create is refused: " + e.getMessage()));
                }
            }
            throw new GameException("game script failed to create the room");
        });
    }

    private static RoomSpec read(LuaValue result, String name) {
        if (result.isnil() || result.raweq(LuaValue.TRUE)) {
            return RoomSpec.onMap(name);
        }
        if (result.raweq(LuaValue.FALSE)) {
            return RoomSpec.REFUSED;
        }
        if (result instanceof LuaString map) {
            return RoomSpec.onMap(mapName(map, name));
        }
        if (!(result instanceof LuaTable table)) {
            throw new ScriptError("it must be a map's name, a table, a Boolean or nil, not a " + result.typename());
        }
        checkFields(table);
        return new RoomSpec(
                mapName(field(table, "map"), name),
                text("mode", field(table, "mode")),
                maxPlayers(field(table, "max_players")),
                flag(table, "open"),
                flag(table, "listed"),
                PlainValues.fromLua(field(table, "data")));
    }

    /** A misspelt or inherited {@code open = false} would otherwise give an open room. */
    private static void checkFields(LuaTable table) {
        if (table.getmetatable() != null) {
            throw new ScriptError("the table has a metatable, whose fields would not be read");
        }
        for (Varargs field : SavedTables.fieldsOf(table)) {
            String key = Lua.text(field.arg1());
            // Scripts of the Rust Citadel may name the one mode that there is here.
            boolean isRelay =
                    key.equals("bridge_mode") && Lua.text(field.arg(2)).equals("relay");
            if (!FIELDS.contains(key) && !isRelay) {
                throw new ScriptError("unknown field '" + key + "'; the fields are " + String.join(", ", FIELDS));
            }
        }
    }

    /** Lua takes 0 and "false" for true, which nobody who writes them means. */
    private static boolean flag(LuaTable table, String name) {
        LuaValue value = field(table, name);
        if (!value.isnil() && !value.isboolean()) {
            throw new ScriptError(name + " must be true or false, not a " + value.typename());
        }
        return value.isnil() || value.toboolean();
    }

    private static LuaValue field(LuaTable table, String name) {
        return table.rawget(Lua.string(name));
    }

    private static String mapName(LuaValue value, String room) {
        String map = text("map", value);
        return map.isEmpty() ? room : map;
    }

    private static String text(String field, LuaValue value) {
        if (value.isnil()) {
            return "";
        }
        if (Lua.isNumber(value) || (value instanceof LuaString string && string.length() <= Hooks.MAX_NAME_BYTES)) {
            return Lua.text(Lua.integerIfWhole(value));
        }
        throw new ScriptError(field + " must be a string of at most " + Hooks.MAX_NAME_BYTES + " bytes");
    }

    private static int maxPlayers(LuaValue value) {
        if (value.isnil()) {
            return 0;
        }
        // As everywhere in Lua, a string of digits will do, such as one cut from the room's name.
        String digits = Lua.text(Lua.integerIfWhole(value));
        if (digits.matches("\\d{1,5}") && Integer.parseInt(digits) <= RoomSpec.MAX_PLAYERS) {
            return Integer.parseInt(digits);
        }
        throw new ScriptError(
                "max_players must be a whole number from 0 to " + RoomSpec.MAX_PLAYERS + ", not " + digits);
    }
}
