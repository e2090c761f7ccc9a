package citadel.lua;

import citadel.api.Player;
import citadel.api.RpcReply;
import citadel.api.WorldListener;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.api.runtime.ScriptLogic;
import citadel.lua.Environment.Timing;
import citadel.lua.HookCaller.Audience;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import java.time.Duration;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Passes the hooks that both the lobby and rooms have on to a script. */
abstract class ScopeScript implements ScriptLogic {
    static final LuaString METHOD = Lua.string("method");

    private static final LuaString KIND = Lua.string("kind");
    private static final LuaString BODY = Lua.string("body");
    private static final LuaString DROPPED = Lua.string("dropped");
    private static final LuaString DELIVERED = Lua.string("delivered");
    private static final String HANDLER_ERROR = "RPC handler error";

    final ScriptState state;
    final Hooks hooks;
    final HookCaller caller;
    final Timing timing;
    /** Nil in the lobby. */
    final LuaValue roomId;

    ScopeScript(ScriptState state, LuaValue roomId) {
        this.state = state;
        this.roomId = roomId;
        hooks = state.hooks;
        caller = state.caller;
        timing = state.environment.timing();
    }

    @Override
    public void onMessage(Player sender, int kind, byte[] body) {
        Hook hook = hooks.forKind(kind);
        if (hook != null) {
            LuaTable context = caller.context(sender);
            context.rawset(KIND, Lua.integer(kind));
            caller.callFor(sender, context, Audience.ALL_BUT_SENDER, hook, context, LuaString.valueUsing(body));
        }
    }

    @Override
    public RpcReply onRpc(Player sender, String method, byte[] body) {
        Hook hook = hooks.forMethod(method);
        if (hook == null) {
            return RpcReply.unknownMethod(method);
        }
        LuaTable context = caller.context(sender);
        context.rawset(METHOD, Lua.string(method));
        Outcome outcome =
                caller.callFor(sender, context, Audience.ALL_BUT_SENDER, hook, context, LuaString.valueUsing(body));
        if (outcome instanceof Outcome.Returned returned) {
            return reply(hook, returned.first());
        }
        boolean timedOut = ((Outcome.Failed) outcome).kind() == Outcome.Kind.TIMED_OUT;
        return RpcReply.error(timedOut ? "RPC handler timed out" : HANDLER_ERROR);
    }

    @Override
    public void onDrain(Duration timeLeft) {
        state.callHook(Hooks.ON_DRAIN, null, Lua.number(timeLeft.toMillis() / 1000.0), roomId);
    }

    @Override
    public boolean interceptsFrames() {
        return hooks.seesEveryPlayer() && (hooks.has(Hooks.BEFORE_REALTIME) || hooks.has(Hooks.AFTER_REALTIME));
    }

    @Override
    public boolean allowFrame(Player sender, int kind, byte[] body) {
        Hook hook = hooks.named(Hooks.BEFORE_REALTIME);
        if (hook == null) {
            return true;
        }
        return intercept(hook, sender, frameContext(sender, kind, body)) instanceof Outcome.Returned returned
                && (returned.first().isnil() || returned.first().raweq(LuaValue.TRUE));
    }

    @Override
    public void afterFrame(Player sender, HandledFrame frame) {
        Hook hook = hooks.named(Hooks.AFTER_REALTIME);
        if (hook != null) {
            LuaTable context = frameContext(sender, frame.kind(), frame.body().array());
            context.rawset(DROPPED, LuaValue.valueOf(frame.dropped()));
            context.rawset(DELIVERED, Lua.integer(frame.delivered()));
            intercept(hook, sender, context);
        }
    }

    @Override
    public WorldListener worldListener() {
        return state.world;
    }

    @Override
    public void saveData(Player player) {
        caller.playerData.save(player);
    }

    @Override
    public void forget(Player player) {
        caller.playerData.forget(player);
    }

    final void runOnTick() {
        Hook hook = hooks.named(Hooks.ON_TICK);
        if (hook != null && timing.tickHz() > 0) {
            caller.call(hook, timing.tick(), Lua.number(1.0 / timing.tickHz()), roomId);
        }
    }

    private LuaTable frameContext(Player sender, int kind, byte[] body) {
        LuaTable context = caller.context(sender);
        context.rawset(KIND, Lua.integer(kind));
        context.rawset(BODY, Lua.string(body));
        return context;
    }

    private Outcome intercept(Hook hook, Player sender, LuaTable context) {
        return caller.callFor(sender, context, Audience.NOBODY, hook, context, context.rawget(BODY));
    }

    private RpcReply reply(Hook hook, LuaValue result) {
        String problem;
        if (!(result instanceof LuaString) && !Lua.isNumber(result)) {
            problem = "an RPC handler must return a string, not " + result.typename();
        } else if (result instanceof LuaString text && text.length() > RpcReply.MAX_BODY_BYTES) {
            problem = "an RPC's reply may have " + (RpcReply.MAX_BODY_BYTES >> 20) + " MiB";
        } else {
            return RpcReply.of(Lua.bytes(result));
        }
        caller.report(Fault.error(hook.name(), problem));
        return RpcReply.error(HANDLER_ERROR);
    }
}
