package citadel.lua.bindings;

import citadel.api.MapQueries;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import java.util.List;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Reads and writes vectors. */
public final class Vectors {
    /*lua-topic maps queries.md Maps and queries */
    /*lua
     * A vector as the server gives it: `{x, y, z}`.
     * @alias citadel.Point number[]
     *
     * A vector as the server takes it: `{1, 2, 3}` or `{x = 1, y = 2, z = 3}`.
     * @alias citadel.Vector number[]|{x: number, y: number, z: number}
     */
    private static final List<LuaValue> AXES = List.of(Lua.string("x"), Lua.string("y"), Lua.string("z"));

    private Vectors() {}

    public static Vec3 read(Args args, int position) {
        if (args.get(position) instanceof LuaTable table) {
            return read(table, args, position);
        }
        throw args.typeError(position, "vector");
    }

    /** Reads a vector that is, or is inside, the argument at {@code position}. */
    static Vec3 read(LuaTable table, Args args, int position) {
        boolean named = table.rawget(1).isnil();
        return new Vec3(
                component(table, 0, named, args, position),
                component(table, 1, named, args, position),
                component(table, 2, named, args, position));
    }

    /** Reads the argument as a vector, or it and the next two as the vector's parts. */
    static Vec3 readSpread(Args args, int position) {
        return args.get(position).istable()
                ? read(args, position)
                : new Vec3(coordinate(args, position), coordinate(args, position + 1), coordinate(args, position + 2));
    }

    static double coordinate(Args args, int position) {
        double value = args.finite(position);
        if (Math.abs(value) > MapQueries.MAX_MAGNITUDE) {
            throw args.error(position, "must be within 1e18 of 0");
        }
        return value;
    }

    private static double component(LuaTable table, int axis, boolean named, Args args, int position) {
        LuaValue value = named ? table.rawget(AXES.get(axis)) : table.rawget(axis + 1);
        if (Lua.isNumber(value) && Math.abs(value.todouble()) <= MapQueries.MAX_MAGNITUDE) {
            return value.todouble();
        }
        String found = Lua.isNumber(value) ? Lua.text(value) : value.typename();
        throw args.error(
                position,
                "the vector's " + Lua.text(AXES.get(axis)) + " must be a number within 1e18 of 0, got " + found);
    }

    /** Reads a quaternion that is, or is inside, the argument at {@code position}. */
    static Rotation readRotation(LuaValue value, Args args, int position) {
        float[] parts = new float[4];
        for (int i = 0; i < parts.length; i++) {
            LuaValue part = value instanceof LuaTable table ? table.rawget(i + 1) : LuaValue.NIL;
            if (!Lua.isNumber(part)) {
                throw args.error(position, "a rotation must be a list of four numbers: x, y, z and w");
            }
            parts[i] = (float) part.todouble();
        }
        return new Rotation(parts[0], parts[1], parts[2], parts[3]);
    }

    public static LuaTable write(Vec3 vector) {
        return Lua.list(Lua.number(vector.x()), Lua.number(vector.y()), Lua.number(vector.z()));
    }

    static LuaTable write(Rotation turn) {
        return Lua.list(Lua.number(turn.x()), Lua.number(turn.y()), Lua.number(turn.z()), Lua.number(turn.w()));
    }
}
