package citadel.lua;

import citadel.engine.room.Session;
import citadel.lua.vm.Lua;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** A hook for something that happens in the world. Firing it does nothing until the script has registered it. */
final class WorldHook {
    private final ScriptState state;
    private @Nullable Hook hook;

    /** Defines {@code citadel.<name>(f)}. */
    WorldHook(ScriptState state, LuaTable citadel, String name) {
        this(state, citadel, name, () -> {});
    }

    /** @param onSet run each time the script registers the hook */
    WorldHook(ScriptState state, LuaTable citadel, String name, Runnable onSet) {
        this.state = state;
        Lua.define(citadel, name, args -> {
            hook = new Hook(name, args.function(1));
            onSet.run();
            return LuaValue.NONE;
        });
        state.worldHooks.add(this);
        state.addRoots(visitor -> {
            if (hook != null) {
                visitor.accept(hook.function());
            }
        });
    }

    /** Removes the hook, and returns what puts it back. */
    Runnable setAside() {
        Hook old = hook;
        hook = null;
        return () -> hook = old;
    }

    boolean isSet() {
        return hook != null;
    }

    /** Calls {@code f(arguments...)} once the step is over. Safe anywhere, inside a step or another hook too. */
    void post(LuaValue... arguments) {
        if (isSet()) {
            state.world().post(() -> call(arguments));
        }
    }

    /** Calls {@code f(arguments...)} now. Only for an event that the world is firing. */
    void call(LuaValue... arguments) {
        if (hook != null) {
            state.call(hook, state.timing.hook(), arguments);
        }
    }

    /** Calls {@code f(ctx, arguments...)} now. Only while a frame of the sender's is being read, and no hook runs. */
    void callFor(Session sender, LuaValue... arguments) {
        if (hook != null) {
            LuaTable context = state.context(sender);
            LuaValue[] all = new LuaValue[arguments.length + 1];
            all[0] = context;
            System.arraycopy(arguments, 0, all, 1, arguments.length);
            state.callFor(sender, context, true, hook, all);
        }
    }
}
