package citadel.lua.vm;

import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaValue;

/** A function written in Java. It has no state that a script can change, so states may share it. */
class Builtin extends LuaFunction implements Code {
    final HostFunction body;

    /** With its library, such as {@code table.sort}. */
    private final String name;

    /** How many steps the {@link CallLimiter} counts for one call. */
    private final int steps;

    Builtin(String name, HostFunction body, int steps) {
        this.name = name;
        this.body = body;
        this.steps = steps;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public LuaValue call(
            LuaState state,
            LuaValue function,
            int depth,
            int count,
            LuaValue a,
            long aNumber,
            LuaValue b,
            long bNumber,
            LuaValue c,
            long cNumber,
            LuaValue[] rest) {
        Args args = new Args(state, this, depth, count, a, aNumber, b, bNumber, c, cNumber, rest);
        if (depth > Dispatch.MAX_JAVA_DEPTH || state.limiter.mustPauseBeforeJava(steps)) {
            return args.onStack(body);
        }
        try {
            return Unboxed.results(state, body.call(args));
        } catch (CallStack.Incomplete e) {
            return args.onStack(body);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            return args.onStack(again -> {
                throw e;
            });
        }
    }
}
