package citadel.lua;

import citadel.engine.room.Interceptor;
import citadel.engine.room.Session;
import citadel.lua.Hooks.Event;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Runs {@code before_realtime} and {@code after_realtime}. */
final class Interceptors implements Interceptor {
    private static final LuaString BODY = Lua.string("body");
    private static final LuaString DROPPED = Lua.string("dropped");
    private static final LuaString DELIVERED = Lua.string("delivered");

    private final ScriptState state;

    Interceptors(ScriptState state) {
        this.state = state;
    }

    boolean areRegistered() {
        return state.hooks.forEvent(Event.BEFORE_REALTIME) != null
                || state.hooks.forEvent(Event.AFTER_REALTIME) != null;
    }

    @Override
    public boolean passes(Session sender, int kind, byte[] body) {
        Hook hook = state.hooks.forEvent(Event.BEFORE_REALTIME);
        if (hook == null) {
            return true;
        }
        LuaTable context = context(sender, kind, body);
        return state.intercept(sender, context, hook, context, context.rawget(BODY))
                        instanceof Outcome.Returned returned
                && (returned.first().isnil() || returned.first().raweq(LuaValue.TRUE));
    }

    @Override
    public void routed(Session sender, Routed frame) {
        Hook hook = state.hooks.forEvent(Event.AFTER_REALTIME);
        if (hook != null) {
            LuaTable context = context(sender, frame.kind(), frame.body().array());
            context.rawset(DROPPED, LuaValue.valueOf(frame.dropped()));
            context.rawset(DELIVERED, Lua.integer(frame.delivered()));
            state.intercept(sender, context, hook, context, context.rawget(BODY));
        }
    }

    @Override
    public long delivered() {
        return state.messagesDelivered();
    }

    private LuaTable context(Session sender, int kind, byte[] body) {
        LuaTable context = state.context(sender);
        context.rawset(PlaceScript.KIND, Lua.integer(kind));
        context.rawset(BODY, Lua.string(body));
        return context;
    }
}
