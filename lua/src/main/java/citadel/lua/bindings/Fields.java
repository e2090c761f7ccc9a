package citadel.lua.bindings;

import static org.luaj.vm2.LuaValue.NIL;

import citadel.api.MapQueries;
import citadel.api.PathOptions;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** An argument that is a table of named fields. A mistyped name would silently give a default, so it is an error. */
public final class Fields {
    private final Args args;
    private final int position;
    private final LuaTable table;

    public Fields(Args args, int position, List<String> known) {
        this.args = args;
        this.position = position;
        table = args.table(position);
        for (LuaValue key = table.next(NIL).arg1();
                !key.isnil();
                key = table.next(key).arg1()) {
            if (!known.contains(Lua.text(key))) {
                throw error("unknown field '" + Lua.text(key) + "'; the fields are " + String.join(", ", known));
            }
        }
    }

    /** Null if the argument is absent. */
    public static @Nullable Fields optional(Args args, int position, List<String> known) {
        return args.has(position) ? new Fields(args, position, known) : null;
    }

    public LuaValue get(String name) {
        return table.rawget(Lua.string(name));
    }

    public boolean has(String name) {
        return !get(name).isnil();
    }

    /** Null if it is absent. */
    @Nullable
    Double number(String name) {
        LuaValue value = get(name);
        if (value.isnil()) {
            return null;
        }
        if (!Lua.isNumber(value) || !(Math.abs(value.todouble()) <= MapQueries.MAX_MAGNITUDE)) {
            throw mustBe(name, "a number within 1e18 of 0");
        }
        return value.todouble();
    }

    public double number(String name, double fallback) {
        return Objects.requireNonNullElse(number(name), fallback);
    }

    /** For a field that may be infinite. Another type reads as NaN, which the Java API refuses with its own message. */
    double unboundedNumber(String name, double fallback) {
        LuaValue value = get(name);
        return value.isnil() ? fallback : Lua.isNumber(value) ? value.todouble() : Double.NaN;
    }

    public int integer(String name, int fallback, int min, int max) {
        return has(name) ? integer(name, get(name), min, max) : fallback;
    }

    /** Reads a list, and leaves out its repeats. */
    List<Integer> integers(String name, int min, int max) {
        if (!(get(name) instanceof LuaTable list)) {
            throw mustBe(name, "a list of integers");
        }
        return IntStream.rangeClosed(1, list.rawlen())
                .mapToObj(i -> integer(name + "[" + i + "]", list.rawget(i), min, max))
                .distinct()
                .toList();
    }

    private int integer(String name, LuaValue value, int min, int max) {
        if (!Lua.isInteger(value) || value.tolong() < min || value.tolong() > max) {
            throw mustBe(name, "an integer from " + min + " to " + max, value);
        }
        return value.toint();
    }

    /** 0 if it is absent. In a cluster, ids need more than 32 bits. */
    long participant(String name) {
        LuaValue value = get(name);
        if (!value.isnil() && (!Lua.isInteger(value) || value.tolong() < 1)) {
            throw mustBe(name, "a participant's id");
        }
        return value.isnil() ? 0 : value.tolong();
    }

    /** Takes only true and false. */
    public boolean strictFlag(String name, boolean fallback) {
        LuaValue value = get(name);
        if (!value.isnil() && !value.isboolean()) {
            throw error(name + " must be true or false");
        }
        return value.isnil() ? fallback : value.toboolean();
    }

    @Nullable
    String text(String name) {
        LuaValue value = get(name);
        if (!value.isnil() && !(value instanceof LuaString)) {
            throw mustBe(name, "a string");
        }
        return value.isnil() ? null : Lua.text(value);
    }

    /** Reads the name of one of an enum's constants, in lower case. */
    <E extends Enum<E>> E choice(String name, E fallback) {
        String word = text(name);
        if (word == null) {
            return fallback;
        }
        List<String> quoted = new ArrayList<>();
        for (E constant : fallback.getDeclaringClass().getEnumConstants()) {
            String known = constant.name().toLowerCase(Locale.ROOT);
            if (known.equals(word)) {
                return constant;
            }
            quoted.add('"' + known + '"');
        }
        String last = quoted.remove(quoted.size() - 1);
        throw error(name + " must be " + String.join(", ", quoted) + " or " + last);
    }

    public Vec3 vector(String name) {
        if (get(name) instanceof LuaTable vector) {
            return Vectors.read(vector, args, position);
        }
        throw mustBe(name, "a vector");
    }

    /*lua-topic maps queries.md Maps and queries */
    /*lua
     * Costs by surface name, from 0.0001 to 10,000. False forbids a surface.
     * @alias citadel.Costs table<string, number|false>
     */
    Map<String, Double> costs(String name) {
        if (!has(name)) {
            return Map.of();
        }
        if (!(get(name) instanceof LuaTable given)) {
            throw error(name + " must be a table such as {Mud = 4}");
        }
        Map<String, Double> costs = new LinkedHashMap<>();
        for (LuaValue key = given.next(NIL).arg1();
                !key.isnil();
                key = given.next(key).arg1()) {
            LuaValue value = given.rawget(key);
            double otherwise = value.raweq(LuaValue.FALSE) ? PathOptions.FORBIDDEN : Double.NaN;
            costs.put(Lua.text(key), Lua.isNumber(value) ? value.todouble() : otherwise);
        }
        return costs;
    }

    public ScriptError error(String why) {
        return args.error(position, why);
    }

    private ScriptError mustBe(String name, String expected) {
        return mustBe(name, expected, get(name));
    }

    private ScriptError mustBe(String name, String expected, LuaValue value) {
        return error(
                name + " must be " + expected + ", got " + (Lua.isNumber(value) ? Lua.text(value) : value.typename()));
    }
}
