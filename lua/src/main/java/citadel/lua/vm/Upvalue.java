package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A captured variable. It lives in the stack until its block ends, and here after that. */
final class Upvalue {
    static final int CLOSED = -1;

    int slot;
    LuaValue value = NIL;

    /** The next open upvalue, lower in the stack. */
    @Nullable
    Upvalue next;

    /** The last {@link HeapWalk} that reached this. */
    int visitedBy;

    Upvalue(int slot, @Nullable Upvalue next) {
        this.slot = slot;
        this.next = next;
    }

    LuaValue get(LuaValue[] stack) {
        return slot == CLOSED ? value : stack[slot];
    }

    void set(LuaValue[] stack, LuaValue newValue) {
        if (slot == CLOSED) {
            value = newValue;
        } else {
            stack[slot] = newValue;
        }
    }
}
