package citadel.lua.bindings;

import citadel.lua.vm.Lua;
import citadel.spatial.collision.Obstacle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Builds the values that calls and hooks give to scripts. */
public final class Results {
    static final LuaValue UNKNOWN_MAP = Lua.string("unknown_map");
    static final Varargs NO_MAP = LuaValue.varargsOf(LuaValue.NIL, UNKNOWN_MAP);

    private Results() {}

    /** A reason or an event as scripts see it: {@code START_OFF_MESH} is {@code "start_off_mesh"}. */
    static LuaValue word(Enum<?> value) {
        return Lua.string(value.name().toLowerCase(Locale.ROOT));
    }

    public static void set(LuaTable table, String field, LuaValue value) {
        table.rawset(Lua.string(field), value);
    }

    public static <T> LuaTable list(List<T> items, Function<T, LuaValue> describe) {
        LuaValue[] values = new LuaValue[items.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = describe.apply(items.get(i));
        }
        return Lua.list(values);
    }

    /** A {@code citadel.Obstacle}. */
    public static LuaTable obstacle(Obstacle obstacle, boolean moving) {
        LuaTable table = Lua.table();
        set(table, "center", Vectors.write(obstacle.center()));
        set(table, "yaw", Lua.number(obstacle.yaw()));
        set(table, "moving", LuaValue.valueOf(moving));
        if (obstacle instanceof Obstacle.Box box) {
            set(table, "size", Vectors.write(box.size()));
        } else if (obstacle instanceof Obstacle.Cylinder cylinder) {
            set(table, "radius", Lua.number(cylinder.radius()));
            set(table, "height", Lua.number(cylinder.height()));
        }
        return table;
    }

    /** Each value is a number, a Boolean or a string. A map file does not tell 5 from 5.0, so both are integers. */
    static LuaTable table(Map<String, Object> fields) {
        LuaTable table = Lua.table();
        fields.forEach((key, value) -> set(table, key, plain(value)));
        return table;
    }

    private static LuaValue plain(Object value) {
        if (value instanceof Double number) {
            return Lua.integerIfWhole(number);
        }
        return value instanceof Boolean flag ? LuaValue.valueOf(flag) : Lua.string((String) value);
    }
}
