package citadel.lua.vm;

import org.luaj.vm2.LuaValue;

/** A kind of value that LuaJ has no class for. Scripts see none of them but coroutines. */
abstract class MachineValue extends LuaValue {
    /** The last {@link HeapWalk} that reached this. */
    int visitedBy;

    /** Shows the walk the values that this holds, and gives its own size in bytes. */
    abstract long scan(HeapWalk walk);

    @Override
    public int type() {
        return TUSERDATA;
    }

    @Override
    public String typename() {
        return TYPE_NAMES[type()];
    }
}
