package citadel.lua.vm;

import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;

/** A function written in Lua, with the variables it has captured. */
final class Closure extends LuaFunction {
    final Prototype prototype;
    final Upvalue[] upvalues;
    final LuaState owner;

    /** The last {@link HeapWalk} that reached this. */
    int visitedBy;

    Closure(Prototype prototype, Upvalue[] upvalues, LuaState owner) {
        this.prototype = prototype;
        this.upvalues = upvalues;
        this.owner = owner;
    }

    /** The top-level code of a file, whose one upvalue is {@code _ENV}. */
    static Closure ofChunk(Prototype prototype, LuaState owner) {
        Upvalue environment = new Upvalue(Upvalue.CLOSED, null);
        environment.value = owner.globals;
        return new Closure(prototype, new Upvalue[] {environment}, owner);
    }

    /** LuaJ calls this when a host's {@code table.get} meets an {@code __index} function. */
    @Override
    public LuaValue call(LuaValue table, LuaValue key) {
        return owner.interpreter.call(this, table, key);
    }
}
