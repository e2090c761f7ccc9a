package citadel.lua.bindings;

import citadel.api.ArgumentException;
import citadel.api.PlainValue;
import citadel.api.RoomMetadata;
import citadel.api.RoomSpec;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * Reads the tables that describe a room. They decide who may enter, so whatever is in doubt is an error: a {@link
 * ScriptError} or an {@link ArgumentException}.
 */
public final class RoomSpecs {
    /*lua-topic hooks rooms.md Rooms */
    /*lua
     * What a new room is like: the result of `on_room_create`, or the argument of `create_room`.
     * @class (exact) citadel.RoomSpec
     * @field map? string By default the room's name.
     * @field mode? string Passed on to clients.
     * @field max_players? integer Up to 65535. 0, the default, is no limit.
     * @field open? boolean False lets players in only by `transfer`. From `on_room_create` it refuses the creator, and no room is made.
     * @field listed? boolean False makes a private room, which is entered by its name only.
     * @field data? citadel.Plain Becomes `match.data`.
     * @field metadata? citadel.Metadata Shown in the room list.
     * @field reserved? string[] User ids, each of which keeps a seat until that user enters or the time is up.
     * @field reserve_seconds? number How long the seats are kept, and an empty room waits. The default is 30.
     * @field reserved_only? boolean True refuses all other clients, also after that time.
     */
    private static final List<String> FIELDS = List.of(
            "map",
            "mode",
            "max_players",
            "open",
            "listed",
            "data",
            "metadata",
            "reserved",
            "reserve_seconds",
            "reserved_only");

    /*lua
     * Up to 16 keys and 1 KiB. Every client can read it.
     * @alias citadel.Metadata table<string, string|number|boolean>
     */
    /*lua
     * What `set_room` changes. A field that is absent stays as it is.
     * @class (exact) citadel.RoomChanges
     * @field open? boolean False lets players in only by `transfer`.
     * @field listed? boolean False makes the room private.
     * @field max_players? integer 0 is no limit. Lowering it removes nobody.
     * @field metadata? citadel.Metadata Replaces all the metadata.
     */
    private static final List<String> CHANGEABLE = List.of("open", "listed", "max_players", "metadata");

    private RoomSpecs() {}

    /** As {@link #read(LuaValue, String)}, for a call's argument. */
    public static RoomSpec read(Args args, int position, String roomName) {
        return readArgument(args, position, () -> read(args.get(position), roomName));
    }

    /** Reads a map's name, a table, or nil for the defaults. */
    public static RoomSpec read(LuaValue value, String roomName) {
        if (value.isnil() || value instanceof LuaString) {
            return RoomSpec.onMap(mapName(value, roomName));
        }
        if (!(value instanceof LuaTable table)) {
            throw new ScriptError("it must be a map's name, a table or nil, not a " + value.typename());
        }
        checkFields(table, FIELDS);
        RoomSpec spec = RoomSpec.onMap(mapName(field(table, "map"), roomName))
                .withMode(text("mode", field(table, "mode")))
                .withData(PlainValues.fromLua(field(table, "data")))
                .withReserveTime(reserveTime(field(table, "reserve_seconds")))
                .withReservedOnly(flag(table, "reserved_only", false));
        return apply(table, spec).withReserved(users(field(table, "reserved")));
    }

    /** Reads the argument of {@code set_room}. */
    static RoomSpec change(Args args, int position, RoomSpec spec) {
        LuaTable changes = args.table(position);
        return readArgument(args, position, () -> {
            checkFields(changes, CHANGEABLE);
            return apply(changes, spec);
        });
    }

    private static RoomSpec readArgument(Args args, int position, Supplier<RoomSpec> reader) {
        try {
            return reader.get();
        } catch (ScriptError | ArgumentException e) {
            throw args.error(position, String.valueOf(e.getMessage()));
        }
    }

    private static RoomSpec apply(LuaTable table, RoomSpec spec) {
        LuaValue metadata = field(table, "metadata");
        return new RoomSpec(
                spec.map(),
                spec.mode(),
                maxPlayers(field(table, "max_players"), spec.maxPlayers()),
                flag(table, "open", spec.open()),
                flag(table, "listed", spec.listed()),
                spec.data(),
                metadata.isnil() ? spec.metadata() : RoomMetadata.copyOf(PlainValues.fromLua(metadata)),
                spec.reserved(),
                spec.reserveTime(),
                spec.reservedOnly());
    }

    /** A misspelt or inherited {@code open = false} would otherwise give an open room. */
    private static void checkFields(LuaTable table, List<String> known) {
        if (table.getmetatable() != null) {
            throw new ScriptError("the table has a metatable, whose fields would not be read");
        }
        for (LuaValue key = table.next(LuaValue.NIL).arg1();
                !key.isnil();
                key = table.next(key).arg1()) {
            String name = Lua.text(key);
            // Scripts of the Rust Citadel may name the one mode that there is here.
            boolean isRelay =
                    name.equals("bridge_mode") && Lua.text(table.rawget(key)).equals("relay");
            if (!known.contains(name) && !isRelay) {
                throw new ScriptError("unknown field '" + name + "'; the fields are " + String.join(", ", known));
            }
        }
    }

    /** Lua takes 0 and "false" for true, which nobody who writes them means. */
    private static boolean flag(LuaTable table, String name, boolean fallback) {
        LuaValue value = field(table, name);
        if (!value.isnil() && !value.isboolean()) {
            throw new ScriptError(name + " must be true or false, not a " + value.typename());
        }
        return value.isnil() ? fallback : value.toboolean();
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

    private static int maxPlayers(LuaValue value, int fallback) {
        if (value.isnil()) {
            return fallback;
        }
        // As everywhere in Lua, a string of digits will do, such as one cut from the room's name.
        String digits = Lua.text(Lua.integerIfWhole(value));
        if (digits.matches("\\d{1,5}") && Integer.parseInt(digits) <= RoomSpec.MAX_PLAYERS) {
            return Integer.parseInt(digits);
        }
        throw new ScriptError(
                "max_players must be a whole number from 0 to " + RoomSpec.MAX_PLAYERS + ", not " + digits);
    }

    private static Duration reserveTime(LuaValue value) {
        if (value.isnil()) {
            return RoomSpec.DEFAULT_RESERVE_TIME;
        }
        long most = RoomSpec.MAX_RESERVE_TIME.toSeconds();
        if (!Lua.isNumber(value) || !(value.todouble() >= 0 && value.todouble() <= most)) {
            throw new ScriptError("reserve_seconds must be a number from 0 to " + most);
        }
        return Duration.ofNanos(Math.round(value.todouble() * 1e9));
    }

    /** A number is refused, because it is most likely a participant's id, which would keep the seat for nobody. */
    private static Set<String> users(LuaValue value) {
        PlainValue list = PlainValues.fromLua(value);
        if ((!list.isNil() && list.type() != PlainValue.Type.TABLE)
                || !list.fields().isEmpty()
                || list.items().stream().anyMatch(user -> user.type() != PlainValue.Type.STRING)) {
            throw new ScriptError("reserved must be a list of user ids, which are strings; a guest has none");
        }
        return new LinkedHashSet<>(
                list.items().stream().map(PlainValue::asString).toList());
    }
}
