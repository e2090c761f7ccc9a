package citadel.lua.bindings;

import citadel.api.ArgumentException;
import citadel.api.LimitException;
import citadel.api.World;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.util.ArrayList;
import java.util.List;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The list of calls. It is filled once, and every Lua state gets its functions from it. */
final class Calls {
    interface Body {
        Varargs call(WorldBindings room, Args args);
    }

    private record Call(String name, LuaString key, Body body, List<String> parameters) {
        Varargs run(WorldBindings room, Args args) {
            try {
                return body.call(room, args);
            } catch (ArgumentException e) {
                int index = parameters.indexOf(e.parameter());
                int position = index >= 0 ? index + 1 : Math.min(parameters.size(), args.count());
                throw args.error(Math.max(1, position), e.problem());
            } catch (LimitException e) {
                throw new ScriptError(String.valueOf(e.getMessage()));
            }
        }
    }

    private final List<Call> calls = new ArrayList<>();

    /**
     * Adds {@code citadel.<name>}.
     *
     * @param parameters the Java API's names for the call's arguments, in Lua's order. They turn an
     *     {@link ArgumentException} into "bad argument #n". Any other name means the last argument, or with none listed the first.
     */
    void add(String name, Body body, String... parameters) {
        calls.add(new Call(name, Lua.string(name), body, List.of(parameters)));
    }

    /** Adds {@code citadel.<name>(f)}, which registers a hook and turns on the events that it needs. */
    void addHook(String name, World.EventType... needs) {
        add(name, (room, args) -> {
            room.hooks.set(name, args.function(1));
            for (World.EventType type : needs) {
                room.world.setEventsEnabled(type, true);
            }
            return LuaValue.NONE;
        });
    }

    void install(LuaTable citadel, WorldBindings room) {
        for (Call call : calls) {
            citadel.rawset(call.key, Lua.function(call.name, args -> call.run(room, args)));
        }
    }
}
