package citadel.lua.vm;

import citadel.lua.compiler.Operand.Origin;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** A Lua error, which {@code pcall} can catch. Thrown from a host function, it gains the caller's file and line. */
public final class ScriptError extends RuntimeException {
    static final String IN_HANDLER = "error in error handling";

    private static final long serialVersionUID = 1L;

    /** The level of an error that points at the Lua code that is running, or that called the running Java function. */
    private static final long RUNNING_CODE = -1;

    /** The level of an error that gets no position, or has it already. */
    private static final long NOWHERE = -2;

    final transient LuaValue value;
    final Outcome.Kind kind;

    /** How many calls out from the top frame the position is. */
    private final long level;

    /** Gives a better message once it is known how Lua code named the function that it was calling. */
    private final transient @Nullable Function<Origin, String> withCallee;

    public ScriptError(String message) {
        this(message, null);
    }

    private ScriptError(String message, @Nullable Function<Origin, String> withCallee) {
        this(Lua.string(message), Outcome.Kind.ERROR, RUNNING_CODE, withCallee);
    }

    private ScriptError(LuaValue value, Outcome.Kind kind, long level, @Nullable Function<Origin, String> withCallee) {
        super(null, null, false, false);
        this.value = value;
        this.kind = kind;
        this.level = level;
        this.withCallee = withCallee;
    }

    /** What Lua's {@code error} raises. */
    static ScriptError raised(LuaValue value, long level) {
        return new ScriptError(value, Outcome.Kind.ERROR, level > 0 ? level : NOWHERE, null);
    }

    static ScriptError stackOverflow(String limit) {
        return new ScriptError(
                Lua.string("stack overflow (" + limit + ")"), Outcome.Kind.STACK_OVERFLOW, RUNNING_CODE, null);
    }

    static ScriptError notCallable(String type) {
        String message = "attempt to call a " + type + " value";
        return new ScriptError(message, callee -> message + inBrackets(callee));
    }

    static ScriptError badArgument(String function, int position, String why) {
        return new ScriptError(argumentMessage(function, position, why), callee -> {
            String name = callee.name().equals("?") ? function : callee.name();
            return argumentMessage(name, callee.kind().equals("method") ? position - 1 : position, why);
        });
    }

    private static String argumentMessage(String function, int position, String why) {
        return position == 0
                ? "calling '" + function + "' on bad self (" + why + ")"
                : "bad argument #" + position + " to '" + function + "' (" + why + ")";
    }

    static String inBrackets(@Nullable Origin origin) {
        return origin == null ? "" : " (" + Strings.fromLatin1(origin.toString()) + ")";
    }

    /** The error that a wrapped coroutine raises in its caller. */
    ScriptError passedOn(LuaValue lastValue) {
        return new ScriptError(lastValue, kind, 0, null);
    }

    /** This error with its position, taken while the frames are still as they were when it was thrown. */
    ScriptError locate(CallStack stack) {
        if (level == NOWHERE || !(value instanceof LuaString text)) {
            return this;
        }
        CallFrame frame = stack.at(level != RUNNING_CODE ? level : stack.current.top instanceof JavaFrame ? 1 : 0);
        Origin callee = withCallee != null && frame instanceof LuaFrame caller ? caller.callee() : null;
        LuaString message = withCallee == null || callee == null ? text : Lua.string(withCallee.apply(callee));
        LuaString position = Lua.string(frame == null ? "" : frame.position());
        return new ScriptError(Concatenation.of(position, message), kind, NOWHERE, null);
    }

    @Override
    public String getMessage() {
        return Lua.text(value);
    }
}
