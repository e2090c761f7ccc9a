package citadel.lua.vm;

import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaValue;

/** A function written in Lua, with the variables that it has captured. */
final class Closure extends LuaFunction {
    final FunctionCode code;
    final Cell[] upvalues;

    /** The last {@link HeapWalk} that reached this. */
    int visitedBy;

    Closure(FunctionCode code, Cell... upvalues) {
        this.code = code;
        this.upvalues = upvalues;
    }

    /** The top-level code of a chunk. */
    static Closure ofChunk(FunctionCode main, LuaValue environment) {
        return new Closure(main, new Cell(Unboxed.valueOf(environment), Unboxed.numberOf(environment)));
    }

    static LuaValue create(LuaState state, FunctionCode code, Cell[] upvalues) {
        state.limiter.charge(4 + upvalues.length);
        return new Closure(code, upvalues);
    }
}
