package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import org.luaj.vm2.LuaValue;

/** One call in progress. Frames are reused, and their numbers are indices into the {@link CallStack}'s values. */
final class CallFrame {
    /** The value of {@link #wanted} for a caller that takes every result. */
    static final int ALL_RESULTS = -1;

    /** A {@link Closure} or a {@link Builtin}. */
    LuaValue function = NIL;

    /** Where the function stood, and where its results go. */
    int origin;

    /** Register 0. The extra arguments of a vararg function lie just below. */
    int base;

    /** The first slot that this call does not use. */
    int limit;

    /** The next instruction. */
    int pc;

    int wanted;
    int varargCount;
    boolean tailCalled;

    /** The largest buffer that a Java function has taken, in bytes. It may hold it while it calls back into Lua. */
    long scratchBytes;

    Closure closure() {
        return (Closure) function;
    }

    /** The instruction that is being run. */
    int currentPc() {
        return Math.max(pc - 1, 0);
    }

    /** {@code "file:line: "}, or nothing for a Java function. */
    String position() {
        if (function instanceof Closure closure) {
            return Lua.text(closure.prototype.source) + ":" + closure.prototype.lineinfo[currentPc()] + ": ";
        }
        return "";
    }
}
