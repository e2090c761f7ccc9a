package citadel.lua;

import citadel.api.ArgumentException;
import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.bindings.RoomSpecs;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.ScriptError;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Runs {@code on_room_create} and reads its result. The hook guards the room, so whatever is in doubt refuses it. */
final class RoomCreation {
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
        if (!(result instanceof LuaString) && !result.istable()) {
            throw new ScriptError("it must be a map's name, a table, a Boolean or nil, not a " + result.typename());
        }
        return RoomSpecs.read(result, name);
    }
}
