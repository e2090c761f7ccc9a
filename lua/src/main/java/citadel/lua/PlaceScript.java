package citadel.lua;

import citadel.engine.room.Interceptor;
import citadel.engine.room.Logic;
import citadel.engine.room.RpcReply;
import citadel.engine.room.Session;
import citadel.engine.room.Stage;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.slf4j.event.Level;

/** The hooks that run both in the lobby and in rooms. */
abstract class PlaceScript implements Logic {
    static final LuaString METHOD = Lua.string("method");
    static final LuaString KIND = Lua.string("kind");
    private static final String HANDLER_ERROR = "RPC handler error";

    final ScriptState state;
    /** Nil in the lobby. */
    final LuaValue roomId;

    private final Interceptors interceptors;

    PlaceScript(ScriptState state, LuaValue roomId) {
        this.state = state;
        this.roomId = roomId;
        interceptors = new Interceptors(state);
    }

    @Override
    public Stage stage() {
        return state.simulation;
    }

    @Override
    public @Nullable Interceptor interceptor() {
        return interceptors.areRegistered() ? interceptors : null;
    }

    @Override
    public void message(Session sender, int kind, byte[] body) {
        Hook hook = state.hooks.forKind(kind);
        if (hook != null) {
            LuaTable context = state.context(sender);
            context.rawset(KIND, Lua.integer(kind));
            state.callFor(sender, context, false, hook, context, Lua.string(body));
        }
    }

    @Override
    public RpcReply rpc(Session sender, String method, byte[] payload) {
        Hook hook = state.hooks.forMethod(method);
        if (hook == null) {
            return RpcReply.error("unknown RPC method: " + method);
        }
        LuaTable context = state.context(sender);
        context.rawset(METHOD, Lua.string(method));
        Outcome outcome = state.callFor(sender, context, false, hook, context, Lua.string(payload));
        if (outcome instanceof Outcome.Returned returned) {
            return reply(hook, returned.first());
        }
        boolean timedOut = ((Outcome.Failed) outcome).kind() == Outcome.Kind.TIMED_OUT;
        return RpcReply.error(timedOut ? "RPC handler timed out" : HANDLER_ERROR);
    }

    @Override
    public void draining(Duration left) {
        Hook hook = state.hooks.forEvent(Hooks.Event.ON_DRAIN);
        if (hook != null) {
            state.call(hook, state.timing.hook(), Lua.number(left.toMillis() / 1000.0), roomId);
        }
    }

    @Override
    public void release(Session session) {
        state.connectionData.release(session);
    }

    @Override
    public void forget(Session session) {
        state.connectionData.forget(session);
    }

    final void runOnTick() {
        Hook hook = state.hooks.forEvent(Hooks.Event.ON_TICK);
        if (hook != null && state.timing.tickHz() > 0) {
            state.call(hook, state.timing.tick(), Lua.number(1.0 / state.timing.tickHz()), roomId);
        }
    }

    private RpcReply reply(Hook hook, LuaValue result) {
        String problem;
        if (!(result instanceof LuaString) && !Lua.isNumber(result)) {
            problem = "an RPC handler must return a string, not " + result.typename();
        } else if (result instanceof LuaString text && text.length() > Limits.RPC_REPLY_BYTES) {
            problem = "an RPC's reply may have " + (Limits.RPC_REPLY_BYTES >> 20) + " MiB";
        } else {
            return new RpcReply(true, ByteBuffer.wrap(Lua.bytes(result)));
        }
        state.report(Level.ERROR, hook.name(), problem);
        return RpcReply.error(HANDLER_ERROR);
    }
}
