package citadel.lua;

import static org.luaj.vm2.LuaValue.NIL;

import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import citadel.map.Agent;
import citadel.map.Vec3;
import citadel.spatial.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** An argument that is a table of named fields. A mistyped name would silently give a default, so it is an error. */
final class Fields {
    private final Args args;
    private final int position;
    private final LuaTable table;

    Fields(Args args, int position, List<String> known) {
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
    static @Nullable Fields optional(Args args, int position, List<String> known) {
        return args.has(position) ? new Fields(args, position, known) : null;
    }

    LuaValue get(String name) {
        return table.rawget(Lua.string(name));
    }

    boolean has(String name) {
        return !get(name).isnil();
    }

    double number(String name, double fallback) {
        LuaValue value = get(name);
        if (value.isnil()) {
            return fallback;
        }
        if (!Lua.isNumber(value) || !(Math.abs(value.todouble()) <= Vectors.MAX_MAGNITUDE)) {
            throw mustBe(name, "a number within 1e18 of 0");
        }
        return value.todouble();
    }

    double positive(String name, double fallback) {
        double value = number(name, fallback);
        if (value <= 0) {
            throw mustBe(name, "above 0");
        }
        return value;
    }

    int integer(String name, int fallback, int min, int max) {
        LuaValue value = get(name);
        if (value.isnil()) {
            return fallback;
        }
        if (!Lua.isInteger(value) || value.tolong() < min || value.tolong() > max) {
            throw mustBe(name, "an integer from " + min + " to " + max);
        }
        return value.toint();
    }

    /** 0 if absent. In a cluster, ids need more than 32 bits. */
    long participant(String name) {
        LuaValue value = get(name);
        if (!value.isnil() && (!Lua.isInteger(value) || value.tolong() < 1)) {
            throw mustBe(name, "a participant's id");
        }
        return value.isnil() ? 0 : value.tolong();
    }

    @Nullable
    String text(String name) {
        LuaValue value = get(name);
        if (!value.isnil() && !(value instanceof LuaString)) {
            throw mustBe(name, "a string");
        }
        return value.isnil() ? null : Lua.text(value);
    }

    Vec3 vector(String name) {
        if (get(name) instanceof LuaTable vector) {
            return Vectors.read(vector, args, position);
        }
        throw mustBe(name, "a vector");
    }

    /** The agent that one of these fields has named, which the level must have. */
    Agent agentOf(Level level, String name) {
        Agent agent = level.agent(name);
        if (agent == null) {
            throw error("the map has no agent '" + name + "'; it has " + String.join(", ", level.agentNames()));
        }
        return agent;
    }

    ScriptError error(String why) {
        return args.error(position, why);
    }

    private ScriptError mustBe(String name, String expected) {
        LuaValue value = get(name);
        return error(
                name + " must be " + expected + ", got " + (Lua.isNumber(value) ? Lua.text(value) : value.typename()));
    }
}
