package citadel.lua.vm;

import org.luaj.vm2.LuaValue;

/** A Lua error, which {@code pcall} can catch. Thrown from a host function, it gains the caller's file and line. */
public final class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient LuaValue value;
    final Outcome.Kind kind;

    /** False for a value given to Lua's {@code error}, which has already added any position it should have. */
    private final boolean needsPosition;

    public ScriptError(String message) {
        this(Lua.string(message), Outcome.Kind.ERROR, true);
    }

    private ScriptError(LuaValue value, Outcome.Kind kind, boolean needsPosition) {
        super(null, null, false, false);
        this.value = value;
        this.kind = kind;
        this.needsPosition = needsPosition;
    }

    static ScriptError raised(LuaValue value) {
        return new ScriptError(value, Outcome.Kind.ERROR, false);
    }

    static ScriptError stackOverflow(String limit) {
        return new ScriptError(Lua.string("stack overflow (" + limit + ")"), Outcome.Kind.STACK_OVERFLOW, true);
    }

    /** What {@code pcall} gives, taken while the frames are still as they were when this was thrown. */
    LuaValue valueAt(CallStack stack) {
        if (!needsPosition) {
            return value;
        }
        // As in Lua 5.4, a Java function's error points at its caller.
        return Lua.string(stack.position(stack.at(0).function instanceof Closure ? 0 : 1) + getMessage());
    }

    @Override
    public String getMessage() {
        return Lua.text(value);
    }
}
