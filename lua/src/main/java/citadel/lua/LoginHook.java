package citadel.lua;

import citadel.api.GameException;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import java.util.concurrent.CompletableFuture;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Runs {@code on_login} and reads its result. The hook is a guard, so whatever is in doubt refuses. */
final class LoginHook {
    /*lua-topic hooks hooks.md#hooks Hooks */
    /*lua
     * @class citadel.LoginContext: citadel.Context
     * @field claims table The claims of the client's login token. It is empty for a guest.
     */
    private static final LuaString CLAIMS = Lua.string("claims");

    private LoginHook() {}

    /** The result fails with a {@link GameException} if there is a reason to tell the client. */
    static CompletableFuture<Boolean> ask(ScriptState state, Player player, PlainValue claims) {
        Hook hook = state.hooks.named(Hooks.ON_LOGIN);
        if (hook == null) {
            return CompletableFuture.completedFuture(true);
        }
        HookCaller caller = state.caller;
        LuaTable context = caller.context(player);
        context.rawset(CLAIMS, PlainValues.toLua(claims));
        return caller.ask(caller.runOf(hook, context).about(player, context, Audience.ALL_BUT_SENDER), outcome -> {
            if (outcome instanceof Outcome.Returned returned) {
                LuaValue verdict = returned.first();
                LuaValue reason =
                        returned.values().size() > 1 ? returned.values().get(1) : LuaValue.NIL;
                if (verdict.raweq(LuaValue.FALSE) && reason instanceof LuaString) {
                    throw new GameException(Lua.text(reason));
                }
                // Nil and a reason is how a call fails. A hook that passes that on does not mean to admit.
                if (verdict.isboolean() || (verdict.isnil() && reason.isnil())) {
                    return !verdict.raweq(LuaValue.FALSE);
                }
                caller.report(Fault.error(
                        hook.name(),
                        Lua.position(hook.function())
                                + "the login is refused: on_login must return true, false or nothing, not "
                                + (verdict.isnil() ? "nil and a reason" : "a " + verdict.typename())));
            }
            throw new GameException("game script failed to check the login");
        });
    }
}
