package citadel.cli.gametest;

import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import citadel.testkit.HookFailure;
import java.time.Duration;
import java.util.IdentityHashMap;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Shows the test kit's objects of one class to a test, as tables with methods. The kit's failures become Lua errors. */
final class ObjectType<T> {
    interface Method<T> {
        /** The object itself is the first argument. */
        Varargs call(T self, Args args);
    }

    private static final int MAX_OBJECTS = 100_000;
    /** Keeps a time in nanoseconds well within a long. */
    private static final double MAX_SECONDS = 1e9;

    final LuaTable methods = Lua.table();

    private final String name;
    private final SourcePaths gamePaths;
    private final LuaTable metatable = Lua.table();
    private final IdentityHashMap<LuaValue, T> objects = new IdentityHashMap<>();

    /** @param name what the manual calls a variable of this type */
    ObjectType(String name, SourcePaths gamePaths) {
        this.name = name;
        this.gamePaths = gamePaths;
        metatable.rawset(Lua.string("__index"), methods);
    }

    void define(String method, Method<T> body) {
        Lua.define(methods, method, args -> {
            // The game may send an HTTP request, which a function of the test answers.
            args.prepareToCallLua();
            T self = objects.get(args.get(1));
            if (self == null) {
                throw new ScriptError("write " + name + ":" + method + "(...), with a colon");
            }
            try {
                return body.call(self, args);
            } catch (HookFailure e) {
                throw new ScriptError(gamePaths.describe(e));
            } catch (AssertionError | IllegalArgumentException e) {
                throw new ScriptError(String.valueOf(e.getMessage()));
            }
        });
    }

    LuaTable wrap(T object) {
        if (objects.size() == MAX_OBJECTS) {
            throw new ScriptError("a test may make " + MAX_OBJECTS + " " + name + "s");
        }
        LuaTable table = Lua.table();
        table.setmetatable(metatable);
        objects.put(table, object);
        return table;
    }

    /** Makes the tables that stood for one object stand for another. */
    void replace(T old, T next) {
        objects.replaceAll((table, object) -> object.equals(old) ? next : object);
    }

    T argument(Args args, int position) {
        T object = objects.get(args.get(position));
        if (object == null) {
            throw args.typeError(position, name);
        }
        return object;
    }

    static Duration seconds(Args args, int position) {
        double seconds = args.number(position);
        if (!(seconds >= 0 && seconds <= MAX_SECONDS)) {
            throw args.error(position, "the seconds must be from 0 to 1e9");
        }
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }
}
