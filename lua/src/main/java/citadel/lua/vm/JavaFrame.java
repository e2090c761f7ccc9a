package citadel.lua.vm;

import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaValue;

/** A Java function that runs with all its callers on the heap. It may then call Lua or measure memory. */
final class JavaFrame extends CallFrame {
    final Args args;

    /** The largest buffer that the function has taken, in bytes. It may hold it while it calls back into Lua. */
    long scratchBytes;

    private final HostFunction body;

    JavaFrame(Args args, HostFunction body) {
        this.args = args;
        this.body = body;
    }

    @Override
    LuaValue start(LuaState state) {
        state.limiter.step(1);
        try {
            LuaValue results = Unboxed.results(state, body.call(args));
            state.stack.current.pop();
            return results;
        } catch (LuaError e) {
            // One of LuaJ's own checks, such as checktable(), has refused the script's value.
            throw new ScriptError(args.functionName() + ": " + e.getMessage());
        }
    }

    @Override
    long scan(HeapWalk walk) {
        for (int position = 1; position <= args.count(); position++) {
            walk.visit(args.get(position));
        }
        return 128 + 4L * args.count() + (walk.isRunning(this) ? 0 : scratchBytes);
    }
}
