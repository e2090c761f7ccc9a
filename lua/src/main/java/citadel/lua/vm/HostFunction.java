package citadel.lua.vm;

import org.luaj.vm2.Varargs;

/** Java code that scripts call, on the thread of the calling state. */
@FunctionalInterface
public interface HostFunction {
    /**
     * Returns one value, {@code LuaValue.NONE} or {@code LuaValue.varargsOf(...)}.
     *
     * <p>Throw {@link ScriptError} for the script's mistakes. Any other exception passes through {@code pcall} and ends
     * the call as {@link Outcome.Kind#HOST_FAULT}.
     */
    Varargs call(Args args);
}
