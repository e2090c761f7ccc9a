package citadel.lua;

import citadel.api.GameException;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.RoomException;
import citadel.api.RoomRef;
import citadel.api.RpcReply;
import citadel.api.WorldListener;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.api.runtime.ScriptLogic;
import citadel.lua.Environment.Timing;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.bindings.MemberCalls;
import citadel.lua.bindings.RoomControlCalls;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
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
            caller.call(handlerRun(hook, sender, context, body));
        }
    }

    @Override
    public CompletionStage<RpcReply> onRpcAsync(Player sender, String method, byte[] body) {
        Hook hook = hooks.forMethod(method);
        if (hook == null) {
            return CompletableFuture.completedFuture(RpcReply.unknownMethod(method));
        }
        LuaTable context = caller.context(sender);
        context.rawset(METHOD, Lua.string(method));
        return caller.ask(handlerRun(hook, sender, context, body), outcome -> reply(hook, outcome));
    }

    @Override
    public void onRoomMessage(PlainValue value, RoomRef from) {
        if (hooks.has(Hooks.ON_ROOM_MESSAGE)) {
            state.callHook(Hooks.ON_ROOM_MESSAGE, null, PlainValues.toLua(value), RoomControlCalls.describe(from));
        } else {
            caller.report(
                    Fault.warning(Hooks.ON_ROOM_MESSAGE, "a message is dropped, because there is no on_room_message"));
        }
    }

    @Override
    public boolean handlesAdmin() {
        return hooks.has(Hooks.ON_ADMIN);
    }

    @Override
    public CompletionStage<PlainValue> onAdminAsync(PlainValue value) {
        Hook hook = Objects.requireNonNull(hooks.named(Hooks.ON_ADMIN));
        return caller.ask(caller.runOf(hook, PlainValues.toLua(value)), outcome -> adminAnswer(hook, outcome));
    }

    private PlainValue adminAnswer(Hook hook, Outcome outcome) throws GameException {
        if (outcome instanceof Outcome.Failed failed) {
            throw new GameException("the on_admin handler failed: " + failed.message());
        }
        Outcome.Returned returned = (Outcome.Returned) outcome;
        if (returned.first().isnil()
                && returned.values().size() > 1
                && !returned.values().get(1).isnil()) {
            throw new GameException(
                    Lua.text(returned.values().get(1)), new RoomException(RoomException.Reason.HANDLER_REFUSED));
        }
        try {
            return PlainValues.fromLua(returned.first());
        } catch (ScriptError e) {
            String problem = "the result of on_admin is refused: " + e.getMessage();
            caller.report(Fault.error(hook.name(), Lua.position(hook.function()) + problem));
            throw new GameException(problem);
        }
    }

    @Override
    public void onDrain(Duration timeLeft) {
        state.callHook(Hooks.ON_DRAIN, null, Lua.number(timeLeft.toMillis() / 1000.0), roomId);
    }

    @Override
    public void onDrop(Player player) {
        state.callHook(MemberCalls.ON_DROP, player);
    }

    @Override
    public void onResume(Player player) {
        state.callHook(MemberCalls.ON_RESUME, player);
    }

    @Override
    public boolean interceptsFrames() {
        return hooks.seesEveryPlayer() && (hooks.has(Hooks.BEFORE_REALTIME) || hooks.has(Hooks.AFTER_REALTIME));
    }

    @Override
    public CompletionStage<Boolean> allowFrameAsync(Player sender, int kind, byte[] body) {
        Hook hook = hooks.named(Hooks.BEFORE_REALTIME);
        if (hook == null) {
            return CompletableFuture.completedFuture(true);
        }
        return caller.ask(
                interceptorRun(hook, sender, frameContext(sender, kind, body), body),
                outcome -> outcome instanceof Outcome.Returned returned
                        && (returned.first().isnil() || returned.first().raweq(LuaValue.TRUE)));
    }

    @Override
    public void afterFrame(Player sender, HandledFrame frame) {
        Hook hook = hooks.named(Hooks.AFTER_REALTIME);
        if (hook != null) {
            LuaTable context = frameContext(sender, frame.kind(), frame.body().array());
            context.rawset(DROPPED, LuaValue.valueOf(frame.dropped()));
            context.rawset(DELIVERED, Lua.integer(frame.delivered()));
            caller.call(interceptorRun(hook, sender, context, frame.body().array()));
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
        caller.forget(player);
    }

    final void runOnTick() {
        Hook hook = hooks.named(Hooks.ON_TICK);
        if (hook != null && timing.tickHz() > 0) {
            caller.callTickHook(hook, Lua.number(1.0 / timing.tickHz()), roomId);
        }
    }

    private LuaTable frameContext(Player sender, int kind, byte[] body) {
        LuaTable context = caller.context(sender);
        context.rawset(KIND, Lua.integer(kind));
        context.rawset(BODY, Lua.string(body));
        return context;
    }

    private HookRun handlerRun(Hook hook, Player sender, LuaTable context, byte[] body) {
        return caller.runOf(hook, context, LuaString.valueUsing(body))
                .about(sender, context, Audience.ALL_BUT_SENDER)
                .withBody(body);
    }

    private HookRun interceptorRun(Hook hook, Player sender, LuaTable context, byte[] body) {
        return caller.runOf(hook, context, context.rawget(BODY))
                .about(sender, context, Audience.NOBODY)
                .withBody(body);
    }

    private RpcReply reply(Hook hook, Outcome outcome) {
        if (outcome instanceof Outcome.Failed failed) {
            return RpcReply.error(failed.kind() == Outcome.Kind.TIMED_OUT ? "RPC handler timed out" : HANDLER_ERROR);
        }
        LuaValue result = ((Outcome.Returned) outcome).first();
        String problem;
        if (!(result instanceof LuaString) && !Lua.isNumber(result)) {
            problem = "an RPC handler must return a string, not " + result.typename()
                    + (result.istable() ? "; encode it with citadel.json.encode" : "");
        } else if (result instanceof LuaString text && text.length() > RpcReply.MAX_BODY_BYTES) {
            problem = "an RPC's reply may have " + (RpcReply.MAX_BODY_BYTES >> 20) + " MiB";
        } else {
            return RpcReply.of(Lua.bytes(result));
        }
        caller.report(Fault.error(hook.name(), Lua.position(hook.function()) + problem));
        return RpcReply.error(HANDLER_ERROR);
    }
}
