package citadel.lua.vm;

import org.luaj.vm2.LuaValue;

/** Something that can be called: the generated code of a Lua function, or a Java function. */
interface Code {
    /** So many arguments are passed {@linkplain Unboxed unboxed}, each in a pair of parameters. */
    int DIRECT_ARGUMENTS = 3;

    /**
     * Calls a function. It throws nothing: an error is {@link Unboxed#PENDING}, like anything else that needs the
     * {@link CallStack}.
     *
     * @param depth how many calls are on the Java stack
     * @param count how many arguments there are. Those of the first three that are missing are nil.
     * @param rest the arguments after the third, boxed
     * @return an unboxed value, a {@link Tuple}, or {@code PENDING}
     */
    LuaValue call(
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
            LuaValue[] rest);

    /** The generated code that goes on with a Lua function from one particular instruction. */
    interface Resumable {
        /** Takes the registers from the frame, which is not on the stack. Returns as a call does. */
        LuaValue resume(LuaState state, Closure closure, int depth, LuaFrame frame);
    }
}
