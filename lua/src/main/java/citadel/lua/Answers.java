package citadel.lua;

import citadel.lua.vm.Lua;
import java.util.Locale;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Small parts of what calls and hooks give to scripts. */
final class Answers {
    private Answers() {}

    /** A reason or an event as scripts see it: {@code START_OFF_MESH} is {@code "start_off_mesh"}. */
    static LuaValue word(Enum<?> value) {
        return Lua.string(value.name().toLowerCase(Locale.ROOT));
    }

    static void set(LuaTable table, String field, LuaValue value) {
        table.rawset(Lua.string(field), value);
    }
}
